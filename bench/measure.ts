// Measuring a process on Linux, and printing the findings as rows of one Markdown table.
import { readFileSync } from 'node:fs';

/** Linux counts CPU time in hundredths of a second. */
const TICK_MS = 10;

export async function timeMs(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1] ?? Number.NaN;
}

export function cpuMs(pid: number): number {
  const fields = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1]?.split(' ') ?? [];
  const [user, system] = fields.slice(11, 13);
  return (Number(user) + Number(system)) * TICK_MS;
}

export function peakMegabytes(pid: number): number {
  const kibibytes = /VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1];
  return (Number(kibibytes) * 1024) / 1e6;
}

export function duration(ms: number): string {
  return ms >= 1000 ? `${rounded(ms / 1000)} s` : `${rounded(ms)} ms`;
}

export function counted(count: number, things: string): string {
  return `${count.toLocaleString('en-US')} ${things}`;
}

export const HEADING = '| Measure | Result | At most | Met | From |\n| --- | --- | --- | --- | --- |';

interface Finding {
  value: number;
  unit: string;
  atMost?: number;
  /** The figures behind the value. */
  from?: string;
}

export function print(measure: string, { value, unit, atMost, from = '' }: Finding): void {
  const [target, met] = atMost === undefined ? ['', ''] : [atMost + unit, value <= atMost ? 'yes' : 'NO'];
  console.log(`| ${[measure, rounded(value) + unit, target, met, from].join(' | ')} |`);
}

export function printRatio(measure: string, ms: number, againstMs: number, atMost?: number): void {
  print(measure, {
    value: ms / againstMs,
    unit: '×',
    atMost,
    from: `${duration(ms)} / ${duration(againstMs)}`,
  });
}

function rounded(value: number): number {
  return Number(value.toPrecision(3));
}
