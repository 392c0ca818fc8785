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

/** The median of each measurement. They take turns, so that a busy moment does not fall on one alone. */
export async function medians(rounds: number, ...measurements: (() => Promise<number>)[]): Promise<number[]> {
  const samples = measurements.map((): number[] => []);
  for (let round = 0; round < rounds; round++) {
    for (const [index, measure] of measurements.entries()) samples[index]?.push(await measure());
  }
  return samples.map(median);
}

export function cpuMs(pid: number | null | undefined): number {
  const [user, system] =
    readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1]?.split(' ').slice(11, 13) ?? [];
  return (Number(user) + Number(system)) * TICK_MS;
}

export function peakMegabytes(pid: number | null | undefined): number {
  const kibibytes = /VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1];
  return (Number(kibibytes) * 1024) / 1e6;
}

export function shownMs(milliseconds: number): string {
  if (milliseconds >= 1000) return `${(milliseconds / 1000).toFixed(2)} s`;
  return `${milliseconds.toFixed(milliseconds < 20 ? 1 : 0)} ms`;
}

export function printHeading(): void {
  console.log(
    '| Measure | Ours | Compared with | Result | Target | Met |\n| --- | --- | --- | --- | --- | --- |',
  );
}

export interface Finding {
  measure: string;
  ours: string;
  against?: string;
  value: number;
  atMost: number;
  unit: string;
}

export function print({ measure, ours, against = '', value, atMost, unit }: Finding): void {
  const result = `${Number(value.toPrecision(3))}${unit}`;
  console.log(
    `| ${measure} | ${ours} | ${against} | ${result} | ${atMost}${unit} | ${value <= atMost ? 'yes' : 'NO'} |`,
  );
}

export function printRatio(
  measure: string,
  ours: number,
  other: [name: string, ms: number],
  atMost: number,
): void {
  const [name, ms] = other;
  print({
    measure,
    ours: shownMs(ours),
    against: `${name} ${shownMs(ms)}`,
    value: ours / ms,
    atMost,
    unit: '×',
  });
}

/** For a figure that is held against its target alone. */
export function printAmount(measure: string, value: number, atMost: number, unit: string): void {
  print({ measure, ours: `${Number(value.toPrecision(3))}${unit}`, value, atMost, unit });
}

/** For a figure that has no target. */
export function printTime(measure: string, ms: number): void {
  console.log(`| ${measure} | ${shownMs(ms)} | | | | |`);
}

export function cards(count: number): string {
  return `${count.toLocaleString('en-US')} cards`;
}
