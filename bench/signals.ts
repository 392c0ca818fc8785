import { score } from '../test/untrusted/signals/labelled.ts';

function rate(count: number, total: number): string {
  return `${count} of ${total} (${((100 * count) / total).toFixed(1)}%)`;
}

export function printSignalRates(): void {
  console.log(
    '\n| Part | Attacks with any signal | With their own signal | False alarms |\n| --- | --- | --- | --- |',
  );
  for (const part of ['held-out', 'tuning'] as const) {
    const { attacks, anySignal, rightShape, ordinary, falseAlarms } = score(part);
    const rates = [rate(anySignal, attacks), rate(rightShape, attacks), rate(falseAlarms, ordinary)];
    console.log(`| ${part} | ${rates.join(' | ')} |`);
  }
}
