// How many round trips each kind of call takes on Radicale, and so how long it takes at a distance.
import assert from 'node:assert/strict';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { startLink } from '../test/servers/link.ts';
import type { RealBook } from '../test/servers/real-book.ts';
import { loginOf, runProgram, type Variables } from '../test/support/program.ts';
import { inNewProcess, sampleCard, search, withRealBook } from './books.ts';
import { counted, duration, print } from './measure.ts';

const ROUND_TRIP_MS = 60;

type Step = <T>(name: string, mostTrips: number, action: () => Promise<T>) => Promise<T>;

/** Makes every kind of call as a `step`, and leaves the books as it found them. */
async function everyCall(login: Variables, book: RealBook, size: number, step: Step): Promise<void> {
  const variables = { ...login, CARDDAV_STATE_DIR: mkdtempSync(join(tmpdir(), 'carddav-mcp-bench-')) };
  await inNewProcess(variables, async (session) => {
    await step('First search', 7, () => search(session, size));
    await step('Repeated search', 1, () => search(session, size));
    await book.put('new.vcf', sampleCard(1_000_001));
    await step("Search after another client's write", 3, () => search(session, size));
    await book.delete('new.vcf');
    await search(session, size);

    const call = (name: string, mostTrips: number, args: Record<string, unknown>) =>
      step(`\`${name}\``, mostTrips, () => session.call(name, args));
    const { id } = (await call('create_contact', 3, { address_book: 'people', given_name: 'Zed' })).contact;
    await call('get_contact', 1, { id });
    await call('update_contact', 4, { id, title: 'Pilot' });
    const moved = await call('move_contact', 8, { id, expected_name: 'Zed', destination: 'other' });
    await call('delete_contact', 4, { id: moved.contact.id, expected_name: 'Zed' });
    await search(session, size);
  });
  await inNewProcess(variables, (session) =>
    step('First search with the state folder', 3, () => search(session, size)),
  );
  rmSync(variables.CARDDAV_STATE_DIR, { recursive: true });
  await step('`export`', 99, async () =>
    assert.equal((await runProgram(['export', 'people'], login)).status, 0),
  );
}

export function benchTrips(size: number): Promise<void> {
  return withRealBook('radicale', size, async (server, book) => {
    await server.createBook('other');
    const link = await startLink(server.url, { roundTripMs: ROUND_TRIP_MS });
    const login = loginOf({ ...server, url: link.url });

    // Counting holds the replies back, so the times come from a pass of their own.
    const times = new Map<string, number>();
    await everyCall(login, book, size, async (name, _, action) => {
      const start = performance.now();
      return action().finally(() => times.set(name, performance.now() - start));
    });
    await everyCall(login, book, size, async (name, atMost, action) => {
      const { result, trips, bytes } = await link.count(action);
      const from = `${duration(times.get(name) ?? Number.NaN)} at ${ROUND_TRIP_MS} ms a trip, ${Math.ceil(bytes / 1000)} KB`;
      print(`${name}, Radicale, ${counted(size, 'cards')}`, { value: trips, unit: ' trips', atMost, from });
      return result;
    });
    await link.stop();
  });
}
