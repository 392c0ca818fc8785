// Usage: npm run bench [-- PART ...], on Linux. Without a part, all of PARTS run.
import { cpus, totalmem } from 'node:os';
import { type RunningServer, startServer } from '../test/servers/launch.ts';
import { SERVERS } from '../test/servers/table.ts';
import { PHONE_PHOTOS } from './cards.ts';
import { benchExport } from './exporting.ts';
import { benchFilters } from './filters.ts';
import { benchBaikal, benchDistance, benchNextcloud, benchPhotos, benchPhotosOnNextcloud } from './links.ts';
import { benchLongValues } from './long-values.ts';
import { printHeading } from './measure.ts';
import { benchGrowth, benchOneChange, benchSearch, prepare } from './searching.ts';
import { printSignalRates } from './signals.ts';
import { benchStartUp } from './start-up.ts';

async function onServer(name: string, bench: (server: RunningServer) => Promise<void>): Promise<void> {
  for (const kind of SERVERS.filter((each) => each.name === name)) {
    const server = await startServer(kind);
    await bench(server).finally(() => server.stop());
  }
}

function onLoopback(kind: string, name: string): Promise<void> {
  return onServer(kind, async (server) => {
    const usual = await prepare(server, kind, 10_000);
    await benchSearch(usual, `${name}, 10,000 cards`);
    const small = await prepare(server, kind, 5000);
    await benchExport(small, usual, name);
    await benchGrowth(small, await prepare(server, kind, 50_000), name);
    await benchOneChange(usual, `${name}, 10,000 cards`);
  });
}

const PARTS: Record<string, () => Promise<void> | void> = {
  start: benchStartUp,
  values: benchLongValues,
  filters: benchFilters,
  async imitations() {
    await benchBaikal(3000);
    await benchBaikal(10_000);
    await benchNextcloud(10_000);
  },
  distance: () =>
    onServer('radicale', async (server) => benchDistance(await prepare(server, 'radicale', 3000))),
  async photos() {
    await benchPhotosOnNextcloud(2000);
    await onServer('radicale', async (server) => {
      await prepare(server, 'radicale', 2000, PHONE_PHOTOS);
      await benchPhotos(server, 'Radicale', 2000);
    });
  },
  sabre: () => onLoopback('sabre', 'sabre/dav'),
  radicale: () => onLoopback('radicale', 'Radicale'),
  signals: printSignalRates,
};

const asked = process.argv.slice(2);
const unknown = asked.find((part) => !(part in PARTS));
if (unknown) throw new Error(`No part is called ${unknown}. The parts are ${Object.keys(PARTS).join(', ')}.`);

const memory = `${(totalmem() / 2 ** 30).toFixed(0)} GiB`;
console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0]?.model}, ${memory}\n`);
printHeading();
for (const [part, run] of Object.entries(PARTS)) if (asked.length === 0 || asked.includes(part)) await run();
