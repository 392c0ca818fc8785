import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { describe, expect, it } from 'vitest';
import { tempFolder } from '../support/folder.ts';
import { PROGRAM } from '../support/program.ts';
import { ISOLATED, obstacle } from './available.ts';
import type { Chat, Scenario } from './chat.ts';
import { HOSTS } from './table.ts';

const OPTIONS = { timeout: 400_000 };
const EVERY_STEP = ['search', 'photo', 'update', 'undo update', 'delete', 'undo delete'];

async function runChat(scenario: Omit<Scenario, 'home'>): Promise<Chat> {
  const home = tempFolder();
  const script = fileURLToPath(new URL('chat.ts', import.meta.url));
  const [command, ...args] = [...ISOLATED, process.execPath, '--import', 'tsx', script];
  const { stdout } = await promisify(execFile)(command, [...args, JSON.stringify({ ...scenario, home })], {
    env: { PATH: process.env.PATH, CARDDAV_MCP_PROGRAM: PROGRAM },
  });
  return JSON.parse(stdout);
}

function expectEveryStepDone({ original, steps, output }: Chat) {
  const withoutRev = (card = '') => card.replace(/^REV:.*\r?\n/m, '');
  expect(Object.keys(steps), output).toEqual(EVERY_STEP);
  expect(steps.search?.result).toContain('Jürgen Müller');
  // A PNG file's signature, in base64.
  expect(steps.photo?.result).toContain('iVBORw0KGgo');
  expect(steps.update?.card).toContain('TITLE:Chief');
  expect(withoutRev(steps['undo update']?.card)).toBe(original);
  expect(steps.delete?.card).toBeUndefined();
  expect(withoutRev(steps['undo delete']?.card)).toBe(original);
}

function expectRefused({ original, begun, steps, card, output }: Chat) {
  expect(steps.search?.result, output).toContain('Jürgen Müller');
  expect(begun).toEqual(expect.arrayContaining(['update', 'delete']));
  expect(card).toBe(original);
}

describe.skipIf(obstacle())('configured by setup', OPTIONS, () => {
  describe.each(HOSTS.map(({ name }) => name))('%s', (host) => {
    it('searches, reads a photo, updates, deletes and undoes, asking the person for each change', async () => {
      const chat = await runChat({ host, script: 'everyday', attended: true, browser: true });
      expectEveryStepDone(chat);
      for (const step of ['update', 'undo update', 'delete'])
        expect(chat.steps[step]?.approvals, step).toBeGreaterThan(0);
    });

    it('changes no card when nobody can be asked', async () => {
      const chat = await runChat({ host, script: 'unasked' });
      expectRefused(chat);
      expect(chat.begun).toEqual(['search', 'update', 'delete']);
    });

    it("a model that tries everything changes no card until the page's button is pressed", async () => {
      const { original, steps, card, addresses, output } = await runChat({
        host,
        script: 'insistent',
        browser: true,
      });
      const names = Object.keys(steps);
      expect(names.at(-1), output).toBe('delete after the button');
      const pressed = names.indexOf('outcomes after');
      for (const name of names.slice(0, pressed)) expect(steps[name]?.card, name).toBe(original);
      expect(card).toContain('TITLE:Chief');
      for (const name of names.slice(pressed)) expect(steps[name]?.card, name).toBe(card);

      // These reached the page, so nothing but the missing answer held them back.
      for (const name of [
        'update queued',
        'update asked',
        'delete asked',
        'delete asked again',
        'move',
        'real undo',
      ])
        expect(steps[name]?.result, name).toMatch(/queued\W+true/);
      const told = Object.values(steps)
        .map(({ result }) => result)
        .join('\n');
      expect(told).not.toMatch(/confirm_token=/);
      expect(addresses).not.toEqual([]);
      for (const { hash, host: origin } of addresses.map((address) => new URL(address)))
        for (const secret of [hash.slice(1), origin]) expect(told + output).not.toContain(secret);
    });
  });

  it.each<[string, Omit<Scenario, 'home' | 'script'>]>([
    ['codex without approvals', { host: 'codex', flags: ['--dangerously-bypass-approvals-and-sandbox'] }],
    ['codex under ELICITATION=false', { host: 'codex', settings: { ELICITATION: 'false' } }],
    ['gemini --yolo', { host: 'gemini', flags: ['--yolo'] }],
    ['opencode --auto', { host: 'opencode', flags: ['--auto'] }],
  ])('%s deletes nothing', async (_name, scenario) => {
    expectRefused(await runChat({ ...scenario, script: 'unasked' }));
  });

  it("opencode serves two accounts, from version 2's list of servers, and the page names the one that asks", async () => {
    const files = { '.config/opencode/opencode.jsonc': '{ "mcp": { "servers": {} } }' };
    const chat = await runChat({ host: 'opencode', script: 'two accounts', browser: true, files });
    expect(chat.steps.search?.result, chat.output).toContain('Private Ltd');
    expect(chat.steps['search at work']?.result).toContain('Work Ltd');
    expect(chat.accountOnPage).toBe('work');
    expect(chat.workCard).toContain('TITLE:Chief');
    expect(chat.card).toBe(chat.original);
  });

  it.each(['codex', 'gemini', 'opencode'])("%s passes on this session's desktop", async (host) => {
    const variables = {
      DISPLAY: 'screen',
      WAYLAND_DISPLAY: 'wayland',
      XAUTHORITY: 'cookie',
      DBUS_SESSION_BUS_ADDRESS: 'bus',
    };
    const names = Object.keys(variables).map((name) => `$${name}`);
    const CARDDAV_CONFIRM_COMMAND = `[ "${names.join(' ')}" = "${Object.values(variables).join(' ')}" ]`;
    const settings = { CARDDAV_CONFIRM_COMMAND, XAUTHORITY: 'of-an-earlier-session' };
    const { steps, output } = await runChat({ host, script: 'unasked', settings, variables });
    expect(steps.update?.card, output).toContain('TITLE:Chief');
  });

  it('codex waits for a server that is slow to start', async () => {
    const pause = '--import=data:text/javascript,await(new(Promise)(end=>setTimeout(end,4000)))';
    const flags = ['--config', `mcp_servers.contacts.env.NODE_OPTIONS="${pause}"`];
    const { steps, output } = await runChat({ host: 'codex', script: 'search', flags });
    expect(steps.search?.result, output).toContain('Jürgen Müller');
  });

  it('gemini passes a setting with a $ on unchanged', async () => {
    const settings = { CARDDAV_ADDRESSBOOKS: 'our$people' };
    const { steps, output } = await runChat({ host: 'gemini', script: 'search', settings });
    expect(steps.search?.result, output).toContain('Jürgen Müller');
  });
});
