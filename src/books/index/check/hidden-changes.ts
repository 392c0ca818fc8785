// Some servers take a dead sync token without complaint. DAViCal and SOGo answer it with the whole book, or with
// nothing, and name no deletions. sabre/dav answers with whatever its log still holds.
import type { HttpReader } from '../../../dav/http/client.ts';
import { unlessRefused } from '../../../dav/http/failures.ts';
import { readProperties } from '../../../dav/reports.ts';
import type { CardEntry } from '../../fetch/entries.ts';
import { writesBetween } from '../../fetch/quirks.ts';
import type { Changes } from '../../fetch/sync.ts';
import type { CallScope } from '../../model/call-scope.ts';
import type { CardState, CardStore } from '../card-store.ts';

/** A card that should be as the index has it. If it is not, the server's word on the whole book is in doubt. */
export interface SpotCheck {
  id: string;
  /** May be left unawaited. */
  passes: Promise<boolean>;
}

/** Nothing where no card is left to check. */
export function spotCheck(
  http: HttpReader,
  store: CardStore,
  mayHaveChanged: (id: string) => boolean,
  { signal }: CallScope,
): SpotCheck | undefined {
  const sample = store.find(
    ({ location, etag, gap }) => !!etag && gap !== 'missing' && !mayHaveChanged(location.id),
  );
  if (!sample) return undefined;
  const found = unlessRefused(readProperties(http, sample.location.path, ['d:getetag'], signal));
  const passes = found.then((read) => read?.texts[0] === sample.etag);
  passes.catch(() => {});
  return { id: sample.location.id, passes };
}

/** Whether the index has the card as the entry describes it. */
export function isKnown({ gone, etag }: CardEntry, state: CardState | undefined): boolean {
  return gone ? !state : etag !== undefined && state?.etag === etag;
}

/** What gives a reply away without another request. `foreign` are its entries that our own writes do not explain. */
export function looksDead(
  since: string,
  { entries, token, strays }: Changes,
  foreign: readonly CardEntry[],
  ownWrites: number,
  store: CardStore,
): boolean {
  const writes = writesBetween(since, token) ?? 0;
  return (
    strays > 0 ||
    (entries.size === 0 && token !== since) ||
    writes < 0 ||
    writes > foreign.length + ownWrites ||
    foreign.some((entry) => (!entry.gone || entry.escaped) && isKnown(entry, store.get(entry.location.id)))
  );
}
