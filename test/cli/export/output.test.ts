import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { lstat, readdir, readFile, stat, symlink, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { reply } from '../../../src/demo/server/replies.ts';
import { latch } from '../../faults/rig.ts';
import { bookOf, openServer, vcard } from '../../support/account.ts';
import { tempFolder } from '../../support/folder.ts';
import { loginOf, PROGRAM, runProgram } from '../../support/program.ts';

const [ADA, BOB] = [vcard('Ada L'), vcard('Bob M')];
const OLD = 'the last good backup';

async function withOldBackup() {
  const server = await openServer([bookOf('home', { a: ADA }), bookOf('work', { b: BOB })]);
  const folder = tempFolder();
  const file = join(folder, 'contacts.vcf');
  await writeFile(file, OLD, { mode: 0o644 });
  const files = async () => {
    const read = async (name: string) => [name, await readFile(join(folder, name), 'utf8')];
    return Object.fromEntries(await Promise.all((await readdir(folder)).map(read)));
  };
  const run = (path = file) => runProgram(['export', '--output', path], loginOf(server));
  return { server, folder, file, files, run };
}

it('replaces the file with a private one, and prints nothing', async () => {
  const { file, files, run } = await withOldBackup();
  expect(await run()).toMatchObject({ status: 0, stdout: '', stderr: '' });
  expect(await files()).toEqual({ 'contacts.vcf': ADA + BOB });
  expect((await stat(file)).mode & 0o777).toBe(0o600);
});

it.each([
  ['lacks cards', 500, { 'contacts.vcf.incomplete': ADA }],
  ['stops', 401, {}],
])('keeps the old backup when the export %s', async (_, status, beside) => {
  const { server, files, run } = await withOldBackup();
  server.intercept(({ path }) => (path.includes('/work/') ? reply(status) : undefined));
  expect(await run()).toMatchObject({ status: 1, stderr: expect.stringContaining('left as it was') });
  expect(await files()).toEqual({ 'contacts.vcf': OLD, ...beside });
});

it('leaves nothing behind when it is interrupted', async () => {
  const { server, file, files } = await withOldBackup();
  const { release, released } = latch();
  server.intercept(({ path }) => (path.includes('/work/') ? (release(), 'handled') : undefined));
  const child = spawn(process.execPath, [PROGRAM, 'export', '--output', file], { env: loginOf(server) });
  await released;
  expect(Object.keys(await files())).toHaveLength(2);
  child.kill('SIGINT');
  expect(await once(child, 'close')).toEqual([null, 'SIGINT']);
  expect(await files()).toEqual({ 'contacts.vcf': OLD });
});

it('writes through a link', async () => {
  const { folder, file, run } = await withOldBackup();
  const link = join(folder, 'latest.vcf');
  await symlink(file, link);
  await run(link);
  expect([(await lstat(link)).isSymbolicLink(), await readFile(file, 'utf8')]).toEqual([true, ADA + BOB]);
});

it.each([
  ['missing/contacts.vcf', 'its folder does not exist'],
  ['.', 'it is a folder'],
])('names the cause when %s cannot be written', async (name, cause) => {
  const { folder, run } = await withOldBackup();
  expect(await run(join(folder, name))).toMatchObject({ status: 1, stderr: expect.stringContaining(cause) });
});
