/** @module-tag slow */
// `setup` in a real terminal.
import assert from 'node:assert/strict';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { reply } from '../../../src/demo/server/replies.ts';
import { available } from '../../servers/installed.ts';
import { type RunningServer, startNginx, startServer } from '../../servers/launch.ts';
import { startMemoryServer } from '../../servers/memory.ts';
import { SERVERS } from '../../servers/table.ts';
import { bookOf, vcard } from '../../support/account.ts';
import { loginOf, PROGRAM, runProgram } from '../../support/program.ts';
import { callThrough, FILES, type Home, makeHome } from './home.ts';
import { openTerminal } from './terminal.ts';

/** The start of a question, and the keys that answer it. `{ text }` is typed, and followed by Enter. */
type Answer = [question: string, ...keys: (string | { text: string })[]];

const ANOTHER_SERVER: Answer = ['Where are your contacts', 'Up', 'Enter'];

async function start(home: Home, ...args: string[]) {
  const variables = { HOME: home.path, PATH: process.env.PATH ?? '' };
  const terminal = await openTerminal([process.execPath, PROGRAM, 'setup', ...args], variables, home.path);
  onTestFinished(() => terminal.close());
  async function answer(...answers: Answer[]) {
    for (const [question, ...keys] of answers) {
      await terminal.waitFor(new RegExp(`◆  ${question}[^◆◇]*└[^◆◇]*$`));
      for (const key of keys) {
        if (typeof key !== 'string') await terminal.type(key.text);
        await terminal.press(typeof key === 'string' ? key : 'Enter');
      }
    }
  }
  return { ...terminal, answer };
}

describe.skipIf(!available('tmux') || !available('radicale'))(
  'against Radicale',
  { timeout: 240_000 },
  () => {
    let server: RunningServer;
    beforeAll(async () => {
      server = await startServer(SERVERS.find(({ name }) => name === 'radicale') ?? assert.fail());
      await (await server.createBook('family')).put('ada.vcf', vcard('Ada Lovelace'));
      await server.createBook('friends');
      await (await server.createBook('work')).put('grace.vcf', vcard('Grace Hopper'));
    });
    afterAll(() => server.stop());

    const signIn = (url: string): Answer[] => [
      ANOTHER_SERVER,
      ["Your server's address", { text: url }],
      ['User name', { text: server.username }],
      ['Password', { text: server.password }],
    ];
    const USUAL: Answer[] = [
      ['Which assistants', 'Space', 'Enter'],
      ['Which address books', 'Enter'],
      ['Make it read-only', 'Enter'],
      ['Where should new contacts go', 'Enter'],
      ['When you are asked to approve', 'Enter'],
      ['Keep an index', 'Enter'],
      ['Make these changes', 'Enter'],
    ];

    it('leads past a wrong address and a wrong password to an assistant that works', async () => {
      const home = makeHome();
      home.write(FILES.codex[0], '# Mine.\n');
      const terminal = await start(home);
      const closed = await startMemoryServer([]);
      await closed.stop();
      await terminal.answer(
        ANOTHER_SERVER,
        ["Your server's address", { text: closed.url }],
        ['User name', { text: server.username }],
        ['Password', { text: 'hunter2' }],
        ['What now', 'Enter'],
        ["Your server's address", 'C-u', { text: `${server.origin}/.web/#top` }],
        ['What now', 'Enter'],
        ['User name', 'Enter'],
        ['Password', { text: server.password }],
        [`That is not a CardDAV address, but this server has one: ${server.url} `, 'Enter'],
        ['Which assistants', 'Enter'],
        ['Which address books', 'Up', 'Space', 'Enter'],
        ['Make it read-only', 'Enter'],
        ['Where should new contacts go', 'Down', 'Enter'],
        ['When you are asked to approve', 'y'],
        ['Keep an index', 'Enter'],
      );
      const shown = await terminal.waitFor(/Make these changes/);
      expect(shown).toMatch(
        /app passwords[^]*refused the connection[^]*rejected this sign-in[^]*✓ Sign-in[^]*\[mcp_servers\.contacts\]/,
      );
      expect(home.read(FILES.codex[0])).toBe('# Mine.\n');
      await terminal.answer(['Make these changes', 'Enter']);
      expect(await terminal.exitStatus()).toBe(0);
      expect(await terminal.text()).not.toMatch(new RegExp(`hunter2|${server.password}`));

      const launch = home.launchOf('codex');
      expect(launch.env).toEqual({
        CARDDAV_URL: server.url,
        CARDDAV_USERNAME: server.username,
        CARDDAV_PASSWORD_COMMAND: expect.any(String),
        CARDDAV_ADDRESSBOOKS: '/alice/family/,/alice/friends/',
        CARDDAV_DEFAULT_ADDRESSBOOK: '/alice/friends/',
        CARDDAV_SHOW_NAMES: 'true',
        CARDDAV_STATE_DIR: home.at('.local/state/carddav-mcp'),
      });
      const listed = await callThrough(launch, 'list_contacts');
      expect(listed).toContain('Ada Lovelace');
      expect(listed).not.toContain('Grace Hopper');
    });

    it('can be stopped at every question, by Ctrl-C, Ctrl-D or Escape, and has then written nothing', async () => {
      const answers = [...signIn(server.url), ...USUAL];
      for (const [index, [question]] of answers.entries()) {
        const home = makeHome();
        const terminal = await start(home);
        await terminal.answer(...answers.slice(0, index), [
          question,
          ['C-c', 'C-d', 'Escape'][index % 3] ?? '',
        ]);
        expect(await terminal.exitStatus(), question).toBe(1);
        expect(await terminal.text()).toContain('Stopped. Nothing was changed.');
        expect(Object.keys(home.files())).toEqual([]);
      }
    });

    it('keeps a restriction and a confirm command, which it does not ask about, when it is run again', async () => {
      const home = makeHome();
      const variables = {
        HOME: home.path,
        ...loginOf(server),
        CARDDAV_DENY_TOOLS: 'export_*',
        CARDDAV_CONFIRM_COMMAND: 'true',
      };
      await runProgram(['setup', '--host', 'cursor', '--yes'], variables);
      const terminal = await start(home, '--host', 'cursor');
      await terminal.answer(
        ...signIn(server.url),
        ['Which address books', 'Enter'],
        ['Make it read-only', 'y'],
        ['Keep an index', 'Enter'],
        ['Make these changes', 'Enter'],
      );
      expect(await terminal.exitStatus()).toBe(0);
      expect(home.launchOf('cursor').env).toMatchObject({
        CARDDAV_DENY_TOOLS: 'export_*',
        CARDDAV_CONFIRM_COMMAND: expect.stringContaining('carddav-mcp/ask-'),
        CARDDAV_READ_ONLY: 'true',
      });
    });

    it.each([
      ['keeps every earlier choice', 'alice', true],
      ["takes over no choice of another account's", 'bob', false],
    ])('run again and answered with Enter, %s', async (_, username, kept) => {
      const home = makeHome();
      const choices = {
        CARDDAV_ADDRESSBOOKS: '/alice/family/,/alice/work/',
        CARDDAV_DEFAULT_ADDRESSBOOK: '/alice/work/',
        CARDDAV_SHOW_NAMES: 'true',
        CARDDAV_STATE_DIR: home.at('my $tate'),
      };
      const env = { CARDDAV_URL: server.url, CARDDAV_USERNAME: username, ...choices };
      const escaped = { ...env, CARDDAV_STATE_DIR: home.at(String.raw`my \$tate`) };
      home.write(FILES.gemini[0], JSON.stringify({ mcpServers: { contacts: { env: escaped } } }));
      const terminal = await start(home, '--host', 'gemini');
      await terminal.answer(
        ...signIn(server.url),
        ...USUAL.filter(([question]) => question !== 'Which assistants'),
      );
      expect(await terminal.exitStatus()).toBe(0);
      const written = home.launchOf('gemini').env;
      if (kept) expect(written).toMatchObject(escaped);
      else expect(written).not.toHaveProperty('CARDDAV_ADDRESSBOOKS');
    });

    it('stays read-only, and without a history, when it is run again and answered with Enter', async () => {
      const home = makeHome();
      const variables = { HOME: home.path, ...loginOf(server), CARDDAV_READ_ONLY: 'true' };
      await runProgram(['setup', '--host', 'cursor', '--yes', '--no-history'], variables);
      const before = home.read(FILES.cursor[0]);
      const terminal = await start(home);
      const asked = USUAL.filter(([question]) => /^(?:Which address|Make|Keep)/.test(question));
      await terminal.answer(...signIn(server.url), ['Which assistants', 'Enter'], ...asked);
      expect(await terminal.exitStatus()).toBe(0);
      expect(home.read(FILES.cursor[0])).toBe(before);
    });

    it("starts from the chosen host's restrictions, of which one book's URL is one", async () => {
      const home = makeHome();
      const variables = { HOME: home.path, ...loginOf(server) };
      await runProgram(['setup', '--host', 'claude-desktop', '--yes'], variables);
      const narrow = { CARDDAV_URL: `${server.origin}/alice/work`, CARDDAV_READ_ONLY: 'true' };
      await runProgram(['setup', '--host', 'cursor', '--yes'], { ...variables, ...narrow });
      const terminal = await start(home);
      const asked = USUAL.filter(([question]) => /^(?:Which address|Make|Keep)/.test(question));
      await terminal.answer(...signIn(server.url), ['Which assistants', 'Space', 'Enter'], ...asked);
      expect(await terminal.exitStatus()).toBe(0);
      expect(home.launchOf('cursor').env).toMatchObject({
        CARDDAV_ADDRESSBOOKS: '/alice/work/',
        CARDDAV_READ_ONLY: 'true',
      });
    });

    it("adds a named account, which takes over none of the first one's choices", async () => {
      const home = makeHome();
      const variables = { HOME: home.path, ...loginOf(server), CARDDAV_READ_ONLY: 'true' };
      await runProgram(['setup', '--host', 'cursor', '--yes', '--no-history'], variables);
      const first = home.launchOf('cursor');
      const terminal = await start(home, '--host', 'cursor', '--name', 'work');
      await terminal.answer(
        ...signIn(server.url),
        ...USUAL.filter(([question]) => question !== 'Which assistants'),
      );
      expect(await terminal.exitStatus()).toBe(0);
      expect(home.launchOf('cursor')).toEqual(first);
      const { env } = home.launchOf('cursor', 'contacts-work');
      expect(env).toMatchObject({ CARDDAV_ACCOUNT_NAME: 'work', CARDDAV_STATE_DIR: expect.any(String) });
      expect(env).not.toHaveProperty('CARDDAV_READ_ONLY');
    });

    it('offers iCloud in China, and takes no oauth2l command that would stop working', async () => {
      const terminal = await start(makeHome());
      await terminal.waitFor(/iCloud in mainland China/);
      await terminal.answer(
        ['Where are your contacts', 'Up', 'Up', 'Enter'],
        ['The command that prints', { text: 'oauth2l fetch --scope carddav' }],
      );
      expect(await terminal.waitFor(/Add --refresh/)).toContain('oauth2l fetch --refresh --credentials');
    });

    it('sends the password to another host only after the person has agreed', async () => {
      const own = await startMemoryServer([bookOf('a'), bookOf('b')]);
      const front = await startMemoryServer([]);
      for (const each of [own, front]) onTestFinished(() => each.stop());
      front.intercept(({ path }) => (path === '/' ? reply(301, { location: own.url }) : reply(404)));
      const home = makeHome();
      const terminal = await start(home);
      const trust = `The server points to another host, ${own.origin}\\. Do you trust`;
      await terminal.answer(
        ANOTHER_SERVER,
        ["Your server's address", { text: front.origin }],
        ['User name', { text: own.username }],
        ['Password', { text: own.password }],
        [trust, 'Enter'],
        ['What now', 'Down', 'Enter'],
      );
      expect(own.requests).toEqual([]);
      await terminal.answer([trust, 'y'], ...USUAL);
      expect(await terminal.exitStatus()).toBe(0);
      expect(home.launchOf('claude-desktop').env.CARDDAV_URL).toBe(`${own.origin}/`);
    });

    it.skipIf(!available('nginx'))(
      'skips the check of a self-signed certificate only when told to',
      async () => {
        const nginx = await startNginx(server);
        onTestFinished(() => nginx.stop());
        const home = makeHome();
        const terminal = await start(home);
        const skip = "The server's certificate cannot be trusted";
        await terminal.answer(
          ...signIn(nginx.url),
          [skip, 'Enter'],
          ['What now', 'Down', 'Enter'],
          [skip, 'y'],
          ...USUAL,
        );
        expect(await terminal.exitStatus()).toBe(0);
        expect(home.launchOf('claude-desktop').env.CARDDAV_INSECURE_TLS).toBe('true');
      },
    );
  },
);
