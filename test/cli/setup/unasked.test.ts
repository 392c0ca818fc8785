// `setup --host NAME --yes`.
import { exec, execFile } from 'node:child_process';
import { lstatSync, statSync, symlinkSync } from 'node:fs';
import { isAbsolute } from 'node:path';
import { promisify } from 'node:util';
import { describe, expect, it, onTestFinished } from 'vitest';
import { startMemoryServer } from '../../servers/memory.ts';
import { bookOf, vcard } from '../../support/account.ts';
import { loginOf, PROGRAM, runProgram, type Variables } from '../../support/program.ts';
import { callThrough, FILES, type HostName, makeHome } from './home.ts';

const GUARDED = ['update_contact', 'delete_contact', 'move_contact', 'update_group', 'delete_group'];
const HOSTS = Object.keys(FILES).filter((name): name is HostName => name in FILES);

async function prepare() {
  const book = bookOf('personal', { 'ada.vcf': vcard('Ada Lovelace') });
  const server = await startMemoryServer([book]);
  onTestFinished(() => server.stop());
  const home = makeHome();
  const setup = (hosts: string, variables: Variables = {}) =>
    runProgram(['setup', '--host', hosts, '--yes'], { HOME: home.path, ...loginOf(server), ...variables });
  return { book, server, home, setup };
}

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

it('ends with a line that makes a backup from a shell without the variables', async () => {
  const { home, setup } = await prepare();
  const line = (await setup('cursor')).stdout.trim().split('\n').at(-1) ?? '';
  await promisify(exec)(line, { cwd: home.path, env: { PATH: process.env.PATH } });
  expect(home.read('contacts.vcf')).toBe(vcard('Ada Lovelace'));
});

it('sets the guarded tools to ask on hosts without a dependable dialog', async () => {
  const { home, setup } = await prepare();
  home.write('.claude/settings.json', '{"permissions": {"ask": ["Bash"]}}');
  expect((await setup('claude-code,gemini,opencode')).status).toBe(0);
  expect(home.parse('.claude/settings.json').permissions.ask).toEqual([
    'Bash',
    ...GUARDED.map((tool) => `mcp__contacts__${tool}`),
  ]);
  expect(home.parse('.gemini/policies/carddav-mcp.toml').rule[0]).toMatchObject({
    toolName: GUARDED,
    decision: 'ask_user',
  });
  expect(Object.entries(home.parse(FILES.opencode[0]).permission)).toEqual(
    GUARDED.map((tool) => [`contacts_${tool}`, 'ask']),
  );
});

it.each([
  ['"allow"', { '*': 'allow' }, GUARDED],
  ['{"contacts_move_contact": "ask", "*": "allow"}', { '*': 'allow' }, GUARDED],
  [
    '{"contacts_delete_*": "deny"}',
    { 'contacts_delete_*': 'deny' },
    GUARDED.filter((tool) => !tool.startsWith('delete')),
  ],
])("puts opencode's rules after %s, where they count, and loosens none", async (permission, kept, asked) => {
  const { home, setup } = await prepare();
  home.write('.config/opencode/opencode.jsonc', `{"permission": ${permission}}`);
  await setup('opencode');
  expect(Object.entries(home.parse('.config/opencode/opencode.jsonc').permission)).toEqual([
    ...Object.entries(kept),
    ...asked.map((tool) => [`contacts_${tool}`, 'ask']),
  ]);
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
    trust: false,
    timeout: 5,
  });
});

it("leaves another program's server named contacts alone", async () => {
  const { home, setup } = await prepare();
  home.write(FILES.opencode[0], '{"mcp": {"contacts": {"command": ["crm"]}}}');
  await setup('opencode');
  const { mcp, permission } = home.parse(FILES.opencode[0]);
  expect(mcp).toEqual({ contacts: { command: ['crm'] }, 'carddav-contacts': expect.anything() });
  expect(permission).toHaveProperty('carddav-contacts_delete_contact', 'ask');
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
  const id = /id\\":\\"([\w-]+)/.exec(await callThrough(launch, 'search_contacts', { query: 'ada' }))?.[1];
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
