const STRETCH_MS = 50;
const MAX_BUSY_SHARE = 0.1;

/** Runs `work` once the process has spent a stretch only waiting, as for a server that builds a long reply. */
export function whenIdle(work: () => void): void {
  const start = performance.eventLoopUtilization();
  setTimeout(() => {
    if (performance.eventLoopUtilization(start).utilization < MAX_BUSY_SHARE) work();
    else whenIdle(work);
  }, STRETCH_MS).unref();
}
