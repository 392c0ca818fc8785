import { randomUUID } from 'node:crypto';
import { cancelled } from '../../dav/http/failures.ts';
import type { Http } from '../../dav/http/client.ts';
import { explain, Failure, isFailure } from '../../messages/failure.ts';
import { advice, say, trusted } from '../../messages/message.ts';
import type { Account } from '../account/account.ts';
import { contentDigest, undoTokenOf } from '../history/entry.ts';
import type { History, Intent } from '../history/history.ts';
import { CardLocation } from '../model/location.ts';
import { CardWriter, type Written } from './card-writer.ts';
import { type Change, checkChange, type Creation, type Outcome, type Subject } from './change.ts';
import { mendCutValues } from './cut-values.ts';
import { surveyDestination } from './destination.ts';
import { conflict, ownConflict, WriteNotSeen } from './failures.ts';
import { type Guard, requireStrongEtag } from './guard.ts';
import { moveCard } from './move.ts';

/** With these a server may be refusing a card's name and not its content. */
const NAME_REFUSALS = new Set([400, 403, 404, 405, 409, 410]);

export interface CommitOptions {
  tool: string;
  /** The history's key of the write that this one undoes. */
  undoes?: string;
  /** Counts only until the first write is sent. */
  signal: AbortSignal;
  /** The `performance.now()` before the handler ran. */
  startedAt: number;
  /** The fingerprint of the card that was approved, if that was read by an earlier call. */
  approved?: string;
  /** Plans an update again after only this process has changed its card. Throws if the approval does not cover that. */
  replan?: () => Promise<Change>;
}

/** Carries out changes one at a time, so that two of our own cannot race on a server that ignores If-Match. */
export class Committer {
  readonly #account: Account;
  readonly #writer: CardWriter;
  readonly #history: History;
  #queue: Promise<unknown> = Promise.resolve();
  #lastWriteEndedAt = -Infinity;

  constructor(http: Http, account: Account, history: History) {
    this.#account = account;
    this.#writer = new CardWriter(http, account);
    this.#history = history;
  }

  /** Refuses, before anybody is asked, a change that could not be made safely. */
  async check(change: Change, signal: AbortSignal): Promise<void> {
    if (change.kind !== 'create' && change.kind !== 'none')
      await requireStrongEtag(this.#account.http, change.subject.stored, { signal });
    checkChange(change);
  }

  commit(change: Change, options: CommitOptions): Promise<Outcome> {
    const outcome = this.#queue.then(() => this.#carryOut(change, options));
    this.#queue = outcome.catch(() => {});
    return outcome;
  }

  /** Resolves when no change is under way. */
  async idle(): Promise<void> {
    await this.#queue;
  }

  async #carryOut(change: Change, options: CommitOptions): Promise<Outcome> {
    if (change.kind === 'create') return this.#create(change, options);
    const { stored, card } = change.subject;
    const { location } = stored;
    const approved = options.approved ?? stored.fingerprint();
    if (approved !== stored.fingerprint()) return this.#afterChange(change, approved, options);
    if (change.kind === 'none') return untouched(change.subject);

    const sources = { account: this.#account, history: this.#history };
    const [guard, destination] = await Promise.all([
      this.#writer.guard(stored),
      change.kind === 'move' && surveyDestination(sources, change.subject, change.destination, options),
      change.kind !== 'move' && change.recheck?.({ signal: options.signal }),
    ]);
    if (!guard) return this.#afterChange(change, approved, options);

    const old = { id: location.id, card, old: stored.bytes };
    if (destination) {
      const intent = { ...old, action: 'move', id: destination.location.id, from: location.id } as const;
      return this.#write(intent, options, () => moveCard(this.#writer, change.subject, destination));
    }
    if (change.kind === 'update') {
      return this.#write(
        { ...old, action: 'update', card: change.card, fields: change.fields },
        options,
        () => this.#put(location, change, guard),
      );
    }
    return this.#write({ ...old, action: 'delete' }, options, async () => ({
      ...untouched(change.subject),
      notes: await this.#writer.delete(guard),
    }));
  }

  /** The card is not the one that was approved. Only an update survives that, and only after our own writes. */
  async #afterChange(
    { kind, subject: { stored } }: Exclude<Change, Creation>,
    approved: string,
    { replan, ...options }: CommitOptions,
  ): Promise<Outcome> {
    const now = await this.#writer.read(stored.location, stored);
    if (!this.#writer.ownChanges.explain(stored.location, approved, now)) throw conflict();
    if (!now || !replan || (kind !== 'update' && kind !== 'none')) throw ownConflict();
    const change = await replan();
    if (change.kind !== 'update' && change.kind !== 'none') throw ownConflict();
    checkChange(change);
    return this.#carryOut(change, { ...options, approved: now.fingerprint() });
  }

  async #create(change: Creation, options: CommitOptions): Promise<Outcome> {
    const { book, card, restoreAt, recheck } = change;
    if (this.#lastWriteEndedAt >= options.startedAt) await recheck?.();

    const createAt = (location: CardLocation): Promise<Outcome> =>
      this.#write({ action: 'create', id: location.id, from: restoreAt?.id, card }, options, () =>
        this.#put(location, change),
      );
    const fresh = CardLocation.fresh(book, randomUUID());
    if (!restoreAt) return createAt(fresh);
    const outcome = await createAt(restoreAt).catch((error: unknown) =>
      isFailure(error, 'refused') && NAME_REFUSALS.has(error.status ?? 0)
        ? createAt(fresh)
        : Promise.reject(error),
    );
    if (outcome.location.id !== restoreAt.id)
      outcome.notes.push(say`The server did not take the card under its old id, so it has a new one.`);
    return outcome;
  }

  async #put(location: CardLocation, { card }: Pick<Creation, 'card'>, guard?: Guard): Promise<Written> {
    return mendCutValues(this.#writer, card, await this.#writer.put(location, card, guard));
  }

  /** Makes a write with its entry in the history. The entry comes first, and goes only after a clear no. */
  async #write(
    intent: Omit<Intent, 'tool' | 'undoes'>,
    { tool, undoes, signal }: CommitOptions,
    write: () => Promise<Written>,
  ): Promise<Outcome> {
    const history = this.#history;
    const entry = await history.begin({ ...intent, tool, undoes });
    const undoToken = undoTokenOf(entry);
    let written: Written;
    try {
      if (signal.aborted) throw cancelled();
      written = await write();
    } catch (error) {
      if (error instanceof Failure && error.code !== 'unconfirmed') {
        await history.discard(entry);
        throw error;
      }
      await history.finish({ ...entry, outcome: error instanceof WriteNotSeen ? 'not_seen' : 'unknown' });
      const remedy = undoToken
        ? advice(tool, say`If it did take effect, undo_token="${trusted(undoToken)}" undoes it.`)
        : '';
      throw new Failure('unconfirmed', say`${explain(error)}${remedy}`);
    } finally {
      this.#lastWriteEndedAt = performance.now();
    }
    const { location, card, stored, overtaken, serverChanged, notes } = written;
    // An undo must not take another client's change along.
    const after = stored && !overtaken && entry.action !== 'move' ? contentDigest(card) : undefined;
    await history.finish({ ...entry, id: location.id, outcome: 'written', after });
    return { location, card, serverChanged, notes, key: entry.key, undoToken };
  }
}

function untouched({ stored, card }: Subject): Outcome {
  return { location: stored.location, card, serverChanged: [], notes: [] };
}
