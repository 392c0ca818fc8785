// Loaded into the program ahead of its own code: its clock and timers run as usual, and also skip ahead when
// the test says so. See clock.ts.
import { syncBuiltinESMExports } from 'node:module';
import { connect } from 'node:net';
import { createInterface } from 'node:readline';
import promises from 'node:timers/promises';

const real = { Date, now: performance.now.bind(performance), setTimeout, clearTimeout };
const pending = new Set();
let aheadMs = 0;
let sleptMs = 0;

/** What the program and its libraries use of Node's Timeout. */
class Timer {
  #real;
  #keepsAlive = true;

  constructor(run, delayMs, repeats) {
    Object.assign(this, { run, delayMs: Math.max(1, delayMs || 0), repeats });
    this.refresh();
  }
  refresh() {
    this.due = performance.now() + this.delayMs;
    pending.add(this);
    return this.schedule();
  }
  schedule() {
    real.clearTimeout(this.#real);
    this.#real = real.setTimeout(() => this.fire(), Math.ceil(Math.max(0, this.due - performance.now())));
    return this.#keepsAlive ? this : this.unref();
  }
  fire() {
    this.close();
    if (this.repeats) this.refresh();
    this.run();
  }
  close() {
    pending.delete(this);
    real.clearTimeout(this.#real);
  }
  ref() {
    this.#keepsAlive = true;
    this.#real.ref();
    return this;
  }
  unref() {
    this.#keepsAlive = false;
    this.#real.unref();
    return this;
  }
}

/** Fires the timers one by one, each at its own time, because undici measures a stall by counting ticks. */
async function skip(ms) {
  const end = performance.now() + ms;
  const fired = new Set();
  for (;;) {
    await promises.setImmediate();
    // An interval fires once, so that skipping a month does not take a million steps.
    const due = [...pending].filter((timer) => timer.due <= end && !(timer.repeats && fired.has(timer)));
    const [next] = due.toSorted((a, b) => a.due - b.due);
    aheadMs += Math.max(0, (next?.due ?? end) - performance.now());
    if (!next) break;
    fired.add(next);
    next.fire();
  }
  for (const timer of pending) timer.schedule();
}

const wallTime = () => real.Date.now() + Math.ceil(aheadMs) + sleptMs;
performance.now = () => real.now() + aheadMs;
globalThis.Date = new Proxy(Date, {
  get: (target, key) => (key === 'now' ? wallTime : target[key]),
  construct: (target, args) => new target(...(args.length > 0 ? args : [wallTime()])),
});
globalThis.setTimeout = (run, ms, ...args) => new Timer(() => run(...args), ms, false);
globalThis.setInterval = (run, ms, ...args) => new Timer(() => run(...args), ms, true);
globalThis.clearTimeout = globalThis.clearInterval = (timer) => void timer?.close?.();
AbortSignal.timeout = (ms) => {
  const controller = new AbortController();
  setTimeout(() => controller.abort(new DOMException('Timed out', 'TimeoutError')), ms).unref();
  return controller.signal;
};
const realSleep = promises.setTimeout;
promises.setTimeout = (ms, value, options) =>
  new Promise((resolve, reject) => {
    const timer = setTimeout(() => {
      options?.signal?.removeEventListener('abort', abort);
      resolve(value);
    }, ms);
    const abort = () => {
      timer.close();
      // Node's own sleep makes the right error.
      realSleep(0, value, options).catch(reject);
    };
    if (options?.ref === false) timer.unref();
    if (options?.signal?.aborted) abort();
    else options?.signal?.addEventListener('abort', abort, { once: true });
  });
syncBuiltinESMExports();

const test = connect(Number(process.env.TEST_CLOCK_PORT), '127.0.0.1').unref();
// The commands that the program starts keep the real time.
delete process.env.NODE_OPTIONS;
delete process.env.TEST_CLOCK_PORT;
createInterface(test).on('line', (line) => {
  const [how, ms] = line.split(' ');
  test.ref();
  if (how === 'sleep') sleptMs += Number(ms);
  void skip(how === 'sleep' ? 0 : Number(ms)).then(() => test.unref().write('done'));
});
