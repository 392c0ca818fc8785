import { setTimeout as sleep } from 'node:timers/promises';
import { traceException } from '../../messages/diagnostics.ts';

/**
 * Takes the steps one at a time, from `delayMs` on, and lets requests and replies go between them. A step that
 * gives a promise ends with it. It keeps no process alive. Gives a function that stops it.
 */
export function runInSteps(steps: Iterator<unknown>, delayMs: number): () => void {
  let stopped = false;
  const run = async (): Promise<void> => {
    for (let ms = delayMs; ; ms = 0) {
      await sleep(ms, undefined, { ref: false });
      const step = stopped ? undefined : steps.next();
      if (!step || step.done) return;
      await step.value;
    }
  };
  run().catch(traceException);
  return () => void (stopped = true);
}
