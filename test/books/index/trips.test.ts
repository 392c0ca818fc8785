import { describe, expect, onTestFinished, test } from 'vitest';
import { bookWith, crowd } from '../../faults/rig.ts';
import { clockWithJumps, jump } from '../../mcp/clock.ts';
import { startLink } from '../../servers/link.ts';
import { startMemoryServer } from '../../servers/memory.ts';
import { connect } from '../../support/client.ts';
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
    const server = await startMemoryServer(books, { imitate });
    onTestFinished(() => server.stop());
    const link = await startLink(server.origin);
    onTestFinished(() => link.stop());
    return async (variables: Variables = {}) => {
      const login = loginOf({ ...server, url: link.url });
      const session = await connect({ ...login, ...variables }, { nodeArgs: clockWithJumps(300) });
      onTestFinished(() => session.close());
      const search = async (maxTrips: number) => {
        const counted = await link.count(() => session.call('search_contacts', { query: 'N000007' }));
        expect(counted.result.total).toBe(count);
        expect(counted.trips, JSON.stringify(counted.log)).toBeLessThanOrEqual(maxTrips);
        return counted;
      };
      return { session, search };
    };
  }

  test('the first search takes five trips, and the next one, also after minutes of silence', async () => {
    const { session, search } = await (await start(30))();
    await search(5);
    await search(1);
    await jump(session);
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
