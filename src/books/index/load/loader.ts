// Filling an index by the way that is fast on this server, which is found by trying.
//
// A query takes Baikal ten times as long as multigets do. On Nextcloud it leaves out the photos that multigets
// send. So a query for a sample runs beside the listing, and the rest comes by query if the sample was quick.
// Multigets overtake a query that stays silent, and replace one that spends its time on photos.
import { isWorthAnotherWay, unlessRefused } from '../../../dav/http/failures.ts';
import { MAX_STALL_MS } from '../../../limits.ts';
import { isFailure } from '../../../messages/failure.ts';
import type { EntriesEnd } from '../../fetch/entries.ts';
import type { Listing } from '../../fetch/listing.ts';
import type { CallScope } from '../../model/call-scope.ts';
import { settlesBy } from '../../model/deadline.ts';
import { type CardStore, pending } from '../card-store.ts';
import type { CardSource } from './card-source.ts';
import { fetchPending } from './multiget.ts';
import { RunningQuery } from './running-query.ts';

/** Baikal takes 2 s for so many out of 10,000. */
const SAMPLE_CARDS = 200;
/** A query that has not ended by then is given up if it sends photos. */
const STREAMING_MS = 5000;
/** How often such a query is looked at. */
const WATCH_MS = 1000;
/**
 * A costly listing slows the query beside it, and Radicale goes on with one that was given up, for minutes on a huge
 * book. So it starts only if the query is about to fail for its silence,
 */
const SILENCE_MS = MAX_STALL_MS - 5000;
/** or brings fewer cards between two looks than Radicale lists in that time. */
const LISTED_CARDS = 300;
/** What multigets are taken to cost: a second, and the cards' size at 40 Mbit/s. */
const MULTIGET_MS = 1000;
const MULTIGET_BYTES_PER_MS = 5000;
/** Servers send nothing until a query is done, and a request that is silent for 30 s fails. */
const MAX_QUERY_MS = 15_000;
const MIN_BYTES_FOR_QUERY = 256 * 1024;
const USUAL_CARD_BYTES = 2000;
const USUAL_LATENCY_MS = 200;

export type Coverage = Pick<Listing, 'complete' | 'strays'>;

type Request<T> = (scope: CallScope) => Promise<T>;

async function outrunsListing(query: RunningQuery): Promise<boolean> {
  if (!(await query.beginsWithin(SILENCE_MS))) return false;
  if (await query.endsWithin(STREAMING_MS - WATCH_MS)) return true;
  for (let named = -Infinity; query.cardsNamed - named >= LISTED_CARDS;) {
    named = query.cardsNamed;
    if (await settlesBy(query.done, performance.now() + WATCH_MS)) return true;
  }
  return false;
}

export class Loader {
  readonly #source: CardSource;
  readonly #store: CardStore;
  readonly #events: { fetched: () => void; newer: () => void };
  #query?: RunningQuery;
  /** Whether the store names the book's cards already, so that a query can only fill in what is pending. */
  #listed = true;
  #latencyMs = USUAL_LATENCY_MS;

  constructor(source: CardSource, store: CardStore, events: { fetched: () => void; newer: () => void }) {
    this.#source = source;
    this.#store = store;
    this.#events = events;
  }

  /**
   * The first load, until the empty store names every card. Those that have not come by then are pending, and
   * the query goes on. Where a listing is costly, the query alone is tried first.
   */
  begin(list: Request<Listing>, costlyListing: boolean, scope: CallScope): Promise<Coverage> {
    return this.#firstLoad(scope, (within) =>
      costlyListing ? this.#queryFirst(() => list(within)) : this.#sample(list(within)),
    );
  }

  /**
   * As `begin` where a listing is costly, with a further request that goes out when it no longer holds up the
   * query. A short reply is awaited whole, since its connection is then free, and a new one would cost more.
   */
  beginAndAsk<T>(list: Request<Listing>, ask: Request<T>, scope: CallScope): Promise<[Coverage, T]> {
    return this.#firstLoad(scope, async (within) => {
      const query = this.#startQuery(undefined);
      const coverage = this.#queryFirst(() => list(within), query);
      const asked = Promise.race([query.brings(SAMPLE_CARDS), coverage]).then(() => ask(within));
      asked.catch(() => {});
      return [await coverage, await asked];
    });
  }

  /** Fetches until no card is pending. */
  async finish(scope: CallScope): Promise<void> {
    const store = this.#store;
    const mostArePending = store.pending.size > Math.max(SAMPLE_CARDS, store.size / 2);
    if (!this.#query && mostArePending && !this.#source.sendsPhotos) this.#startQuery(SAMPLE_CARDS);
    try {
      if (store.pending.size > 0) await this.#stoppingAt(scope, this.#waitForQuery(scope));
      const fetching = { signal: scope.signal, advance: this.#events.fetched };
      while (store.pending.size > 0) await fetchPending(this.#source, store, fetching, this.#events.newer);
    } finally {
      this.stopQuery();
      this.#query = undefined;
    }
  }

  /** To be called when the book has changed, since a running query may be older than that. */
  stopQuery(): void {
    this.#query?.stop();
  }

  /** The requests that `load` makes in the scope it is given end with it. */
  async #firstLoad<T>(scope: CallScope, load: Request<T>): Promise<T> {
    const ended = new AbortController();
    const signal = scope.signal ? AbortSignal.any([scope.signal, ended.signal]) : ended.signal;
    this.#listed = false;
    try {
      return await this.#stoppingAt(scope, load({ signal }));
    } finally {
      this.#listed = true;
      ended.abort();
    }
  }

  async #queryFirst(list: () => Promise<Listing>, query = this.#startQuery(undefined)): Promise<Coverage> {
    const whole = this.#coverageOf(query);
    whole.catch(() => {});
    if (await outrunsListing(query)) return (await whole) ?? this.#adopt(list());
    const listing = list();
    // If either request times out, the other may still succeed.
    const queried = whole.catch((error: unknown) => {
      if (!isFailure(error, 'stalled')) throw error;
    });
    const listed = listing.then(
      () => undefined,
      (error: unknown) => (isFailure(error, 'stalled') ? queried : undefined),
    );
    return (await Promise.race([queried, listed])) ?? this.#adopt(listing);
  }

  #sample(listing: Promise<Listing>): Promise<Coverage> {
    this.#startQuery(SAMPLE_CARDS);
    return this.#adopt(listing);
  }

  /** Where the server gives no whole listing, a whole query stands in for it. */
  async #adopt(asked: Promise<Listing>): Promise<Coverage> {
    const listing = await asked.catch((error: unknown) => {
      if (!isWorthAnotherWay(error)) throw error;
    });
    if (!listing?.complete && this.#query) {
      let coverage = await this.#coverageOf(this.#query);
      if (this.#query.stoppedAtLimit) coverage = await this.#coverageOf(this.#startQuery(undefined));
      if (coverage && this.#query.cardsNamed >= (listing?.entries.size ?? 0)) return coverage;
    }
    const { complete, strays, latencyMs } = await asked;
    this.#store.match(await asked);
    this.#listed = true;
    this.#latencyMs = latencyMs ?? USUAL_LATENCY_MS;
    return { complete, strays };
  }

  /** Nothing unless the query has named every card. Some servers answer one that they dislike with none. */
  async #coverageOf(query: RunningQuery): Promise<Coverage | undefined> {
    const end: EntriesEnd | undefined = await unlessRefused(query.done);
    return end && !end.capped && query.cardsNamed > 0 ? { complete: true, strays: end.strays } : undefined;
  }

  /** Returns when multigets are the better way to get what is still pending. */
  async #waitForQuery(scope: CallScope): Promise<void> {
    const query = this.#query;
    if (!query) return;
    const share = Math.min(1, (query.limit ?? Infinity) / this.#store.size);
    const multigetMs = Math.min(MAX_QUERY_MS, MULTIGET_MS + this.#pendingBytes() / MULTIGET_BYTES_PER_MS);
    if (!(await query.beginsWithin(this.#latencyMs + multigetMs * share))) return;
    for (let ms = STREAMING_MS; !(await query.endsWithin(ms)); ms += WATCH_MS)
      if (this.#source.sendsPhotos) query.stop();
    const worthAnother = !this.#source.sendsPhotos && this.#pendingBytes() > MIN_BYTES_FOR_QUERY;
    if (!query.stoppedAtLimit || !worthAnother || scope.signal?.aborted) return;
    this.#startQuery(undefined);
    await this.#waitForQuery(scope);
  }

  #startQuery(limit: number | undefined): RunningQuery {
    const store = this.#store;
    this.#query = new RunningQuery(this.#source, limit, (entry, state) => {
      const known = store.get(entry.location.id);
      if (this.#listed && (known?.gap !== 'pending' || known.etag !== entry.etag)) return;
      // What is no vCard here may be one by GET.
      if (state && state.gap !== 'foreign') {
        store.set(state);
        this.#events.fetched();
      } else if (!known) {
        store.set(pending(entry));
      }
    });
    return this.#query;
  }

  /** A query outlives the step that started it, unless that step fails or is cancelled. */
  async #stoppingAt<T>({ signal }: CallScope, step: Promise<T>): Promise<T> {
    const stop = (): void => this.stopQuery();
    signal?.addEventListener('abort', stop);
    try {
      return await step;
    } catch (error) {
      stop();
      throw error;
    } finally {
      signal?.removeEventListener('abort', stop);
    }
  }

  #pendingBytes(): number {
    let bytes = 0;
    for (const { size } of this.#store.pending) bytes += size ?? USUAL_CARD_BYTES;
    return bytes;
  }
}
