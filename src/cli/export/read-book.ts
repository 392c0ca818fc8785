// A book's cards as stored, in few trips and in bounded memory.
import type { Account } from '../../books/account/account.ts';
import { readCtag } from '../../books/fetch/ctag.ts';
import type { CardEntry } from '../../books/fetch/entries.ts';
import { listCards, type Listing } from '../../books/fetch/listing.ts';
import type { Book } from '../../books/model/book.ts';
import { isWorthAnotherWay } from '../../dav/http/failures.ts';
import { propfind } from '../../dav/reports.ts';
import { MAX_SIZES_WAIT_MS } from '../../limits.ts';
import { say, trusted } from '../../messages/message.ts';
import { MAX_REPLY_BYTES, tryEntries } from './exact-cards.ts';
import { mapInOrder } from './in-order.ts';
import { type Source, sourceFor } from './sources.ts';
import type { Tally } from './tally.ts';

const BATCH_CARDS = 100;
const BATCH_BYTES = MAX_REPLY_BYTES / 4;
const BATCHES_AT_ONCE = 2;
/** A larger card gains nothing from a batch, and takes several times its size as XML. */
const MAX_BATCHED_BYTES = 1024 * 1024;
const CARDS_AT_ONCE = 16;
const BYTES_AT_ONCE = 16 * 1024 * 1024;
const PRESUMED_BYTES = 40_000;

interface Pending {
  card: CardEntry;
  /** Where a batch has brought them. */
  bytes?: Buffer;
}

/** Every card's name and, if the server gives it at all, its size. */
export async function listWithSizes({ http }: Account, book: Book): Promise<Listing> {
  const ctag = await readCtag(http, book, {});
  const listing = await listCards(http, book, {}, { ctag, maxCards: Infinity });
  const { entries } = listing;
  if ([...entries.values()].some(({ size }) => size === undefined)) {
    const sizes = { ...propfind(1, ['d:getetag', 'd:getcontentlength']), patienceMs: MAX_SIZES_WAIT_MS };
    await tryEntries(http, book, sizes, (entry) => {
      if (entries.has(entry.location.id)) entries.set(entry.location.id, entry);
    });
  }
  return listing;
}

/** Yields the wanted ones of the listed cards, in order, and tells the tally of each that is missing. */
export async function* readCards(
  account: Account,
  book: Book,
  cards: { listed: readonly CardEntry[]; wanted: readonly CardEntry[] },
  tally: Tally,
): AsyncGenerator<Buffer> {
  const source = await sourceFor(account, book, cards.listed);
  const read = async ({ card, bytes }: Pending): Promise<Buffer | undefined> =>
    bytes ?? (await source.one?.(card)) ?? readAlone(account, card, tally);
  const shareOf = ({ card }: Pending): number => Math.max(1 / CARDS_AT_ONCE, sizeOf(card) / BYTES_AT_ONCE);
  for await (const bytes of mapInOrder(inBatches(source, cards.wanted), shareOf, read))
    if (bytes) yield bytes;
}

async function* inBatches(source: Source, cards: readonly CardEntry[]): AsyncGenerator<Pending> {
  // Where a reply has no card exactly, as on SOGo, further ones would only double the download.
  let worthAsking = true;
  const fetch = async (batch: CardEntry[]): Promise<Pending[]> => {
    const asked = worthAsking ? batch.filter((card) => sizeOf(card) <= MAX_BATCHED_BYTES) : [];
    const found = await source.many(asked);
    if (found?.size === 0 && asked.length > CARDS_AT_ONCE) worthAsking = false;
    return batch.map((card) => ({ card, bytes: found?.get(card.location.id) }));
  };
  for await (const batch of mapInOrder(batchesOf(cards), () => 1 / BATCHES_AT_ONCE, fetch)) yield* batch;
}

function* batchesOf(cards: readonly CardEntry[]): Generator<CardEntry[]> {
  let batch: CardEntry[] = [];
  let bytes = 0;
  for (const card of cards) {
    batch.push(card);
    bytes += sizeOf(card);
    if (batch.length < BATCH_CARDS && bytes < BATCH_BYTES) continue;
    yield batch;
    batch = [];
    bytes = 0;
  }
  if (batch.length > 0) yield batch;
}

function sizeOf({ size = PRESUMED_BYTES }: CardEntry): number {
  return size;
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
