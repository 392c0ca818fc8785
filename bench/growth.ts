// Large books and large cards, on the in-memory server.
import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Session } from '../test/support/client.ts';
import { askBroadly, PATIENT, sampleCard, search, withCards } from './books.ts';
import { counted, cpuMs, peakMegabytes, print, printRatio, timeMs } from './measure.ts';

const SHARED_NUMBER = '+442079461234';

function listOf<T>(length: number, make: (index: number) => T): T[] {
  return Array.from({ length }, (_, index) => make(index));
}

/** Ten times the cards should cost about ten times as much. Quadratic work would cost a hundred times. */
export async function benchGrowth(size: number): Promise<void> {
  const costOf = (count: number): Promise<{ cpu: number; peak: number }> =>
    withCards(listOf(count, sampleCard), async (session) => {
      await search(session, count);
      await askBroadly(session);
      return { cpu: cpuMs(session.pid()), peak: peakMegabytes(session.pid()) };
    });
  const tenth = Math.ceil(size / 10);
  const [small, large] = [await costOf(tenth), await costOf(size)];
  const sizes = `${counted(size, 'cards')} / ${counted(tenth, 'cards')}`;
  printRatio(`CPU time to load, search and filter, ${sizes}`, large.cpu, small.cpu, 12);
  print(`Peak memory, ${sizes}`, {
    value: large.peak / small.peak,
    unit: '×',
    atMost: 10,
    from: `${large.peak.toFixed(0)} MB / ${small.peak.toFixed(0)} MB`,
  });
}

export function benchSharedNumber(size: number): Promise<void> {
  const cards = listOf(size, (index) => sampleCard(index, `TEL:${SHARED_NUMBER}`));
  // Each is written another way: the bits of its index say which digits a space follows.
  const queries = listOf(50, (index) =>
    SHARED_NUMBER.replace(/\d(?=\d)/g, (digit, at: number) =>
      (index >> (at - 1)) & 1 ? `${digit} ` : digit,
    ),
  );
  return withCards(cards, async (session) => {
    await search(session, size);
    await timeWithPings(
      session,
      `50 \`queries\` for a number that ${counted(size, 'cards')} share`,
      async () => {
        const { not_found = [] } = await session.call('search_contacts', { queries }, PATIENT);
        assert.deepEqual(not_found, []);
      },
    );
  });
}

export function benchManyPhones(count: number): Promise<void> {
  const numberAt = (index: number): string => `+49 170 ${2_000_000 + index}`;
  const card = sampleCard(0, ...listOf(count, (index) => `TEL:${numberAt(index)}`));
  const add = { phones: listOf(100, (index) => ({ value: numberAt(count + index) })) };
  return withCards([card], async (session) => {
    const id = await session.idOf('muller');
    await timeWithPings(session, `100 phones added to a card of ${counted(count, 'phones')}`, async () => {
      const { changed_fields } = await session.call('update_contact', { id, add }, PATIENT);
      assert.deepEqual(changed_fields, ['phones']);
    });
  });
}

/** Times a call that should take about a second, and how long the process leaves a `ping` unanswered meanwhile. */
async function timeWithPings(session: Session, measure: string, call: () => Promise<void>): Promise<void> {
  let [running, longestMs] = [true, 0];
  const ping = async (): Promise<void> => {
    for (; running; await sleep(10))
      longestMs = Math.max(longestMs, await timeMs(() => session.client.ping(PATIENT)));
  };
  const [ms] = await Promise.all([timeMs(call).finally(() => (running = false)), ping()]);
  print(measure, { value: ms / 1000, unit: ' s', atMost: 1.5 });
  print('Longest wait of a `ping` meanwhile', { value: longestMs / 1000, unit: ' s' });
}
