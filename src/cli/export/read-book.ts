// A book's cards as stored, in few trips and in bounded memory.
import type { Account } from '../../books/account/account.ts';
import { download } from '../../books/fetch/download.ts';
import type { CardEntry } from '../../books/fetch/entries.ts';
import type { Quirks } from '../../books/fetch/quirks.ts';
import { multigetAsStored } from '../../books/fetch/stored-multiget.ts';
import { filterByVersion, type Version, VERSIONS } from '../../books/fetch/stored-version.ts';
import type { Book } from '../../books/model/book.ts';
import { isWorthAnotherWay, unlessRefused } from '../../dav/http/failures.ts';
import { isFailure } from '../../messages/failure.ts';
import { say, trusted } from '../../messages/message.ts';
import type { Tally } from './tally.ts';

/** A larger card gains nothing from a batch, and takes several times its size as XML. */
const MAX_BATCHED_BYTES = 1024 * 1024;
/** Where a query is slow, one for so many cards still takes only seconds. */
const MAX_CARDS_FOR_SLOW_QUERY = 2000;
/** If none of so many cards comes exactly, as on SOGo, further batches would only double the download. */
const TELLING_BATCH_CARDS = 16;

interface Listed {
  book: Book;
  quirks: Quirks;
  /** How many cards the book has. */
  size: number;
  wanted: readonly CardEntry[];
}

/** Yields the wanted cards in order, and tells the tally of each that is missing. */
export async function* readCards(account: Account, listed: Listed, tally: Tally): AsyncGenerator<Buffer> {
  const { book, quirks, wanted } = listed;
  const options = { versionsOf: await versionsToAskFor(account, listed), exact: quirks.exactReports };
  let worthAsking = true;
  const downloads = download<CardEntry, Buffer | undefined>(wanted, {
    async many(batch, found) {
      const asked = worthAsking ? batch.filter(({ size = 0 }) => size <= MAX_BATCHED_BYTES) : [];
      const cards = await multigetAsStored(account.http, book, asked, options, {}).catch(noneIfStalled);
      if (cards.size === 0 && asked.length > TELLING_BATCH_CARDS) worthAsking = false;
      for (const [id, bytes] of cards) found(id, bytes);
      return true;
    },
    one: (card) => readAlone(account, card, tally),
  });
  for await (const [, bytes] of downloads) if (bytes) yield bytes;
}

async function versionsToAskFor(
  account: Account,
  { book, quirks, size, wanted: [first] }: Listed,
): Promise<(id: string) => readonly Version[]> {
  // A book that announces no versions shows whether it converts when a card is read.
  if (first && book.versions.length === 0) await unlessRefused(account.read(first.location, {}));
  if (!first || !account.mayConvert(book)) return () => ['3.0'];
  const tooSlow = quirks.slowQuery && size > MAX_CARDS_FOR_SLOW_QUERY;
  const stored = tooSlow ? undefined : await filterByVersion(account.http, book, {}).catch(noneIfStalled);
  return (id) => (stored?.size ? VERSIONS.filter((version) => version === stored.get(id)) : VERSIONS);
}

/** A server that is too slow for a request about many cards may still give them one by one. */
function noneIfStalled(error: unknown): Map<string, never> {
  if (isFailure(error, 'stalled')) return new Map<string, never>();
  throw error;
}

/** As an edit reads a card: with every means to find the stored version, and also where GET refuses it. */
async function readAlone(
  account: Account,
  { location }: CardEntry,
  tally: Tally,
): Promise<Buffer | undefined> {
  const id = trusted(location.id);
  try {
    const stored = await account.read(location, {});
    if (stored?.mayBeConverted) tally.tell(say`Card ${id} may have been converted by the server.`);
    if (stored?.bytes.length) return stored.bytes;
    tally.fault(say`Card ${id} is missing: the server lists it and does not give it.`);
  } catch (error) {
    if (!isWorthAnotherWay(error)) throw error;
    tally.fault(say`Card ${id} is missing. ${error.explanation}`);
  }
  return undefined;
}
