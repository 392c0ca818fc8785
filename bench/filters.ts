// What a question costs once the index is loaded, on the messy book.
import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { MemoryBook } from '../src/demo/server/store.ts';
import { messyBook } from '../test/messy-book/book.ts';
import { startMemoryServer } from '../test/servers/memory.ts';
import { connect } from '../test/support/client.ts';
import { loginOf } from '../test/support/program.ts';
import { bareMs, check } from './bare.ts';
import { median, medians, peakMegabytes, print, printAmount, shownMs, timeMs } from './measure.ts';

/** With their second cards and the groups, they make 10,000 cards. */
const PEOPLE = 9431;
const PROCESSES = 3;
/** An assistant's time between two calls, in which the program reads what the filters need of each card. */
const PAUSE_MS = 3000;
const FILTERS = [
  { group: 'Choir' },
  { organization: 'Acme' },
  { place: 'Berlin' },
  { has: ['note'] },
  { missing: ['emails'] },
  { month: 11 },
  { birthday_within_days: 30, occasion: 'any' },
  { modified_since: '2024-01-01' },
  { count_by: 'organization' },
  { count_by: 'country' },
  { duplicates: true },
];

export async function benchFilters(): Promise<void> {
  const book = new MemoryBook('messy');
  for (const [name, card] of Object.entries(messyBook({ people: PEOPLE }).cards)) book.put(name, card);
  const server = await startMemoryServer([book]);
  const samples = FILTERS.map((filter) => ({ filter, first: Array<number>(), again: Array<number>() }));
  let peak = 0;
  for (let round = 0; round < PROCESSES; round++) {
    const session = await connect(loginOf(server));
    await session.call('list_contacts');
    await sleep(PAUSE_MS);
    for (const { filter, first, again } of samples) {
      const ask = (): Promise<number> =>
        timeMs(async () =>
          assert.ok((await session.call('list_contacts', filter)).total > 0, JSON.stringify(filter)),
        );
      const firstMs = await ask();
      const [againMs = 0, checkMs = 0] = await medians(5, ask, () =>
        bareMs(server, check(server.bookPath(book))),
      );
      first.push(firstMs - checkMs);
      again.push(againMs - checkMs);
    }
    peak = Math.max(peak, peakMegabytes(session.pid));
    await session.close();
  }
  const hurried = await connect(loginOf(server));
  await hurried.call('list_contacts');
  const hurriedMs = await timeMs(() => hurried.call('list_contacts', FILTERS[0]));
  await hurried.close();
  await server.stop();

  for (const { filter, first, again } of samples) {
    print({
      measure: `Filter \`${JSON.stringify(filter)}\`, beyond the check`,
      ours: `${shownMs(median(again))}, and ${shownMs(median(first))} the first time`,
      value: median(again),
      atMost: 50,
      unit: ' ms',
    });
  }
  printAmount('The first filter, with no pause after the load', hurriedMs, 50, ' ms');
  printAmount('Peak memory after all filters', peak, 200, ' MB');
}
