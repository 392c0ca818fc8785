// Tells a program that waits from one that is merely slow, which a clock cannot do on a busy machine.
import { readdirSync, readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';

const SAMPLE_MS = 4;
const IDLE_SAMPLES = process.platform === 'linux' ? 5 : 25;

/**
 * Resolves once `activity` has stood still for several samples, in which every child process was asleep.
 * Only Linux shows the latter, so elsewhere the wait is longer instead.
 */
export async function untilIdle(activity: () => number): Promise<void> {
  const children = process.platform === 'linux' ? childProcesses() : [];
  for (let idle = 0; idle < IDLE_SAMPLES;) {
    const before = activity();
    await sleep(SAMPLE_MS);
    idle = activity() === before && !children.some(isWorking) ? idle + 1 : 0;
  }
}

function childProcesses(): string[] {
  return readdirSync('/proc').filter(
    (name) => /^\d+$/.test(name) && statusOf(`/proc/${name}`).parent === process.pid,
  );
}

/** R is running or waiting for a core, and D is waiting for the disk. */
function isWorking(pid: string): boolean {
  const threads = unlessEnded(() => readdirSync(`/proc/${pid}/task`)) ?? [];
  return threads.some((thread) => /[RD]/.test(statusOf(`/proc/${pid}/task/${thread}`).state));
}

function statusOf(folder: string): { state: string; parent: number } {
  const stat = unlessEnded(() => readFileSync(`${folder}/stat`, 'latin1')) ?? '';
  const [state = '', parent] = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
  return { state, parent: Number(parent) };
}

function unlessEnded<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}
