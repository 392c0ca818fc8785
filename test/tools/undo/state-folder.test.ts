import { execFileSync } from 'node:child_process';
import { readFileSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { startClock } from '../../support/clock.ts';
import { vcard } from '../../support/account.ts';
import { meanwhile, on, status } from '../writes/rig.ts';
import { ADA, idIn, newStateDir, snapshot, startAccount } from './rig.ts';

const OWN = { own_writes: true };
const DAY_SECONDS = 24 * 60 * 60;

test.for([
  ['update_contact', { title: 'Analyst' }],
  ['delete_contact', {}],
  ['move_contact', { destination: 'away' }],
] as const)('%s has the old card in a private .vcf file before it sends the write', async ([tool, extra]) => {
  const { server, ada, open } = await startAccount();
  const state = newStateDir();
  const seen: string[][] = [];
  server.intercept(
    meanwhile(({ method }) => {
      if (/PUT|DELETE/.test(method)) seen.push(state.files('.vcf').map((file) => readFileSync(file, 'utf8')));
    }),
  );
  await (await open(state.variables)).call(tool, { ...ada, ...extra });
  expect(seen[0]).toEqual([ADA]);
  const files = state.files();
  expect(files.map((file) => statSync(file).mode & 0o777)).toEqual([0o600, 0o600]);
  expect(statSync(dirname(files[0] ?? '')).mode & 0o777).toBe(0o700);
  expect(files.map((file) => readFileSync(file, 'utf8')).join()).not.toContain(server.password);
});

test('a refused write leaves no file', async () => {
  const { server, ada, open } = await startAccount();
  const state = newStateDir();
  server.intercept(on('PUT', status(403)));
  await (await open(state.variables)).fail('update_contact', { id: ada.id, title: 'Analyst' });
  expect(state.files()).toEqual([]);
});

// A limit on the size of files acts like a full disk: a write stops short, and the next one fails.
test.runIf(process.platform === 'linux')('a full disk refuses the write', async () => {
  const { ada, home, open, writes } = await startAccount();
  const state = newStateDir();
  const { pid, call, fail } = await open(state.variables, { ownProcess: true });
  const leaveRoom = (bytes: number | 'unlimited') =>
    execFileSync('prlimit', [`--pid=${pid()}`, `--fsize=${bytes}:`]);

  leaveRoom(ADA.length - 1);
  expect(await fail('delete_contact', ada)).toMatch(/CARDDAV_STATE_DIR.*disk is full.*Nothing was written/);
  expect(await fail('update_contact', { id: ada.id, title: 'A' })).toMatch(/disk is full/);
  expect(await fail('move_contact', { ...ada, destination: 'away' })).toMatch(/disk is full/);
  expect([writes(), state.files()]).toEqual([[], []]);

  leaveRoom('unlimited');
  await call('create_contact', { undo: (await call('delete_contact', ada)).undo_token });
  expect(String(home.get('ada.vcf')?.bytes)).toBe(ADA);
});

test('two processes share the folder, and each undoes what the other wrote', async () => {
  const { home, open } = await startAccount();
  const { variables } = newStateDir();
  const names = Array.from({ length: 12 }, (_, index) => `Person ${index}`);
  for (const name of names) home.put(name, vcard(name));
  const before = snapshot(home);
  const [one, other] = await Promise.all([open(variables), open(variables)]);

  const deleted = await Promise.all(
    names.map((name, index) =>
      (index % 2 ? one : other).call('delete_contact', { id: idIn(home, name), expected_name: name }),
    ),
  );
  const listed = await one.call('list_changes', OWN);
  expect(listed.total).toBe(names.length);
  expect(await other.call('list_changes', OWN)).toEqual(listed);
  await Promise.all(
    deleted.map(({ undo_token: undo }, index) => (index % 2 ? other : one).call('create_contact', { undo })),
  );
  expect(snapshot(home)).toEqual(before);
});

test.for([
  ['a truncated card', '.vcf', (file: string) => truncateSync(file, 200)],
  ['a truncated record', '.json', (file: string) => truncateSync(file, 20)],
  [
    'a record in a later format',
    '.json',
    (file: string) => writeFileSync(file, readFileSync(file, 'utf8').replace('"format": 1', '"format": 2')),
  ],
] as const)('%s restores nothing, is kept, and costs no other entry', async ([, ending, damage]) => {
  const { ada, choir, home, open } = await startAccount();
  const state = newStateDir();
  const first = await open(state.variables);
  const [lost, sound] = [await first.call('delete_contact', ada), await first.call('delete_group', choir)];
  const files = state.files();
  damage(state.files(ending)[0] ?? '');

  const { call, fail } = await open(state.variables);
  expect(await fail('create_contact', { undo: lost.undo_token })).toMatch(/damaged/);
  await call('create_group', { undo: sound.undo_token });
  const { notes = [] } = await call('list_changes', OWN);
  expect(notes).toEqual(ending === '.json' ? [expect.stringMatching(/Left out 1 record/)] : []);
  expect(state.files()).toEqual(expect.arrayContaining(files));
  expect(home.names()).toEqual(['choir.vcf']);
});

test('an entry is kept for 30 days, and then only its own files are removed', async () => {
  const { ada, choir, open } = await startAccount();
  const state = newStateDir();
  const clock = await startClock();
  const session = await open({ ...state.variables, ...clock.variables });
  const { undo_token: undo } = await session.call('delete_contact', ada);
  const foreign = join(dirname(state.files()[0] ?? ''), '1999-notes.vcf');
  writeFileSync(foreign, '');
  const kept = () => state.files().filter((file) => file.includes(undo));

  await clock.skip(29.9 * DAY_SECONDS);
  await session.call('update_group', { id: choir.id, name: 'Band' });
  expect([(await session.call('list_changes', OWN)).total, kept().length]).toEqual([2, 2]);

  await clock.skip(0.2 * DAY_SECONDS);
  expect(await session.fail('create_contact', { undo })).toMatch(/kept for 30 days/);
  await session.call('update_group', { id: choir.id, name: 'Trio' });
  expect([(await session.call('list_changes', OWN)).total, kept().length]).toEqual([2, 0]);
  expect(state.files()).toContain(foreign);
});
