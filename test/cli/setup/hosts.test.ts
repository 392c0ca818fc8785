/** @module-tag slow */
// What setup writes differently for each host.
import { mkdirSync } from 'node:fs';
import { expect, it } from 'vitest';
import { bookOf, openServer, vcard } from '../../support/account.ts';
import { loginOf, runProgram } from '../../support/program.ts';
import { callThrough, FILES, HOSTS, prepare } from './home.ts';

const WINDOWS = {
  NODE_OPTIONS: `--import=data:text/javascript,Object.defineProperty(process,'platform',{value:'win32'})`,
};

it('sets each host to pass on what opening a browser needs', async () => {
  const { home, setup } = await prepare();
  const desktop = { DISPLAY: ':99', WAYLAND_DISPLAY: 'wayland-99', XAUTHORITY: '/nonexistent/cookie' };
  expect((await setup(HOSTS.join(), { ...desktop, BROWSER: 'firefox' })).status).toBe(0);
  for (const host of HOSTS) expect(home.launchOf(host).env.BROWSER, host).toBe('firefox');
  expect(home.launchOf('claude-desktop').env).toMatchObject(desktop);
  expect(home.launchOf('cursor').env.DISPLAY).toBe('${env:DISPLAY}');
  expect(home.launchOf('gemini').env.XAUTHORITY).toBe('${XAUTHORITY:-/nonexistent/cookie}');
  expect(home.parse(FILES.codex[0]).mcp_servers.contacts.env_vars).toEqual(
    expect.arrayContaining([...Object.keys(desktop), 'BROWSER']),
  );
  // These pass on the session's own values, which an old one must not override.
  for (const host of ['claude-code', 'gemini', 'opencode', 'vscode'] as const)
    expect(home.launchOf(host).env, host).not.toHaveProperty('DISPLAY');
});

it("lets our question replace a host's own prompt, except where the model gets a token", async () => {
  const { home, setup } = await prepare();
  const allowedByGemini = () => home.parse('.gemini/policies/carddav-mcp.toml').rule[0].toolName;
  const modeOfCodex = () => home.parse(FILES.codex[0]).mcp_servers.contacts.default_tools_approval_mode;
  await setup('codex,gemini');
  expect(allowedByGemini()).toEqual(expect.arrayContaining(['search_contacts', 'delete_contact']));
  expect(allowedByGemini()).not.toContain('create_contact');
  expect(modeOfCodex()).toBe('approve');

  const { stdout } = await setup('codex,gemini', { ELICITATION: 'false' });
  expect(stdout).toContain('can approve its own changes');
  expect(allowedByGemini()).toHaveLength(10);
  expect(modeOfCodex()).toBeUndefined();
});

it("writes to the folder of Claude Desktop's MSIX package, and says to quit it first", async () => {
  const { home, setup } = await prepare();
  const msix = 'AppData/Local/Packages/Claude_pzs8sxrjxfjjc';
  mkdirSync(home.at(msix), { recursive: true });
  const { stdout } = await setup('claude-desktop', WINDOWS);
  expect(stdout).toContain('Quit Claude Desktop first');
  expect(Object.keys(home.files()).filter((name) => name.endsWith('.json'))).toEqual([
    `${msix}/LocalCache/Roaming/Claude/claude_desktop_config.json`,
  ]);
});

it("uses opencode 2's list of servers where the file has one, and leaves its permissions alone", async () => {
  const { home, setup } = await prepare();
  const permissions = [{ action: 'shell', resource: '*', effect: 'ask' }];
  home.write(FILES.opencode[0], JSON.stringify({ mcp: { servers: {} }, permissions }));
  await setup('opencode');
  const contacts = expect.objectContaining({
    type: 'local',
    timeout: { catalog: 360_000, execution: 360_000 },
  });
  expect(home.parse(FILES.opencode[0])).toEqual({ mcp: { servers: { contacts } }, permissions });
});

it("updates an entry in both of opencode's lists, since its versions prefer different ones", async () => {
  const { home, setup } = await prepare();
  const contacts = {
    type: 'local',
    command: ['carddav-mcp'],
    environment: { CARDDAV_URL: 'old.example.org' },
  };
  home.write(FILES.opencode[0], JSON.stringify({ mcp: { contacts, servers: { contacts } } }));
  await setup('opencode', { CARDDAV_READ_ONLY: 'true' });
  const { mcp } = home.parse(FILES.opencode[0]);
  expect(mcp.contacts.environment.CARDDAV_READ_ONLY).toBe('true');
  expect(mcp.servers.contacts.environment).toEqual(mcp.contacts.environment);
});

it('gives Gemini CLI no %NAME% in a book’s path, which it would expand on Windows', async () => {
  const { home, setup } = await prepare();
  const server = await openServer([bookOf('Büro und Co', { a: vcard('Grace Hopper') }), bookOf('other')]);
  const doctor = await runProgram(['doctor'], loginOf(server));
  const path = encodeURI(
    /\/\S*Büro und Co\//.exec(doctor.stdout)?.[0].replace('<user>', server.username) ?? '',
  );
  const paths = {
    CARDDAV_URL: server.origin + path,
    CARDDAV_ADDRESSBOOKS: path,
    CARDDAV_DEFAULT_ADDRESSBOOK: path,
  };
  expect(path).toContain('B%C3%BCro%20und%20Co');
  expect((await setup('gemini', { ...loginOf(server), ...paths })).status).toBe(0);
  expect(home.read(FILES.gemini[0])).not.toMatch(/%\w+%/);
  expect(await callThrough(home.launchOf('gemini'), 'list_contacts')).toContain('Grace Hopper');

  const refused = await setup('gemini', { ...WINDOWS, CARDDAV_STATE_DIR: home.at('%TEMP%') });
  expect(refused).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('CARDDAV_STATE_DIR for a variable'),
  });
});
