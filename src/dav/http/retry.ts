// When a request may be sent, and sent again, to a server that is busy or limits requests.
import { setTimeout as sleep } from 'node:timers/promises';
import { isFailure } from '../../messages/failure.ts';
import { cancelled, statusFailure } from './failures.ts';

const ATTEMPTS = 4;
const FIRST_RETRY_MS = 200;
/** Longer waits end the call, because a person is waiting for it. */
const MAX_WAIT_MS = 10_000;
/** With the wait doubling each time, this outlasts a per-minute limit whose 429 has no Retry-After. */
const PATIENT_ATTEMPTS = 11;
/** So that one absurd header cannot silence the process for good. */
const MAX_HOLD_MS = 3_600_000;

/** With this callback, as in an export, long waits are sat out and announced. Without it they fail the call. */
export type OnWait = (waitMs: number) => void;

export class RetryPolicy {
  readonly #onWait: OnWait | undefined;
  #hold = { until: 0, status: 429 };

  constructor(onWait?: OnWait) {
    this.#onWait = onWait;
  }

  /** Takes a 429 or 503. Its Retry-After holds for every request, whichever call makes it. */
  hold(status: number, retryAfterMs: number): void {
    const until = Date.now() + Math.min(retryAfterMs, MAX_HOLD_MS);
    if (retryAfterMs === 0 || until <= this.#hold.until) return;
    if (this.#hold.until <= Date.now()) this.#onWait?.(until - Date.now());
    this.#hold = { until, status };
  }

  /** Returns once no Retry-After holds, or throws where that would take too long. */
  async awaitTurn(signal: AbortSignal | undefined): Promise<void> {
    for (let waitMs; (waitMs = this.#hold.until - Date.now()) > 0;) {
      if (waitMs > MAX_WAIT_MS && !this.#onWait) throw statusFailure(this.#hold.status, waitMs);
      await pause(waitMs, signal);
    }
  }

  /** Runs a read until it succeeds, or fails in a way that trying again does not mend. */
  async repeat<T>(read: () => Promise<T>, signal: AbortSignal | undefined): Promise<T> {
    for (let attempt = 1; ; attempt++) {
      try {
        return await read();
      } catch (error) {
        if (signal?.aborted) throw cancelled();
        if (!isFailure(error, 'busy', 'connection_lost')) throw error;
        const heldMs = this.#hold.until - Date.now();
        const patient = this.#onWait !== undefined && (heldMs > 0 || error.status === 429);
        if (patient ? attempt >= PATIENT_ATTEMPTS : attempt >= ATTEMPTS || heldMs > MAX_WAIT_MS) throw error;
        // The next attempt waits for Retry-After in `awaitTurn`.
        if (heldMs > 0) continue;
        const backOffMs = FIRST_RETRY_MS * 2 ** (attempt - 1);
        if (patient) this.hold(429, backOffMs);
        else await pause(backOffMs, signal);
      }
    }
  }
}

/** The header holds seconds or a date. */
export function parseRetryAfter(header = ''): number | undefined {
  const value = header.trim();
  const waitMs = /^\d{1,9}$/.test(value) ? Number(value) * 1000 : Date.parse(value) - Date.now();
  return waitMs > 0 ? waitMs : undefined;
}

function pause(ms: number, signal: AbortSignal | undefined): Promise<void> {
  return sleep(ms, undefined, { signal }).catch(() => Promise.reject(cancelled()));
}
