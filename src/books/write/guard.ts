// Finds the value for If-Match. Apache adds -gzip to a GET's ETag, nginx and Cloudflare weaken or drop it,
// and none of them touches getetag in the body of a PROPFIND.
import type { HttpReader } from '../../dav/http/client.ts';
import { unlessRefused } from '../../dav/http/failures.ts';
import { readProperty } from '../../dav/reports.ts';
import { Failure } from '../../messages/failure.ts';
import { say } from '../../messages/message.ts';
import type { CardReader, StoredCard } from '../fetch/stored-card.ts';
import type { CallScope } from '../model/call-scope.ts';

/** Some servers leave out the quotes. */
const STRONG = /^(?:"[ !#-~\x80-\xff]+"|[\w.:-]+)$/;

/** A card that was just seen to be unchanged, with the strong ETag that stands for those bytes. */
export interface Guard {
  stored: StoredCard;
  etag: string;
}

/** Throws where the server has no ETag for this card that would protect another client's edit. */
export async function requireStrongEtag(
  http: HttpReader,
  stored: StoredCard,
  scope: CallScope,
): Promise<void> {
  if (!strong(stored.etag) && !(await listedEtag(http, stored, scope))) throw noStrongEtag(stored);
}

/**
 * Reads the card again, and gives undefined if it has changed. SOGo ignores some preconditions and reuses
 * ETags, and Google ignores If-Match, so the bytes decide.
 */
export async function guardOf(
  http: HttpReader,
  reader: CardReader,
  stored: StoredCard,
): Promise<Guard | undefined> {
  const [unchanged, listed] = await Promise.all([
    reader.isUnchanged(stored, {}),
    listedEtag(http, stored, {}),
  ]);
  if (!unchanged) return undefined;
  const own = strong(stored.etag);
  if (own && (!listed || opaqueTag(listed) === opaqueTag(own))) return { stored, etag: own };
  if (!listed) throw noStrongEtag(stored);
  // A getetag stands for the bytes of a GET only if it is the same before and after it.
  const steady = (await reader.isUnchanged(stored, {})) && (await listedEtag(http, stored, {})) === listed;
  return steady ? { stored, etag: listed } : undefined;
}

/** Whether a GET's ETag is the other one, perhaps weakened or with a suffix such as `-gzip`. */
export function isSameBehindProxy(etag: string, ofGet: string): boolean {
  return [opaqueTag(ofGet), opaqueTag(ofGet).replace(/-[a-z]+$/, '')].includes(opaqueTag(etag));
}

/** What is left of an ETag without its quotes and its mark of weakness. */
function opaqueTag(etag: string): string {
  return etag.trim().replace(/^W\/|"/g, '');
}

async function listedEtag(
  http: HttpReader,
  { location, cameByGet }: StoredCard,
  { signal }: CallScope,
): Promise<string | undefined> {
  if (!cameByGet) return undefined;
  return strong(await unlessRefused(readProperty(http, location.path, 'd:getetag', signal)));
}

function strong(etag: string | undefined): string | undefined {
  return etag !== undefined && STRONG.test(etag) ? etag : undefined;
}

function noStrongEtag({ etag }: StoredCard): Failure {
  return new Failure(
    'unsupported',
    say`The server gives this card ${etag ? 'only a weak or malformed ETag' : 'no ETag'}, so a change could overwrite another client's. If a proxy stands in front of it, have the proxy pass ETags through unchanged.`,
  );
}
