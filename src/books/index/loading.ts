// Reading many cards for the index, so that one bad card costs only itself.
import { getCard } from '../../dav/cards.ts';
import { unlessRefused, isWorthAnotherWay } from '../../dav/http/failures.ts';
import type { HttpReader } from '../../dav/http/client.ts';
import { addressbookMultiget, addressbookQuery, type TextCondition } from '../../dav/reports.ts';
import { MAX_CARD_BYTES, MAX_INDEXED_CARDS } from '../../limits.ts';
import { type Card, cardVersion, hasGroupedLine, parseCard } from '../../vcard/syntax/card.ts';
import { isFailure } from '../../messages/failure.ts';
import type { Book } from '../model/book.ts';
import { type CardEntry, streamEntries, tooManyCards } from '../fetch/entries.ts';
import { INDEXED_PROPERTIES, IndexedCard } from './indexed-card.ts';
import type { CardLocation } from '../model/location.ts';
import type { CallScope } from '../model/call-scope.ts';

const BATCH_SIZE = 200;
/** Halving a batch down to one bad card takes fewer failures in a row than this. */
const MAX_FAILURES_IN_A_ROW = 12;

/**
 * A card as fetched. Without `card` it is `foreign` (no vCard, such as a SOGo list), `oversized`, `failed` or
 * `missing` (listed, yet not found). The last two are worth another try.
 */
export interface CardState {
  location: CardLocation;
  etag?: string;
  card?: IndexedCard;
  fault?: 'foreign' | 'oversized' | 'failed' | 'missing';
}

/** By card id. */
export type CardStates = Map<string, CardState>;

export type Wanted = Pick<CardEntry, 'location' | 'etag'>;

export function unfetched(location: CardLocation): CardState {
  return { location, fault: 'failed' };
}

export function findCard(cards: CardStates, test: (cardState: CardState) => boolean): CardState | undefined {
  for (const cardState of cards.values()) if (test(cardState)) return cardState;
  return undefined;
}

function stateOf({ location, etag }: Wanted, bytes: Buffer, inspect?: (card: Card) => void): CardState {
  if (bytes.length > MAX_CARD_BYTES) return { location, etag, fault: 'oversized' };
  const card = parseCard(bytes);
  if (!card) return { location, etag, fault: 'foreign' };
  inspect?.(card);
  return { location, etag, card: new IndexedCard(location, card) };
}

/**
 * Fills `cards` from one query. Those cards that it names but does not give whole are fetched afterwards.
 *
 * Most servers send whole cards whatever is asked. Of those that trim, DAViCal also drops grouped lines such
 * as `item1.EMAIL`, though not in a multiget. So VERSION is left out of the request: a card without it was
 * trimmed, and is believed only if the reply shows that grouped lines survive.
 */
export async function queryCards(
  http: HttpReader,
  book: Book,
  anyOf: readonly TextCondition[],
  scope: CallScope,
  cards: CardStates,
): Promise<{ capped: boolean; strays: number }> {
  const lacking: Wanted[] = [];
  const trimmed: Wanted[] = [];
  let keepsGroups = false;
  const distrustTrimmed = (): void => {
    if (keepsGroups) return;
    for (const entry of trimmed) {
      cards.set(entry.location.id, unfetched(entry.location));
      lacking.push(entry);
    }
  };

  const request = addressbookQuery([...INDEXED_PROPERTIES], anyOf);
  const end = await streamEntries(http, book, request, scope, ({ bytes, ...entry }) => {
    if (entry.gone) return;
    const inspect = (card: Card): void => {
      if (cardVersion(card) !== undefined) return;
      trimmed.push(entry);
      keepsGroups ||= hasGroupedLine(card);
    };
    const cardState = bytes ? stateOf(entry, bytes, inspect) : unfetched(entry.location);
    if (cardState.fault === 'failed' || cardState.fault === 'foreign') lacking.push(entry);
    if (cards.set(entry.location.id, cardState).size > MAX_INDEXED_CARDS) throw tooManyCards();
    scope.advance?.();
  }).finally(distrustTrimmed);
  await fetchCards(http, book, lacking, scope, cards);
  return end;
}

/** Brings these cards up to date: by multiget, by halves of a batch that fails, and at last by GET. */
export async function fetchCards(
  http: HttpReader,
  book: Book,
  entries: readonly Wanted[],
  scope: CallScope,
  cards: CardStates,
): Promise<void> {
  let failuresInARow = 0;
  const tolerate = async (error: unknown): Promise<void> => {
    if (!isWorthAnotherWay(error)) throw error;
    if (++failuresInARow <= MAX_FAILURES_IN_A_ROW) return;
    // A run of bad cards and a failing server differ in whether some other card can be read.
    const other = findCard(cards, ({ card }) => card !== undefined) ?? entries.at(-1);
    if (!other || !(await unlessRefused(getCard(http, other.location.path, scope.signal)))) throw error;
    failuresInARow = 0;
  };
  const store = (entry: Wanted, cardState: CardState): void => {
    cards.set(entry.location.id, cardState);
    if (cardState.fault !== 'failed') failuresInARow = 0;
    scope.advance?.();
  };

  async function fetchOne(entry: Wanted): Promise<void> {
    const { location, etag } = entry;
    try {
      const reply = await getCard(http, location.path, scope.signal);
      if (reply) return store(entry, stateOf(entry, reply.bytes));
      // Without an ETag, no listing has named the card.
      if (etag === undefined) cards.delete(location.id);
      else store(entry, { location, etag, fault: 'missing' });
    } catch (error) {
      await tolerate(error);
      store(
        entry,
        isFailure(error, 'too_large') ? { location, etag, fault: 'oversized' } : unfetched(location),
      );
    }
  }

  async function fetchBatch(batch: readonly Wanted[]): Promise<void> {
    const pending = new Map(batch.map((entry) => [entry.location.id, entry]));
    const paths = batch.map(({ location }) => location.path);
    let whole = false;
    try {
      const request = addressbookMultiget(['VERSION', ...INDEXED_PROPERTIES], paths);
      const { capped } = await streamEntries(http, book, request, scope, (entry) => {
        if (entry.bytes && pending.delete(entry.location.id)) store(entry, stateOf(entry, entry.bytes));
      });
      whole = !capped;
    } catch (error) {
      await tolerate(error);
    }
    const rest = [...pending.values()];
    if (whole || rest.length <= 2) {
      for (const entry of rest) await fetchOne(entry);
    } else {
      await fetchBatch(rest.splice(0, rest.length >> 1));
      await fetchBatch(rest);
    }
  }

  for (let start = 0; start < entries.length; start += BATCH_SIZE) {
    await fetchBatch(entries.slice(start, start + BATCH_SIZE));
  }
}
