// Downloads many cards in few requests and in bounded memory, so that one bad card costs only itself.
import { unlessRefused } from '../../dav/http/failures.ts';
import type { CardLocation } from '../model/location.ts';

const BATCH_CARDS = 200;
/** Keeps a batch of photos within PHP's memory, and the link free for other calls in between. */
const BATCH_BYTES = 2 * 1024 * 1024;
const BATCHES_AT_ONCE = 4;
/** The limits for cards that are fetched alone. */
const CARDS_AT_ONCE = 16;
const BYTES_AT_ONCE = 16 * 1024 * 1024;

interface Listed {
  location: CardLocation;
  size?: number;
}

export interface Fetcher<Card, Result> {
  /** Hands over, by card id, what it can vouch for. False, or a refusal, means that the reply was not whole. */
  many(cards: readonly Card[], found: (id: string, result: Result) => void): Promise<boolean>;
  /** For a card that `many` did not give. */
  one(card: Card): Promise<Result>;
}

/** Yields each card with its result, in order. It fetches ahead only a little, so a slow consumer holds it back. */
export async function* download<Card extends Listed, Result>(
  cards: readonly Card[],
  fetcher: Fetcher<Card, Result>,
): AsyncGenerator<[Card, Result]> {
  const found = new Map<string, Result>();
  const isLacking = ({ location }: Card): boolean => !found.has(location.id);

  async function succeeds(batch: readonly Card[]): Promise<boolean> {
    return (await unlessRefused(fetcher.many(batch, (id, result) => found.set(id, result)))) ?? false;
  }

  /** Halves a batch that failed for as long as one half works. If both fail, no single card is the cause. */
  async function halve(batch: readonly Card[]): Promise<void> {
    const rest = batch.filter(isLacking);
    if (rest.length <= 2) return;
    const [first, second] = [rest.slice(0, rest.length >> 1), rest.slice(rest.length >> 1)];
    const [firstWorks, secondWorks] = [await succeeds(first), await succeeds(second)];
    if (firstWorks !== secondWorks) await halve(firstWorks ? second : first);
  }

  async function fetchBatch(batch: readonly Card[]): Promise<readonly Card[]> {
    if (!(await succeeds(batch))) await halve(batch);
    return batch;
  }

  async function resultOf(card: Card): Promise<[Card, Result]> {
    const result = found.get(card.location.id);
    found.delete(card.location.id);
    return [card, result ?? (await fetcher.one(card))];
  }

  const shareOf = ({ size = 0 }: Card): number => Math.max(1 / CARDS_AT_ONCE, size / BYTES_AT_ONCE);
  for await (const batch of mapAhead(batchesOf(cards), () => 1 / BATCHES_AT_ONCE, fetchBatch))
    yield* mapAhead(batch, shareOf, resultOf);
}

function* batchesOf<Card extends Listed>(cards: readonly Card[]): Generator<Card[]> {
  let batch: Card[] = [];
  let bytes = 0;
  for (const card of cards) {
    batch.push(card);
    bytes += card.size ?? 0;
    if (batch.length < BATCH_CARDS && bytes < BATCH_BYTES) continue;
    yield batch;
    batch = [];
    bytes = 0;
  }
  if (batch.length > 0) yield batch;
}

/** Maps items side by side and yields the results in order. Items are started while their shares add up to at most 1. */
async function* mapAhead<Item, Result>(
  items: Iterable<Item>,
  shareOf: (item: Item) => number,
  map: (item: Item) => Promise<Result>,
): AsyncGenerator<Result> {
  const started: { share: number; result: Promise<Result> }[] = [];
  const taken = (): number => started.reduce((sum, { share }) => sum + share, 0);
  for (const item of items) {
    const share = shareOf(item);
    for (let oldest; taken() + share > 1 && (oldest = started.shift());) yield oldest.result;
    const result = map(item);
    // A failure is thrown when its turn comes, and must not count as unhandled before.
    result.catch(() => {});
    started.push({ share, result });
  }
  for (const { result } of started) yield result;
}
