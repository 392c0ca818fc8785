// The changes that are put to the person on the review page, from their arrival to their outcome.
import { randomUUID } from 'node:crypto';
import { EventEmitter } from 'node:events';
import type { Outcome } from '../../books/write/change.ts';
import { MAX_WAITING_CHANGES } from '../../limits.ts';
import { explain, Failure } from '../../messages/failure.ts';
import { say, type Message } from '../../messages/message.ts';
import type { Answer, ChangeView } from '../../review/view.ts';
import {
  type GuardedPlan,
  type NotMade,
  type ReviewState,
  subjectId,
  type WaitingChange,
} from '../../tools/handler/handler.ts';
import { Approval } from './approval.ts';

/** So many answered changes are remembered. Older writes are still in the history. */
const MAX_ANSWERED = 2 * MAX_WAITING_CHANGES;

const DECLINED = say`The person declined.`;
const HELD_BACK = say`It rests on an earlier change that was not made, so it would have lost more than was approved.`;

/** A write that has been carried out. The plan is a later one where a write of ours came in between. */
export interface Made {
  plan: { report(outcome: Outcome): object };
  outcome: Outcome;
}

export interface Request {
  tool: string;
  /** Equal for calls with the same tool and arguments. */
  fingerprint: string;
  plan: GuardedPlan;
  commit(plan: GuardedPlan, signal: AbortSignal): Promise<Made>;
}

export interface Listed extends Request {
  readonly key: string;
  state: ChangeView['state'];
  round?: number;
  /** How many calls have sent this change without taking it back. */
  senders: number;
  made?: Made;
  /** Why it was not made. */
  failure?: Failure;
}

/** Emits `change` whenever a state changes. */
export class WaitingList extends EventEmitter implements ReviewState {
  readonly #closed = new AbortController();
  #changes: Listed[] = [];
  #rounds = 0;
  #work = Promise.resolve();

  constructor() {
    super();
    // Each waiting call listens.
    this.setMaxListeners(0);
  }

  get changes(): readonly Listed[] {
    return this.#changes;
  }

  find(key: string): Listed | undefined {
    return this.#changes.find((listed) => listed.key === key);
  }

  waiting(): WaitingChange[] {
    return this.#changes.filter(isPending).map(({ key, plan }) => ({ key, plan }));
  }

  waitsFor(id: string): boolean {
    return this.waiting().some(({ plan }) => subjectId(plan) === id);
  }

  notMade(): NotMade[] {
    return this.#changes.toReversed().flatMap(({ tool, plan, state, failure }) => {
      if (!failure) return [];
      return {
        tool,
        id: subjectId(plan),
        reason: state === 'failed' ? failure.code : state,
        explanation: failure.explanation,
      };
    });
  }

  /** A change that is sent again is not listed twice, unless its plan has come out differently. */
  add(request: Request): Listed {
    const earlier = this.#changes.findLast(({ fingerprint }) => fingerprint === request.fingerprint);
    if (earlier && isPending(earlier) && (earlier.state === 'approved' || isSamePlan(earlier, request))) {
      earlier.senders++;
      return earlier;
    }
    if (earlier?.state === 'waiting')
      this.#refuse(earlier, 'withdrawn', say`It was sent again, with another plan.`);
    if (this.waiting().length >= MAX_WAITING_CHANGES) {
      throw new Failure(
        'too_many',
        say`${MAX_WAITING_CHANGES} changes wait already, which is the limit. Ask the person to answer them on the review page first.`,
      );
    }
    const answered = this.#changes.filter((other) => !isPending(other));
    const forgotten = new Set([earlier?.failure && earlier, ...answered.slice(0, -MAX_ANSWERED)]);
    const listed: Listed = { ...request, key: randomUUID(), state: 'waiting', senders: 1 };
    this.#changes = [...this.#changes.filter((other) => !forgotten.has(other)), listed];
    this.emit('change');
    return listed;
  }

  /** Takes back one call's sending of the change. */
  withdraw(listed: Listed, reason: Message): void {
    if (listed.state === 'waiting' && --listed.senders === 0) this.#refuse(listed, 'withdrawn', reason);
  }

  answer({ approve, alone, decline }: Answer): void {
    const round = ++this.#rounds;
    for (const listed of this.#changes.filter(({ state }) => state === 'waiting')) {
      if (decline.includes(listed.key)) {
        listed.round = round;
        this.#refuse(listed, 'declined', DECLINED);
      } else if (approve.includes(listed.key)) {
        if (alone.includes(listed.key)) listed.plan = { ...listed.plan, afterWaiting: undefined };
        this.#update(listed, { state: 'approved', round });
        this.inTurn((signal) => this.#make(listed, signal));
      }
    }
  }

  reopen(key: string): void {
    const listed = this.find(key);
    if (listed?.state !== 'held_back') return;
    const plan = { ...listed.plan, afterWaiting: undefined };
    this.#update(listed, { state: 'waiting', plan, round: undefined, failure: undefined });
  }

  /** Runs a task after all that the person asked for earlier, unless the list is closed first. It must not throw. */
  inTurn(task: (signal: AbortSignal) => Promise<void>): void {
    const { signal } = this.#closed;
    this.#work = this.#work.then(() => (signal.aborted ? undefined : task(signal)));
  }

  /** Starts no further write. One that has been sent is seen through by the committer. */
  close(): void {
    this.#closed.abort();
  }

  async #make(listed: Listed, signal: AbortSignal): Promise<void> {
    const { afterWaiting } = listed.plan;
    if (afterWaiting?.restsOn.some((key) => this.find(key)?.state !== 'made'))
      return this.#refuse(listed, 'held_back', HELD_BACK);
    try {
      const made = await listed.commit({ ...listed.plan, ...afterWaiting }, signal);
      this.#update(listed, { state: 'made', made });
    } catch (error) {
      const failure = error instanceof Failure ? error : new Failure('refused', explain(error));
      this.#update(listed, { state: 'failed', failure });
    }
  }

  #refuse(listed: Listed, state: Listed['state'], reason: Message): void {
    this.#update(listed, { state, failure: new Failure('not_approved', reason) });
  }

  #update(listed: Listed, changes: Partial<Listed>): void {
    Object.assign(listed, changes);
    this.emit('change');
  }
}

export function isPending({ state }: Listed): boolean {
  return state === 'waiting' || state === 'approved';
}

function isSamePlan({ plan: old }: Request, { plan }: Request): boolean {
  const approval = new Approval(old);
  const restsOnNoMore =
    plan.afterWaiting?.restsOn.every((key) => old.afterWaiting?.restsOn.includes(key)) ?? true;
  return (
    approval.card === plan.change.subject.stored.fingerprint() &&
    approval.matches(plan.proposal) &&
    restsOnNoMore
  );
}
