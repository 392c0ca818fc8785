// sabre/dav 4 accepts any sync token: one from before the book was made anew, and one older than its pruned
// log of changes. Its reply then lacks changes. A checksum of the book, kept with the token, shows that.
import { createHash } from 'node:crypto';
import type { HttpReader } from '../../dav/http/client.ts';
import type { Book } from '../model/book.ts';
import type { CallScope } from '../model/call-scope.ts';
import type { CardEntry } from './entries.ts';
import { listCards } from './listing.ts';
import { USUAL, writeCountOf } from './quirks.ts';
import { type Changes, changesSince } from './sync.ts';

/**
 * Cards are spread over so many buckets, with a byte of checksum each. A missed change alters its bucket's byte,
 * and goes unnoticed only if a reported change falls into the same bucket.
 */
const BUCKETS = 64;

export interface SyncPoint {
  token: string;
  /** Of every card's id and ETag at the token, on a server that needs it. */
  checksum?: Buffer;
}

export interface CheckedChanges extends Changes, SyncPoint {
  /** The server has left changes out. */
  lacking?: boolean;
  /** How many the book has, where it was listed. */
  cards?: number;
}

/** As `changesSince`, but on sabre/dav it also lists the book, to see whether those changes explain it. */
export async function checkedChangesSince(
  http: HttpReader,
  book: Book,
  since: SyncPoint,
  scope: CallScope,
): Promise<CheckedChanges> {
  const writesBefore = writeCountOf(since.token);
  // The listing comes first, so that whatever changes between the two is among the reported changes.
  const listing =
    writesBefore === undefined ? undefined : await listCards(http, book, USUAL, scope, Infinity);
  const changes = await changesSince(http, book, since.token, scope);
  const writesNow = writeCountOf(changes.token);
  if (writesNow === undefined) return changes;

  const writes = writesBefore === undefined ? undefined : writesNow - writesBefore;
  if (writes !== undefined && (writes < changes.entries.size || (writes > 0 && changes.blank)))
    return { ...changes, lacking: true };
  if (since.token && !listing?.complete) return changes;

  const checksum = checksumOf(new Map([...(listing?.entries ?? []), ...changes.entries]));
  const reported = new Set([...changes.entries.keys()].map(bucketOf));
  const lacking = since.checksum?.some((byte, bucket) => byte !== checksum[bucket] && !reported.has(bucket));
  return { ...changes, checksum, lacking, cards: listing?.entries.size };
}

/** Users keep these in their tokens, so what is hashed is fixed. */
function checksumOf(entries: ReadonlyMap<string, CardEntry>): Buffer {
  const checksum = Buffer.alloc(BUCKETS);
  for (const [id, { gone, etag }] of entries) {
    const bucket = bucketOf(id);
    if (!gone) checksum[bucket] = checksum.readUInt8(bucket) ^ hashByte(`${id} "${etag}"`);
  }
  return checksum;
}

function bucketOf(id: string): number {
  return hashByte(id) % BUCKETS;
}

function hashByte(text: string): number {
  return createHash('sha256').update(text).digest().readUInt8();
}
