import { randomUUID } from 'node:crypto';
import { cancelled } from '../dav/faults.ts';
import type { Http } from '../dav/http.ts';
import type { Account } from './account.ts';
import { CardWriter } from './card-writer.ts';
import type { Change, Outcome, Subject } from './change.ts';
import { CardLocation } from './location.ts';
import { moveCard } from './move.ts';
import { requireNewUid } from './uids.ts';

/** Carries out changes one at a time, so that two of our own cannot race on a server that ignores If-Match. */
export class Committer {
  readonly #account: Account;
  readonly #writer: CardWriter;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(http: Http, account: Account) {
    this.#account = account;
    this.#writer = new CardWriter(http, account);
  }

  /** The signal counts only until the first write is sent. */
  commit(change: Change, signal: AbortSignal): Promise<Outcome> {
    const outcome = this.#queue.then(() => this.#carryOut(change, signal));
    this.#queue = outcome.catch(() => {});
    return outcome;
  }

  /** Resolves when no change is under way. */
  async idle(): Promise<void> {
    await this.#queue;
  }

  async #carryOut(change: Change, signal: AbortSignal): Promise<Outcome> {
    if (change.kind === 'none') return untouched(change.subject);
    if (change.kind !== 'create') await this.#writer.requireUnchanged(change.subject.stored);
    else if (change.givenUid) await requireNewUid(this.#account, change.book, change.givenUid, { signal });
    if (signal.aborted) throw cancelled();

    switch (change.kind) {
      case 'create':
        return this.#writer.put(CardLocation.fresh(change.book, randomUUID()), change.card);
      case 'update':
        return this.#writer.put(change.subject.stored.location, change.card, change.subject);
      case 'delete':
        return { ...untouched(change.subject), notes: await this.#writer.delete(change.subject.stored) };
      case 'move':
        return moveCard(this.#account, this.#writer, change.subject, change.destination);
    }
  }
}

function untouched({ stored, card }: Subject): Outcome {
  return { location: stored.location, card, serverChanged: [], notes: [] };
}
