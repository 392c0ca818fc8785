/**
 * Takes the steps one at a time, from `delayMs` on, and lets requests and replies go between them. It keeps no
 * process alive. Gives a function that stops it.
 */
export function runInSteps(steps: Iterator<void>, delayMs: number): () => void {
  let timer: NodeJS.Timeout;
  const wait = (ms: number): void => {
    timer = setTimeout(() => steps.next().done || wait(0), ms).unref();
  };
  wait(delayMs);
  return () => clearTimeout(timer);
}
