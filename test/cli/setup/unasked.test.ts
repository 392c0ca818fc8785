/** @module-tag slow */
// `setup --host NAME --yes`.
import { execFile } from 'node:child_process';
import { lstatSync, statSync, symlinkSync } from 'node:fs';
import { isAbsolute } from 'node:path';
import { promisify } from 'node:util';
import { describe, expect, it } from 'vitest';
import { loginOf, PROGRAM, runProgram, type Variables } from '../../support/program.ts';
import { callThrough, FILES, type HostName, HOSTS, makeHome, prepare, valueIn } from './home.ts';

const STATE = '.local/state/carddav-mcp';

describe.each(HOSTS)('%s', (host) => {
  const [file, section] = FILES[host];
  const existing = file.endsWith('.toml')
    ? `# Mine.\nmodel = "big" # The best.\n\n[${section}.other]\ncommand = "other" # Keep.\n`
    : `{\n  // Mine.\n  "${section}": {\n    "other": { "command": "other" } // Keep.\n  },\n  /* The best. */\n  "model": "big"\n}\n`;

  it('gets a server that works, by absolute paths, and never the password', async () => {
    const { server, home, setup } = await prepare();
    const { status, stdout, stderr } = await setup(host, { CARDDAV_READ_ONLY: 'true' });
    expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
    expect(stdout).toContain(home.at(file));
    expect(stdout).not.toContain(server.password);

    const launch = home.launchOf(host);
    expect([launch.command, ...launch.args].map(isAbsolute)).toEqual([true, true]);
    expect(launch.env.CARDDAV_READ_ONLY).toBe('true');
    expect(await callThrough(launch, 'search_contacts', { query: 'ada' })).toContain('Ada Lovelace');
    const holders = Object.entries(home.files()).filter(([, text]) => text.includes(server.password));
    expect(holders.map(([name]) => [name, statSync(home.at(name)).mode & 0o777])).toEqual([
      [expect.stringMatching(/^\.config\/carddav-mcp\/password-/), 0o600],
    ]);
  });

  it('keeps the rest of its file, and a second run changes nothing', async () => {
    const { home, setup } = await prepare();
    home.write(file, existing);
    expect((await setup(host)).status).toBe(0);
    const lines = (text: string) =>
      text
        .replaceAll(',', '')
        .split('\n')
        .filter((line) => /\w/.test(line));
    const old = lines(existing);
    expect([...new Set(lines(home.read(file)).filter((line) => old.includes(line)))]).toEqual(old);
    expect(Object.keys(home.parse(file)[section])).toEqual(['other', 'contacts']);

    const first = home.files();
    expect(await setup(host)).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('needs no change'),
    });
    expect(home.files()).toEqual(first);
  });
});

describe('the undo history', () => {
  it('is kept, with a word about it, so that a deleted card comes back after a restart', async () => {
    const { book, home, setup } = await prepare();
    const { stdout } = await setup('cursor', { CARDDAV_CONFIRM_COMMAND: 'true' });
    expect(stdout).toContain(`undo history and an index of your contacts are kept in ${home.at(STATE)}`);
    const launch = home.launchOf('cursor');
    const id = valueIn(await callThrough(launch, 'search_contacts', { query: 'ada' }), 'id');
    const deleted = await callThrough(launch, 'delete_contact', { id, expected_name: 'Ada Lovelace' });
    expect(book.get('ada.vcf')).toBeUndefined();
    await callThrough(launch, 'create_contact', { undo: valueIn(deleted, 'undo_token') });
    expect(String(book.get('ada.vcf')?.bytes)).toContain('FN:Ada Lovelace');
  });

  it.each<[string[], Variables]>([
    [['--no-history'], {}],
    [[], { CARDDAV_STATE_DIR: '' }],
  ])('is declined by %j %j', async (options, variables) => {
    const { home, setup } = await prepare();
    await setup('cursor');
    expect((await setup('cursor', variables, ...options)).stdout).toContain('No undo history is kept');
    expect(home.launchOf('cursor').env).not.toHaveProperty('CARDDAV_STATE_DIR');
  });
});

it('keeps the confirm command and the state folder of an earlier run', async () => {
  const { home, setup } = await prepare();
  await setup('codex', { CARDDAV_CONFIRM_COMMAND: 'exit 7', CARDDAV_STATE_DIR: home.at('mine') });
  const { stdout } = await setup('codex', { CARDDAV_SHOW_NAMES: 'true' });
  expect(stdout).toContain('Kept from the earlier entry: CARDDAV_CONFIRM_COMMAND');
  const launch = home.launchOf('codex');
  expect(launch.env.CARDDAV_STATE_DIR).toBe(home.at('mine'));
  const id = valueIn(await callThrough(launch, 'search_contacts', { query: 'ada' }), 'id');
  expect(await callThrough(launch, 'update_contact', { id, title: 'Poet' })).toContain('exit status 7');
});

it("keeps the password when it is given the entry's own password command", async () => {
  const { home, setup } = await prepare();
  await setup('cursor');
  const before = home.files();
  expect((await setup('cursor', { CARDDAV_PASSWORD: '', ...home.launchOf('cursor').env })).status).toBe(0);
  expect(home.files()).toEqual(before);
});

it('keeps the password file when it is given a command that reads it', async () => {
  const { home, setup } = await prepare();
  await setup('cursor');
  const file = Object.keys(home.files()).find((name) => name.includes('/password-')) ?? '';
  await setup('cursor', { CARDDAV_PASSWORD: '', CARDDAV_PASSWORD_COMMAND: `cat "${home.at(file)}"` });
  expect(await callThrough(home.launchOf('cursor'), 'list_contacts')).toContain('Ada Lovelace');
});

it('passes on a proxy, and keeps one with a password out of every host and off the screen', async () => {
  const { home, setup } = await prepare();
  await setup(HOSTS.join(), { https_proxy: 'http://127.0.0.1:3128', NO_PROXY: '.example.org' });
  for (const host of HOSTS)
    expect(home.launchOf(host).env).toMatchObject({
      HTTPS_PROXY: 'http://127.0.0.1:3128',
      NO_PROXY: '.example.org',
    });

  const { stdout } = await setup(HOSTS.join(), { HTTPS_PROXY: "http://ada:hunter2$x'%23@127.0.0.1:3128" });
  expect(stdout).not.toContain('hunter2');
  const holders = Object.entries(home.files()).filter(([, text]) => text.includes('hunter2'));
  expect(holders.map(([name]) => [name, statSync(home.at(name)).mode & 0o777])).toEqual([
    ['.config/carddav-mcp/proxy.env', 0o600],
  ]);

  await setup('claude-desktop', { HTTPS_PROXY: 'http://ada:other@127.0.0.1:8080' }, '--name', 'work');
  const { command, args, env } = home.launchOf('claude-desktop');
  const printProxy = [...args.slice(0, -1), '--print', 'process.env.HTTPS_PROXY'];
  expect((await promisify(execFile)(command, printProxy, { env })).stdout).toBe(
    'http://ada:hunter2$x%27%23@127.0.0.1:3128\n',
  );
});

it("takes the password out of an entry written by hand, keeps that entry's other keys, and says what it removes", async () => {
  const { home, setup } = await prepare();
  const env = {
    CARDDAV_URL: 'old.example.org',
    CARDDAV_PASSWORD: 'hunter2',
    CARDDAV_READ_ONLY: 'true',
    TZ: 'UTC',
  };
  home.write(
    FILES.gemini[0],
    JSON.stringify({ mcpServers: { contacts: { command: 'carddav-mcp', env, trust: true, timeout: 5 } } }),
  );
  const { stdout } = await setup('gemini');
  expect(stdout).toContain('Removed from the earlier entry: CARDDAV_PASSWORD, CARDDAV_READ_ONLY');
  expect(stdout + home.read(FILES.gemini[0])).not.toContain('hunter2');
  expect(home.parse(FILES.gemini[0]).mcpServers.contacts).toMatchObject({
    env: { TZ: 'UTC' },
    trust: true,
    timeout: 5,
  });
});

it("leaves another program's server named contacts alone", async () => {
  const { home, setup } = await prepare();
  home.write(FILES.opencode[0], '{"mcp": {"contacts": {"command": ["crm"]}}}');
  await setup('opencode');
  const { mcp } = home.parse(FILES.opencode[0]);
  expect(mcp).toEqual({ contacts: { command: ['crm'] }, 'carddav-contacts': expect.anything() });
});

it("follows a link, and keeps the file's mode, byte order mark and line ends", async () => {
  const { home, setup } = await prepare();
  home.write('dotfiles/claude.json', '\ufeff{\r\n\t"theme": "dark"\r\n}\r\n', 0o640);
  symlinkSync(home.at('dotfiles/claude.json'), home.at('.claude.json'));
  await setup('claude-code');
  expect(lstatSync(home.at('.claude.json')).isSymbolicLink()).toBe(true);
  expect(statSync(home.at('.claude.json')).mode & 0o777).toBe(0o640);
  expect(home.read('.claude.json')).toMatch(/^\ufeff\{\r\n\t"theme": "dark",\r\n\t"mcpServers"/);
  expect(home.read('.claude.json')).not.toMatch(/[^\r]\n/);
});

// A limit on the size of files acts like a full disk: a write stops short, and the next one fails.
it.runIf(process.platform === 'linux')('leaves a file whole when the disk fills up', async () => {
  const { server, home } = await prepare();
  const text = JSON.stringify({ notes: 'x'.repeat(5000) });
  home.write('.claude.json', text);
  const command = ['--fsize=4096', process.execPath, PROGRAM, 'setup', '--host', 'claude-code', '--yes'];
  const env = { PATH: process.env.PATH, HOME: home.path, ...loginOf(server) };
  await expect(promisify(execFile)('prlimit', command, { env })).rejects.toMatchObject({
    code: 1,
    stdout: expect.stringContaining('.claude.json cannot be written'),
  });
  expect(Object.keys(home.files()).filter((name) => name.includes('claude.json'))).toEqual(['.claude.json']);
  expect(home.read('.claude.json')).toBe(text);
});

it.each<[HostName, string | Uint8Array]>([
  ['cursor', '{"mcpServers": {'],
  ['cursor', '[]'],
  ['cursor', '{"mcpServers": []}'],
  ['cursor', '{"mcpServers": {}, "mcpServers": {}}'],
  ['cursor', Buffer.from('{"name": "J\xfcrgen"}', 'latin1')],
  ['codex', 'model = \n'],
  ['codex', 'mcp_servers = { other = { command = "other" } }\n'],
])('leaves a file of %s that holds %s alone, and goes on with the other hosts', async (host, content) => {
  const { home, setup } = await prepare();
  const [file] = FILES[host];
  home.write(file, content);
  const before = home.files();
  const alone = await setup(host);
  expect(alone).toMatchObject({ status: 1, stdout: expect.stringContaining('so it is left alone') });
  expect(home.files()).toEqual(before);

  expect((await setup(`${host},vscode`)).status).toBe(1);
  expect(home.read(file)).toBe(before[file]);
  expect(home.launchOf('vscode').env).toHaveProperty('CARDDAV_URL');
});

it('keeps commands in scripts, where no host expands or shows them', async () => {
  const { book, server, home, setup } = await prepare();
  home.write('bin/vault', `#!/bin/sh\necho ${server.password}\n`, 0o700);
  await setup('gemini', {
    PATH: `${home.at('bin')}:${process.env.PATH}`,
    CARDDAV_PASSWORD: '',
    CARDDAV_PASSWORD_COMMAND: 'secret=$(vault); echo "$secret"',
    CARDDAV_CONFIRM_COMMAND: 'echo "$CARDDAV_QUESTION" | grep -q Analyst',
  });
  expect(home.read(FILES.gemini[0])).not.toMatch(/\$|vault/);
  const launch = home.launchOf('gemini');
  const id = valueIn(await callThrough(launch, 'search_contacts', { query: 'ada' }), 'id');
  await callThrough(launch, 'update_contact', { id, title: 'Analyst' });
  await callThrough(launch, 'update_contact', { id, title: 'Poet' });
  expect(String(book.get('ada.vcf')?.bytes)).toContain('TITLE:Analyst');
});

it.each<[string, string, Variables, RegExp]>([
  ['a wrong password', 'codex', { CARDDAV_PASSWORD: 'hunter2' }, /✗ Sign-in/],
  ['no address', 'codex', { CARDDAV_URL: '' }, /CARDDAV_URL is not set/],
  ['an unknown host', 'hunter2', {}, /claude-desktop, claude-code, codex, gemini, opencode, cursor, vscode/],
  [
    'a value that the host would expand',
    'vscode',
    { CARDDAV_STATE_DIR: '/tmp/${hunter2}' },
    /CARDDAV_STATE_DIR for a variable/,
  ],
])('writes nothing after %s', async (_fault, host, variables, message) => {
  const { home, setup } = await prepare();
  const { status, stdout, stderr } = await setup(host, variables);
  expect(status).toBe(1);
  expect(stdout + stderr).toMatch(message);
  expect(stdout + stderr).not.toContain('hunter2');
  expect(home.files()).toEqual({});
});

it.each([
  [['setup'], /needs a terminal/],
  [['setup', '--yes'], /--yes needs --host/],
])('refuses %s without a terminal', async (args, message) => {
  expect(await runProgram(args, { HOME: makeHome().path })).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(message),
  });
});
