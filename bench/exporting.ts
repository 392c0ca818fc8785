import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { loginOf, PROGRAM } from '../test/support/program.ts';
import { cards, peakMegabytes, print, shownMs } from './measure.ts';
import type { Filled } from './searching.ts';

async function exportRun({ server, book, size }: Filled): Promise<{ shown: string; peak: number }> {
  const start = performance.now();
  const child = spawn(process.execPath, [PROGRAM, 'export', book.segment], { env: loginOf(server) });
  const exited = once(child, 'exit');
  let [written, peak] = [0, 0];
  for await (const line of createInterface({ input: child.stdout })) {
    // The last reading comes while the process still has cards to write.
    if (line === 'END:VCARD' && ++written % 500 === 250) peak = peakMegabytes(child.pid);
  }
  assert.deepEqual([(await exited)[0], written], [0, size]);
  return { shown: `${peak.toFixed(0)} MB in ${shownMs(performance.now() - start)}`, peak };
}

export async function benchExport(small: Filled, large: Filled, name: string): Promise<void> {
  const [before, after] = [await exportRun(small), await exportRun(large)];
  print({
    measure: `Peak memory of \`export\`, ${name}, ${cards(large.size)}`,
    ours: after.shown,
    against: `${cards(small.size)} ${before.shown}`,
    value: after.peak / before.peak,
    atMost: 1.25,
    unit: '×',
  });
}
