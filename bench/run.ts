// Usage: npm run bench [-- PART ...], on Linux. Parts: start, values, sabre, radicale, signals. Default: all.
import { cpus, totalmem } from 'node:os';
import { startServer } from '../test/servers/launch.ts';
import { SERVERS } from '../test/servers/table.ts';
import { benchExport } from './exporting.ts';
import { benchLongValues } from './long-values.ts';
import { printHeading } from './measure.ts';
import { benchGrowth, benchOneChange, benchSearch, prepare } from './searching.ts';
import { printSignalRates } from './signals.ts';
import { benchStartUp } from './start-up.ts';

const parts = process.argv.slice(2);
const wanted = (part: string): boolean => parts.length === 0 || parts.includes(part);

const memory = `${(totalmem() / 2 ** 30).toFixed(0)} GiB`;
console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0]?.model}, ${memory}\n`);
printHeading();
if (wanted('start')) await benchStartUp();
if (wanted('values')) await benchLongValues();

for (const kind of SERVERS.filter(({ name }) => ['sabre', 'radicale'].includes(name) && wanted(name))) {
  const server = await startServer(kind);
  const name = kind.name === 'sabre' ? 'sabre/dav' : 'Radicale';
  try {
    const usual = await prepare(server, kind.name, 10_000);
    await benchSearch(usual, `${name}, 10,000 cards`);
    const small = await prepare(server, kind.name, 5000);
    await benchExport(small, usual, name);
    await benchGrowth(small, await prepare(server, kind.name, 50_000), name);
    await benchOneChange(usual, `${name}, 10,000 cards`);
  } finally {
    await server.stop();
  }
}
if (wanted('signals')) printSignalRates();
