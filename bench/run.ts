// Usage, on Linux: npm run bench [-- [--scale 0.05] PART ...]
// Without a part, all of them run. A scale shrinks the books, to try the benchmark itself. CARDDAV_MCP_PROGRAM
// names another build to measure.
import { cpus, totalmem } from 'node:os';
import { parseArgs } from 'node:util';
import { benchGrowth, benchManyPhones, benchSharedNumber } from './growth.ts';
import { HEADING } from './measure.ts';
import { benchSearch } from './searching.ts';
import { benchSignals } from './signals.ts';
import { benchStartUp } from './start-up.ts';
import { benchTrips } from './trips.ts';

const { values, positionals: asked } = parseArgs({
  options: { scale: { type: 'string', default: '1' } },
  allowPositionals: true,
});
const scaled = (size: number): number => Math.ceil(size * Number(values.scale));

const PARTS: Record<string, () => Promise<void>> = {
  start: benchStartUp,
  radicale: () => benchSearch('radicale', scaled(10_000)),
  sabre: () => benchSearch('sabre', scaled(10_000)),
  trips: () => benchTrips(scaled(1000)),
  growth: () => benchGrowth(scaled(100_000)),
  queries: () => benchSharedNumber(scaled(20_000)),
  phones: () => benchManyPhones(scaled(5000)),
  signals: benchSignals,
};

const unknown = asked.find((part) => !(part in PARTS));
if (unknown) throw new Error(`No part is called ${unknown}. The parts are ${Object.keys(PARTS).join(', ')}.`);

const memory = `${(totalmem() / 2 ** 30).toFixed(0)} GiB`;
console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0]?.model}, ${memory}\n\n${HEADING}`);
for (const [part, run] of Object.entries(PARTS)) if (asked.length === 0 || asked.includes(part)) await run();
