/** @module-tag slow */
import { describe, expect, onTestFinished, test } from 'vitest';
import { bookWith, crowd } from '../../faults/rig.ts';
import { startLink } from '../../servers/link.ts';
import { openServer, openSession } from '../../support/account.ts';
import { startClock } from '../../support/clock.ts';
import { loginOf, type Variables } from '../../support/program.ts';
import { newStateDir } from '../../tools/undo/rig.ts';

describe.each([
  [1, undefined],
  [6, undefined],
  [1, 'nextcloud'],
  [6, 'baikal'],
] as const)('with %i books, imitating %s', (count, imitate) => {
  async function start(size: number) {
    const books = Array.from({ length: count }, (_, index) => bookWith(crowd(size), `book${index}`));
    const server = await openServer(books, { imitate });
    const link = await startLink(server.origin);
    onTestFinished(() => link.stop());
    return async (variables: Variables = {}) => {
      const login = loginOf({ ...server, url: link.url });
      const clock = await startClock();
      const session = await openSession({ ...login, ...clock.variables, ...variables });
      const search = async (maxTrips: number) => {
        const counted = await link.count(() => session.call('search_contacts', { query: 'N000007' }));
        expect(counted.result.total).toBe(count);
        expect(counted.trips, JSON.stringify(counted.log)).toBeLessThanOrEqual(maxTrips);
        return counted;
      };
      return { session, search, clock };
    };
  }

  test('the first search takes seven trips at most, and the next one, also after minutes of silence', async () => {
    const { search, clock } = await (await start(30))();
    await search(7);
    await search(1);
    await clock.skip(300);
    await search(1);
  });

  test('with the state folder, a new process takes two trips and under 50 KB', async () => {
    const open = await start(400);
    const { variables } = newStateDir();
    const { session } = await open(variables);
    await session.call('list_contacts');
    await session.close();
    const { bytes } = await (await open(variables)).search(2);
    expect(bytes).toBeLessThan(50_000);
  });
});
