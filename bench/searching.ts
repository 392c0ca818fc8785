import assert from 'node:assert/strict';
import { fetchVCards, getBasicAuthHeaders } from 'tsdav';
import type { RunningServer } from '../test/servers/launch.ts';
import type { RealBook } from '../test/servers/real-book.ts';
import { startRecorder } from '../test/servers/recorder.ts';
import { connect, type Session } from '../test/support/client.ts';
import { loginOf, type Variables } from '../test/support/program.ts';
import { bareMs, check, download } from './bare.ts';
import { cardName, fillBook, type Photos, RARE_NAME, sampleCard } from './cards.ts';
import {
  cpuMs,
  median,
  medians,
  peakMegabytes,
  print,
  printAmount,
  printRatio,
  shownMs,
  timeMs,
} from './measure.ts';

/** Each matches every card. */
const BROAD = ['example', 'engineer', 'quay street', 'firm', 'spring fair', 'circle'];

export interface Filled {
  server: RunningServer;
  book: RealBook;
  size: number;
}

/** A filled book, after the one request in which Radicale builds its cache. */
export async function prepare(
  server: RunningServer,
  kind: string,
  size: number,
  photos?: Photos,
): Promise<Filled> {
  const filled = { server, book: await fillBook(server, kind, size, photos), size };
  await bareMs(filled.server, download(filled.book.path));
  return filled;
}

/** From the server's root, so that discovery is part of the first search. */
function open({ server, book }: Filled, url = server.url, variables?: Variables): Promise<Session> {
  return connect({ ...loginOf({ ...server, url }), CARDDAV_ADDRESSBOOKS: book.path, ...variables });
}

export function searchMs(session: Session, { size }: { size: number }): Promise<number> {
  return timeMs(async () => {
    const { total } = await session.call('search_contacts', { query: 'muller' }, { timeout: 600_000 });
    assert.equal(total, size / 1000);
  });
}

/** A first search and some more in a new process. */
async function coldRun(
  filled: Filled,
  variables?: Variables,
): Promise<{ ms: number; cpu: number; peak: number }> {
  const session = await open(filled, filled.server.url, variables);
  const before = cpuMs(session.pid);
  const ms = await searchMs(session, filled);
  const cpu = cpuMs(session.pid) - before;
  await searchMs(session, filled);
  for (const filter of [{}, { birthday_within_days: 7 }, { duplicates: true }])
    await session.call('list_contacts', filter);
  const peak = peakMegabytes(session.pid);
  await session.close();
  return { ms, cpu, peak };
}

function baselineMs({ server, book, size }: Filled): Promise<number> {
  return timeMs(async () => {
    const cards = await fetchVCards({ addressBook: { url: book.url }, headers: getBasicAuthHeaders(server) });
    assert.equal(cards.filter(({ data }) => String(data).includes(RARE_NAME)).length, size / 1000);
  });
}

export async function benchSearch(filled: Filled, label: string): Promise<void> {
  const peaks: number[] = [];
  const [first = 0, downloadMs = 0, checkMs = 0] = await medians(
    5,
    async () => {
      const { ms, peak } = await coldRun(filled);
      peaks.push(peak);
      return ms;
    },
    () => bareMs(filled.server, download(filled.book.path)),
    () => bareMs(filled.server, check(filled.book.path)),
  );
  printRatio(`First search, ${label}`, first, ['download + check', downloadMs + checkMs], 2);
  printRatio(`First search, ${label}`, first, ['tsdav', await baselineMs(filled)], 1);
  printPeak(label, Math.max(...peaks), 200);

  const session = await open(filled);
  await searchMs(session, filled);
  const [repeated = 0, recheck = 0] = await medians(
    15,
    () => searchMs(session, filled),
    () => bareMs(filled.server, check(filled.book.path)),
  );
  for (let round = 0; round < 60; round++)
    await session.call('search_contacts', { query: BROAD[round % BROAD.length] });
  printPeak(`${label}, after 60 broad searches`, peakMegabytes(session.pid), 200);
  await session.close();
  // A check that takes a good part of a download is what a search has to be held against.
  if (recheck > downloadMs / 10) printRatio(`Repeated search, ${label}`, repeated, ['check', recheck], 1.3);
  else printRatio(`Repeated search, ${label}`, repeated, ['download', downloadMs], 0.02);
}

export async function benchOneChange(filled: Filled, label: string): Promise<void> {
  const recorder = await startRecorder(filled.server.origin);
  const session = await open(filled, recorder.origin);
  await searchMs(session, filled);
  await filled.book.put(cardName(1), sampleCard(1, undefined, 'Lighthouse keeper'));
  recorder.requests.length = 0;
  const ms = await timeMs(async () => {
    assert.equal((await session.call('search_contacts', { query: 'lighthouse' })).total, 1);
  });
  const replies = recorder.requests.map(({ responseBody }) => responseBody).join('');
  const fetched = replies.split('BEGIN:VCARD').length - 1;
  print({
    measure: `Search after one change, ${label}`,
    ours: shownMs(ms),
    value: fetched,
    atMost: 1,
    unit: ' card',
  });
  await session.close();
  await recorder.stop();
}

export async function benchGrowth(small: Filled, large: Filled, name: string): Promise<void> {
  const runs = [];
  // The large book may take longer than a call otherwise waits.
  const waiting = { CARDDAV_STRUCTURED_OUTPUT: 'true' };
  for (let round = 0; round < 3; round++)
    runs.push([await coldRun(small, waiting), await coldRun(large, waiting)] as const);
  const [before, after] = [median(runs.map(([run]) => run.cpu)), median(runs.map(([, run]) => run.cpu))];
  printRatio(`Our CPU time for a first search, ${name}, 50,000 cards`, after, ['5,000 cards', before], 12);
  printPeak(`${name}, 50,000 cards`, Math.max(...runs.map(([, run]) => run.peak)), 400);
}

function printPeak(label: string, value: number, atMost: number): void {
  printAmount(`Peak memory, ${label}`, value, atMost, ' MB');
}
