// On Radicale a first load asks for the costly ctag after the cards, where the book's date can vouch for it.
import { readdirSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, describe, expect, onTestFinished, test } from 'vitest';
import { reply } from '../../src/demo/server/replies.ts';
import { kindOf } from '../faults/rig.ts';
import { available } from '../servers/installed.ts';
import { startLink } from '../servers/link.ts';
import { startRecorder } from '../servers/recorder.ts';
import { SERVERS } from '../servers/table.ts';
import { vcard } from '../support/account.ts';
import type { Variables } from '../support/program.ts';
import { newStateDir } from '../tools/undo/rig.ts';
import { namesOf, useServer } from './rig.ts';

const HOUR_MS = 3_600_000;
const ONLY_HOME = { CARDDAV_ADDRESSBOOKS: '/alice/home/' };

// One server after another, since a count waits until this file's programs are idle.
for (const server of SERVERS.filter(({ name }) => name.startsWith('radicale'))) {
  describe.runIf(available(server.name))(server.name, () => {
    const rig = useServer(server);
    beforeEach(() => rig().fill({ 'ada.vcf': vcard('Ada Lovelace'), 'grace.vcf': vcard('Grace Hopper') }));

    function dateBooks(fromNowMs: number) {
      const date = new Date(Date.now() + fromNowMs);
      for (const { path } of [rig().home, rig().away]) {
        const folder = join(rig().running.dataDir, 'collections/collection-root', path);
        for (const name of ['.', ...readdirSync(folder)]) utimesSync(join(folder, name), date, date);
      }
    }

    async function openRecorded(path: string, before?: Parameters<typeof startRecorder>[1]) {
      const recorder = await startRecorder(rig().running.origin, before);
      onTestFinished(() => recorder.stop());
      const session = await rig().open({ ...ONLY_HOME, CARDDAV_URL: recorder.origin + path });
      return {
        names: async () => namesOf((await session.call('list_contacts')).contacts),
        /** Since the last time. */
        sent: () => recorder.requests.splice(0),
      };
    }

    test.for([
      ['the root', '/', 3],
      ['the principal', '/alice/', 2],
      ['the book', '/alice/home/', 1],
    ] as const)('from %s, a quiet book is asked for its ctag after its cards', async ([, path, steps]) => {
      dateBooks(-HOUR_MS);
      const { names, sent } = await openRecorded(path);
      expect(await names()).toEqual(['Ada Lovelace', 'Grace Hopper']);
      const first = sent();
      expect(first.map(kindOf)).toEqual([...Array(steps).fill('discovery'), 'query', 'ctag']);
      expect(first.filter(({ body }) => body.includes('getctag'))).toHaveLength(1);

      expect(await names()).toEqual(['Ada Lovelace', 'Grace Hopper']);
      expect(sent().map(kindOf)).toEqual(['token']);
    });

    test.for([
      [
        'adds',
        () => rig().home.put('zoe.vcf', vcard('Zoe Quinn')),
        ['Ada Lovelace', 'Grace Hopper', 'Zoe Quinn'],
      ],
      [
        'edits',
        () => rig().home.put('ada.vcf', vcard('Ada Lovelace').replace('FN:Ada Lovelace', 'FN:Ada King')),
        ['Ada King', 'Grace Hopper'],
      ],
      ['deletes', () => rig().home.delete('ada.vcf'), ['Grace Hopper']],
    ] as const)('what another client %s between the cards and the ctag shows', async ([, change, after]) => {
      dateBooks(-HOUR_MS);
      let changes = 0;
      const { names } = await openRecorded('/', async (request) => {
        if (kindOf(request) === 'ctag' && changes++ === 0) await change();
        return undefined;
      });
      expect(await names()).toEqual(after);
      expect(await names()).toEqual(after);
    });

    test('a book whose date may not show the next change is asked for its ctag first', async () => {
      dateBooks(HOUR_MS);
      const { names, sent } = await openRecorded('/');
      await names();
      expect(sent().slice(3).map(kindOf)).toEqual(['ctag', 'query']);
    });

    test('a failed request for the ctag fails the call, and the next one misses nothing', async () => {
      dateBooks(-HOUR_MS);
      let failures = 0;
      const { names } = await openRecorded('/', async (request) =>
        kindOf(request) === 'ctag' && failures++ === 0 ? reply(500) : undefined,
      );
      await expect(names()).rejects.toThrow(/500/);
      await rig().home.delete('ada.vcf');
      expect(await names()).toEqual(['Grace Hopper']);
    });

    test('a principal that refuses to be listed once is asked for its home', async () => {
      let listings = 0;
      const { names, sent } = await openRecorded('/', async ({ headers }) =>
        headers.depth === '1' && listings++ === 0 ? reply(403) : undefined,
      );
      expect(await names()).toEqual(['Ada Lovelace', 'Grace Hopper']);
      const asked = sent().filter(({ path }) => path === '/alice/');
      expect(asked.map(({ headers }) => headers.depth)).toEqual(['1', '0', '1']);
    });

    test.for([
      ['quiet', -HOUR_MS],
      ['just changed', 0],
    ] as const)('with %s books a first search takes 5 trips, and 2 with the state folder', async ([, ms]) => {
      const link = await startLink(rig().running.origin);
      onTestFinished(() => link.stop());
      const { variables } = newStateDir();
      const tripsOf = async (given: Variables) => {
        const session = await rig().open({ ...given, CARDDAV_URL: link.origin });
        const { result, trips } = await link.count(() => session.call('search_contacts', { query: 'ada' }));
        expect(result.total).toBe(1);
        await session.close();
        return trips;
      };
      await rig().away.put('alan.vcf', vcard('Alan Turing'));
      dateBooks(ms);
      expect([await tripsOf(variables), await tripsOf(variables)]).toEqual([5, 2]);
    });
  });
}
