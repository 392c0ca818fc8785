import { setMaxListeners } from 'node:events';
import { cancelled } from '../../dav/http/failures.ts';
import type { CallScope } from './call-scope.ts';

interface Round<T> {
  result: Promise<T>;
  waiting: Set<object>;
  controller: AbortController;
}

/**
 * Runs one task at a time for any number of callers. A caller never gets the result of a round that began
 * before it asked, since that could be stale; all who arrive during a round share the next one. A round
 * stops when everybody waiting for it has cancelled.
 */
export class CoalescedTask<T> {
  readonly #task: (scope: CallScope) => Promise<T>;
  #running?: Round<T>;
  #next?: Round<T>;

  constructor(task: (scope: CallScope) => Promise<T>) {
    this.#task = task;
  }

  run({ signal }: CallScope): Promise<T> {
    if (signal?.aborted) return Promise.reject(cancelled());
    const round = (this.#next ??= this.#schedule());
    const caller = {};
    round.waiting.add(caller);
    return new Promise((resolve, reject) => {
      const leave = (): void => {
        round.waiting.delete(caller);
        if (!this.#next?.waiting.size && !this.#running?.waiting.size) this.#running?.controller.abort();
        reject(cancelled());
      };
      // One call waits for many books, and past ten listeners Node warns of a leak.
      if (signal) setMaxListeners(0, signal);
      signal?.addEventListener('abort', leave, { once: true });
      void round.result.then(resolve, reject).finally(() => signal?.removeEventListener('abort', leave));
    });
  }

  #schedule(): Round<T> {
    const before = this.#running;
    const start = async (): Promise<T> => {
      const [outcome] = await Promise.allSettled([before?.result]);
      this.#running = round;
      this.#next = undefined;
      try {
        if (round.waiting.size === 0) throw cancelled();
        // The previous round failed while these callers waited. They get its error instead of a second wait.
        if (outcome.status === 'rejected' && !before?.controller.signal.aborted && before?.waiting.size) {
          throw outcome.reason;
        }
        return await this.#task({ signal: round.controller.signal });
      } finally {
        this.#running = undefined;
      }
    };
    const round: Round<T> = { waiting: new Set(), controller: new AbortController(), result: start() };
    return round;
  }
}
