// Fetching the pending cards, small ones first, so that one bad card costs only itself.
import { getCard } from '../../../dav/cards.ts';
import { isWorthAnotherWay, unlessRefused } from '../../../dav/http/failures.ts';
import { addressbookMultiget } from '../../../dav/reports.ts';
import { isFailure } from '../../../messages/failure.ts';
import { parseCard } from '../../../vcard/syntax/card.ts';
import type { CallScope } from '../../model/call-scope.ts';
import { type CardState, type CardStore, fetched } from '../card-store.ts';
import type { CardSource } from './card-source.ts';

const BATCH_CARDS = 200;
/** Keeps a batch of photos within PHP's memory, and the link free for other calls in between. */
const BATCH_BYTES = 2 * 1024 * 1024;
const BATCHES_AT_ONCE = 4;
/** Halving a batch down to one bad card takes fewer failures in a row than this. */
const MAX_FAILURES_IN_A_ROW = 12;

function* batchesOf(cards: Iterable<CardState>): Generator<CardState[]> {
  let batch: CardState[] = [];
  let bytes = 0;
  for (const card of [...cards].toSorted((a, b) => (a.size ?? 0) - (b.size ?? 0))) {
    bytes += card.size ?? 0;
    if (batch.push(card) < BATCH_CARDS && bytes < BATCH_BYTES) continue;
    yield batch;
    [batch, bytes] = [[], 0];
  }
  if (batch.length > 0) yield batch;
}

/**
 * Fetches the cards that are pending now: by multiget, by halves of a batch that fails, and at last by GET.
 * `onNewer` is told when a card comes with another ETag than the one it was listed with.
 */
export async function fetchPending(
  source: CardSource,
  store: CardStore,
  { signal: callerSignal, advance }: CallScope,
  onNewer: () => void = () => {},
): Promise<void> {
  const failure = new AbortController();
  const signal = callerSignal ? AbortSignal.any([callerSignal, failure.signal]) : failure.signal;
  const isPending = (wanted: CardState): boolean => store.pending.has(wanted);
  const last = [...store.pending].at(-1);
  let failuresInARow = 0;

  async function tolerate(error: unknown): Promise<void> {
    if (!isWorthAnotherWay(error)) throw error;
    if (++failuresInARow <= MAX_FAILURES_IN_A_ROW) return;
    // A run of bad cards and a failing server differ in whether some other card can be read.
    const other = store.find(({ card }) => card !== undefined) ?? last;
    if (!other || !(await unlessRefused(getCard(source.http, other.location.path, signal)))) throw error;
    failuresInARow = 0;
  }

  function settle(wanted: CardState, state: CardState): void {
    if (state.gap !== 'failed') failuresInARow = 0;
    if (!isPending(wanted)) return;
    if (state.etag && wanted.etag && state.etag !== wanted.etag) onNewer();
    store.set(state);
    advance?.();
  }

  async function fetchOne(wanted: CardState): Promise<void> {
    const { location, etag } = wanted;
    try {
      const reply = await getCard(source.http, location.path, signal);
      if (reply) settle(wanted, fetched(wanted, reply.bytes.length, parseCard(reply.bytes)));
      else if (etag !== undefined) settle(wanted, { location, etag, gap: 'missing' });
      // Without an ETag, no listing has named the card.
      else if (isPending(wanted)) store.delete(location.id);
    } catch (error) {
      await tolerate(error);
      settle(
        wanted,
        isFailure(error, 'too_large') ? { location, etag, gap: 'oversized' } : { location, gap: 'failed' },
      );
    }
  }

  async function fetchBatch(batch: readonly CardState[]): Promise<void> {
    const asked = new Map(batch.filter(isPending).map((wanted) => [wanted.location.id, wanted]));
    if (asked.size === 0) return;
    const properties = source.reliableProperties;
    const paths = [...asked.values()].map(({ location }) => location.path);
    let whole = false;
    try {
      const { capped } = await source.read(
        addressbookMultiget(properties, paths),
        { signal },
        (entry, state) => {
          const wanted = asked.get(entry.location.id);
          if (wanted && state) settle(wanted, state.etag ? state : { ...state, etag: wanted.etag });
        },
      );
      whole = !capped;
    } catch (error) {
      await tolerate(error);
    }
    const rest = batch.filter(isPending);
    if (!('whole' in properties) && 'whole' in source.reliableProperties) {
      await fetchBatch(rest);
    } else if (whole || rest.length <= 2) {
      for (const wanted of rest) await fetchOne(wanted);
    } else {
      await fetchBatch(rest.splice(0, rest.length >> 1));
      await fetchBatch(rest);
    }
  }

  const batches = batchesOf(store.pending);
  const workers = Array.from({ length: BATCHES_AT_ONCE }, async () => {
    for (let next; !(next = batches.next()).done;) await fetchBatch(next.value);
  });
  try {
    await Promise.all(workers);
  } finally {
    failure.abort();
  }
}
