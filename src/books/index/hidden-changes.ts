import type { HttpReader } from '../../dav/http/client.ts';
import { unlessRefused } from '../../dav/http/failures.ts';
import { readProperties } from '../../dav/reports.ts';
import type { CardEntry } from '../fetch/entries.ts';
import type { Changes } from '../fetch/sync.ts';
import type { CallScope } from '../model/call-scope.ts';
import { type CardStates, findCard } from './loading.ts';

/** DAViCal and SOGo answer a dead token with the whole book, or with nothing, and name no deletions. */
export async function mayHideChanges(
  http: HttpReader,
  { entries, strays }: Changes,
  cards: CardStates,
  { signal }: CallScope,
): Promise<boolean> {
  const changes = [...entries.values()];
  const isUnchanged = ({ location, etag }: CardEntry): boolean =>
    etag !== undefined && cards.get(location.id)?.etag === etag;
  if (strays > 0 || changes.length === 0 || changes.some(isUnchanged)) return true;
  if (changes.some(({ gone }) => gone)) return false;
  // The reply is not the whole book if a card that it leaves out is still there.
  const witness = findCard(cards, ({ location }) => !entries.has(location.id));
  if (!witness) return false;
  const found = await unlessRefused(readProperties(http, witness.location.path, ['d:getetag'], signal));
  return found?.texts[0] === undefined;
}
