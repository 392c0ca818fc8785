/** @module-tag slow */
// doctor, export and history after setup, in a terminal that has none of the variables.
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { promisify } from 'node:util';
import { expect, it, onTestFinished } from 'vitest';
import { bookOf, openServer, vcard } from '../support/account.ts';
import { loginOf, PROGRAM, runProgram, type Variables } from '../support/program.ts';
import { startReviewer } from '../support/review.ts';
import { callThrough, FILES, type Home, HOSTS, prepare, valueIn } from './setup/home.ts';

const ADA = vcard('Ada Lovelace');
const GRACE = vcard('Grace Hopper');

const run = (home: Home, args: string[], variables: Variables = {}) =>
  runProgram(args, { HOME: home.path, ...variables });

async function startWorkAccount() {
  const server = await openServer([
    bookOf('staff', { a: GRACE }),
    bookOf('board', { a: vcard('Alan Turing') }),
  ]);
  return server;
}

it('export finds the entry of each host, and says which it uses', async () => {
  const { home, setup } = await prepare();
  await setup(HOSTS.join());
  for (const host of HOSTS) {
    const { status, stdout, stderr } = await run(home, ['export', '--host', host]);
    expect({ status, stdout }).toEqual({ status: 0, stdout: ADA });
    expect(stderr).toContain(home.at(FILES[host][0]));
  }
  expect(await run(home, ['doctor'])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('✓ Sign-in'),
  });
});

it("the entry's restrictions apply, and no variable of the terminal lifts them or signs in", async () => {
  const { home, setup } = await prepare();
  const work = await startWorkAccount();
  await setup('codex', { ...loginOf(work), CARDDAV_ADDRESSBOOKS: 'staff', CARDDAV_READ_ONLY: 'true' });
  const terminal = {
    CARDDAV_ADDRESSBOOKS: 'staff,board',
    CARDDAV_READ_ONLY: 'false',
    CARDDAV_TOKEN: 'other',
  };
  const { stdout, stderr } = await run(home, ['export'], terminal);
  expect(stdout).toBe(GRACE);
  expect(stderr).toContain('Its restrictions apply: CARDDAV_ADDRESSBOOKS, CARDDAV_READ_ONLY.');
  expect((await run(home, ['export', 'board'])).status).toBe(1);
  expect((await run(home, ['doctor'], terminal)).stdout).toContain('10 enabled');
  await run(home, ['export', 'staff', '-o', home.at('-staff.csv')]);
  expect(home.read('-staff.csv')).toMatch(/Grace Hopper,/);
});

it('history undoes what the assistant deleted, and ends at a signal', async () => {
  const { book, home, setup } = await prepare();
  await setup('codex', { CARDDAV_CONFIRM_COMMAND: 'true' }, '--name', 'work');
  const launch = home.launchOf('codex', 'contacts-work');
  const id = valueIn(await callThrough(launch, 'search_contacts', { query: 'ada' }), 'id');
  await callThrough(launch, 'delete_contact', { id, expected_name: 'Ada Lovelace' });
  expect(book.get('ada.vcf')).toBeUndefined();

  const person = startReviewer();
  onTestFinished(() => person.close());
  const history = spawn(process.execPath, [PROGRAM, 'history'], {
    env: { HOME: home.path, ...person.variables },
  });
  onTestFinished(() => void history.kill());
  const { account, earlier } = await person.view();
  expect(account).toBe('work');
  await person.undo(earlier.map(({ key }) => key));
  expect(String(book.get('ada.vcf')?.bytes)).toContain('FN:Ada Lovelace');
  history.kill('SIGTERM');
  expect(await once(history, 'close')).toEqual([0, null]);
});

it('a second account leaves the first alone, and the commands then need --name', async () => {
  const { home, setup } = await prepare();
  await setup('gemini,cursor');
  const before = { entry: home.launchOf('gemini'), files: home.files() };
  const work = await startWorkAccount();
  const added = await setup('gemini', { ...loginOf(work), CARDDAV_ADDRESSBOOKS: 'staff' }, '--name', 'Work');
  expect(added.stdout).toContain('With several accounts');
  expect(home.launchOf('gemini')).toEqual(before.entry);
  expect(home.files()).toMatchObject({ ...before.files, [FILES.gemini[0]]: expect.any(String) });
  expect(home.launchOf('gemini', 'contacts-work').env.CARDDAV_ACCOUNT_NAME).toBe('Work');

  const list = '  --name default  (in Gemini CLI, Cursor)\n  --name work  (in Gemini CLI)\n';
  for (const args of [['doctor'], ['export'], ['history'], ['export', '--name', 'other']])
    expect(await run(home, args)).toMatchObject({
      status: 1,
      stdout: '',
      stderr: expect.stringContaining(list),
    });
  expect(await run(home, ['export', '--name', 'work'])).toMatchObject({
    stdout: GRACE,
    stderr: expect.stringContaining('carddav-mcp setup --name work changes it'),
  });
  expect((await run(home, ['export', '--name', 'default'], loginOf(work))).stdout).toBe(ADA);
});

it('a second account of the same user on the same server has a secret of its own', async () => {
  const { server, home, setup } = await prepare();
  await setup('cursor');
  const command = `echo ${server.password} # the second`;
  await setup('cursor', { CARDDAV_PASSWORD: '', CARDDAV_PASSWORD_COMMAND: command }, '--name', 'second');
  const secrets = Object.keys(home.files()).filter((name) => name.includes('password-'));
  expect(secrets.map((name) => name.replace(/.*\/|-[\da-f]{16}/g, '')).toSorted()).toEqual([
    'password',
    'print-password-second.sh',
    'print-password.sh',
  ]);
  expect(await callThrough(home.launchOf('cursor'), 'list_contacts')).toContain('Ada Lovelace');
});

it('different accounts under one name need --host, and setup says when it replaces one', async () => {
  const { home, setup } = await prepare();
  await setup('codex,cursor');
  const { stdout } = await setup('cursor', loginOf(await startWorkAccount()));
  expect(stdout).toContain('This replaces the account in the earlier entry');
  expect((await run(home, ['export'])).stderr).toMatch(
    /--name default --host codex.*\n.*--name default --host cursor/,
  );
});

it('reads an entry as version 0.2.0 wrote it, and says that its program is gone', async () => {
  const { server, home } = await prepare();
  home.write('$ecrets/print-password.sh', `#!/bin/sh\necho ${server.password}\n`, 0o700);
  const env = {
    CARDDAV_URL: server.url,
    CARDDAV_USERNAME: server.username,
    CARDDAV_PASSWORD_COMMAND: `'${home.path.replace("'", String.raw`'\''`)}/\\$ecrets/print-password.sh'`,
  };
  const entry = { command: process.execPath, args: ['/nonexistent/main.js'], env, trust: false };
  home.write(
    FILES.gemini[0],
    JSON.stringify({ mcpServers: { contacts: { command: 'crm' }, 'carddav-contacts': entry } }),
  );
  home.write(FILES.cursor[0], '{ broken');
  const { stdout, stderr } = await run(home, ['export']);
  expect(stdout).toBe(ADA);
  expect(stderr).toContain('/nonexistent/main.js is gone');
});

it("sends no host's reference to a variable as the password", async () => {
  const { server, home } = await prepare();
  const env = { ...loginOf(server), CARDDAV_PASSWORD: '${input:password}' };
  home.write(FILES.vscode[0], JSON.stringify({ servers: { contacts: { command: 'carddav-mcp', env } } }));
  expect((await run(home, ['doctor'])).stderr).toContain(
    'CARDDAV_PASSWORD refers to a value that only VS Code',
  );
  expect(server.requests).toEqual([]);
});

it('CARDDAV_URL in the terminal wins, and the server itself reads no entry', async () => {
  const { home, setup } = await prepare();
  await setup('cursor');
  const work = await startWorkAccount();
  expect(await run(home, ['export', 'staff'], loginOf(work))).toMatchObject({ stdout: GRACE, stderr: '' });
  expect(await run(home, [])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('CARDDAV_URL is not set'),
  });
});

it("never reads a project's configuration", async () => {
  const { server, home } = await prepare();
  const mcpServers = { contacts: { command: 'carddav-mcp', env: loginOf(server) } };
  for (const file of ['.mcp.json', '.claude.json', '.cursor/mcp.json', '.gemini/settings.json'])
    home.write(`project/${file}`, JSON.stringify({ mcpServers }));
  home.write('.claude.json', JSON.stringify({ projects: { [home.at('project')]: { mcpServers } } }));
  const options = {
    cwd: home.at('project'),
    env: { HOME: home.path, CLAUDE_CONFIG_DIR: '.', GEMINI_CLI_HOME: '.' },
  };
  await expect(promisify(execFile)(process.execPath, [PROGRAM, 'export'], options)).rejects.toMatchObject({
    stderr: expect.stringContaining('CARDDAV_URL is not set'),
  });
  expect(server.requests).toEqual([]);
});
