// Asking on the review page, as a call sees it: one question that it waits for, or a change that it queues.
import { on } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { cancelled } from '../../dav/http/failures.ts';
import { PAGE_ANSWER_MS } from '../../limits.ts';
import { explain, Failure } from '../../messages/failure.ts';
import { advice, say, type Message } from '../../messages/message.ts';
import type { Desk } from '../../review/desk.ts';
import { ReviewPage } from '../../review/server.ts';
import { type GuardedPlan, subjectId } from '../../tools/handler/handler.ts';
import { isPending, type Listed, type Made, type Request, type WaitingList } from './waiting-list.ts';

/** A browser that cannot start says so within this time. */
const BROWSER_START_MS = 250;

const SEE_OUTCOME = advice(
  'list_changes',
  say`Once they have, list_changes with own_writes has the outcome.`,
);
const WAITS = say`Nothing is written yet. Ask the person to answer on the review page in their browser; sending a change again reopens it.${SEE_OUTCOME}`;
const CLASHES = say`Another change to this card waits too, and once the first is made the later one fails as a conflict. If it is still wanted, send it after the person has answered.`;

const WAYS_OUT = say`The user can set BROWSER, or have the host pass on DISPLAY, so that the review page opens; or use a host that shows dialogs; or set CARDDAV_CONFIRM_COMMAND to a command that asks them. For programs, ELICITATION=false gives the caller a token instead.`;

/** The change goes on waiting after its call has returned. */
export interface Queued {
  waiting: number;
  notes: Message[];
}

export class Review {
  readonly page: ReviewPage;
  readonly #list: WaitingList;
  /** Why the page did not open for the last queued change. */
  #notShown: Message | undefined;

  constructor(list: WaitingList, desk: Desk) {
    this.page = new ReviewPage(desk);
    this.#list = list;
  }

  /** Only the first change of a list looks whether a browser starts. None waits for the page to load. */
  async queue(request: Request): Promise<Queued> {
    const listed = this.#list.add(request);
    const shown = this.page.show({ queued: true }).then(
      () => (this.#notShown = undefined),
      (error: unknown) => (this.#notShown = explain(error)),
    );
    const cause = this.#list.waiting().length === 1 && (await Promise.race([shown, sleep(BROWSER_START_MS)]));
    if (!cause) return this.#queued(listed, this.#notShown);
    this.#list.withdraw(listed, cause);
    throw nobodyToAsk(cause);
  }

  /** Hosts give up on a call after a minute, so the wait counts from the call's start. */
  async ask(request: Request, signal: AbortSignal, startedAt: number): Promise<Made | Queued> {
    const listed = this.#list.add(request);
    const done = new AbortController();
    const waitMs = Math.max(0, startedAt + PAGE_ANSWER_MS - performance.now());
    const answered = this.#outcomeOf(listed, AbortSignal.any([signal, done.signal]));
    try {
      await Promise.race([
        answered,
        this.page.show().then(() => answered),
        sleep(waitMs, undefined, { signal: done.signal }),
      ]);
    } catch (error) {
      const cause = signal.aborted ? say`The assistant took the question back.` : explain(error);
      // An older tab may have answered while a new one failed to open.
      const isUnanswered = listed.state === 'waiting';
      this.#list.withdraw(listed, cause);
      if (signal.aborted) throw cancelled();
      if (isUnanswered) throw nobodyToAsk(cause);
    } finally {
      done.abort();
    }
    if (listed.state === 'declined')
      throw new Failure('not_approved', say`The person declined. Do not try again unless they ask for it.`);
    if (listed.failure) throw listed.failure;
    return listed.made ?? this.#queued(listed);
  }

  async #outcomeOf(listed: Listed, signal: AbortSignal): Promise<void> {
    for await (const _ of on(this.#list, 'change', { signal })) if (!isPending(listed)) return;
  }

  /** The warnings let an assistant complete a merge before the person sees it. */
  #queued({ key, plan }: Listed, notShown?: Message): Queued {
    const waiting = this.#list.waiting();
    const { warnings } = (plan.afterWaiting ?? plan).proposal;
    const clashes = waiting.some((other) => other.key !== key && clash(other.plan, plan));
    return {
      waiting: waiting.length,
      notes: [WAITS, ...(notShown ? [notShown] : []), ...(clashes ? [CLASHES] : []), ...warnings],
    };
  }
}

/** Only an update is planned again after a write of ours, and only while its card is still there. */
function clash(one: GuardedPlan, other: GuardedPlan): boolean {
  return subjectId(one) === subjectId(other) && [one, other].some(({ change }) => change.kind !== 'update');
}

export function nobodyToAsk(cause: Message): Failure {
  return new Failure('not_approved', say`Nobody could be asked. ${cause} ${WAYS_OUT}`);
}
