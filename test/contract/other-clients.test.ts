import { execFile } from 'node:child_process';
import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { available } from '../servers/installed.ts';
import { DATA_PHOTO, RICH } from './cards.ts';
import { onEachServer, type Rig } from './rig.ts';

/** Sets both programs up in `folder`, and gives a function that runs one of them there. */
async function configure(folder: string, { home, running }: Rig) {
  const cards = join(folder, 'cards');
  await mkdir(cards);
  const configs = {
    vdirsyncer: `[general]
status_path = "${join(folder, 'status')}"
[pair contacts]
a = "local"
b = "remote"
collections = null
[storage local]
type = "filesystem"
path = "${cards}"
fileext = ".vcf"
[storage remote]
type = "carddav"
url = "${home.url}"
username = "${running.username}"
password = "${running.password}"
read_only = true
`,
    // khard shows a property that it has no field for only when it is named here.
    khard: `[addressbooks]\n[[home]]\npath = ${cards}
[vcard]
private_objects = MaidenName, Phonetic-First-Name, Phonetic-Last-Name, SocialProfile, ABDate
`,
  };
  for (const [program, config] of Object.entries(configs)) await writeFile(join(folder, program), config);
  const env = { PATH: '/usr/bin:/bin', HOME: folder, LANG: 'C.UTF-8' };
  return async (program: keyof typeof configs, ...args: string[]) =>
    (await promisify(execFile)(program, ['-c', join(folder, program), ...args], { env })).stdout;
}

onEachServer('other clients', (rig) => {
  test.runIf(available('vdirsyncer') && available('khard'))(
    'vdirsyncer syncs and khard shows the cards that we create and edit',
    async ({ onTestFinished }) => {
      const { session, fill, idOf } = rig();
      const folder = await mkdtemp(join(tmpdir(), 'carddav-mcp-clients-'));
      onTestFinished(() => rm(folder, { recursive: true }));
      const run = await configure(folder, rig());

      await fill({ 'rich.vcf': RICH });
      await session.call('create_contact', { address_book: 'home', raw_vcard: DATA_PHOTO });
      await session.call('create_contact', {
        address_book: 'home',
        given_name: 'Zoë',
        family_name: 'Okonkwo',
        title: 'VP, Sales',
        birthday: '1990-04-15',
        emails: [{ value: 'zoe@example.org', label: 'Choir' }],
        phones: [{ value: '+44 7700 900111', types: ['cell'] }],
        addresses: [{ street: '7 Cog Lane', locality: 'Fenwick' }],
        maiden_name: 'Ängström',
        phonetic_given_name: 'Zo-ee',
        phonetic_family_name: 'O-kon-kwo',
        social_profiles: [{ value: 'https://social.example/zoe77', label: 'Mastodon' }],
        dates: [{ label: 'Graduation', year: 2014, month: 8, day: 20 }],
      });
      await session.call('create_contact', {
        address_book: 'home',
        formatted_name: 'Dr. Ludwig van Beethoven Jr.',
      });
      const edit = { title: 'Captain', add: { phones: [{ value: '+44 7700 900222', label: 'Boat' }] } };
      await session.call('update_contact', { id: await idOf('Henrike Saltmarsh'), ...edit });
      await run('vdirsyncer', 'discover');
      await run('vdirsyncer', 'sync');

      for (const [query, ...texts] of [
        ['Okonkwo', 'Zoë Okonkwo', 'VP, Sales', 'Choir: zoe@example.org', '+44 7700 900111', '7 Cog Lane'],
        [
          'Okonkwo',
          'Ängström',
          'Zo-ee',
          'O-kon-kwo',
          'https://social.example/zoe77',
          'Graduation: 2014-08-20',
        ],
        ['Beethoven', 'Name: Dr. Ludwig van Beethoven Jr.'],
        ['Saltmarsh', 'Captain', 'Boat: +44 7700 900222', '+44 7700 900137', 'Choir business'],
        ['Ellerbeck', 'Kofi Ellerbeck'],
      ] as const) {
        const shown = await run('khard', 'show', query);
        for (const text of texts) expect(shown).toContain(text);
      }
    },
    180_000,
  );
});
