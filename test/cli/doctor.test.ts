/** @module-tag slow */
import { readdirSync } from 'node:fs';
import { expect, it, onTestFinished } from 'vitest';
import { reply } from '../../src/demo/server/replies.ts';
import { MemoryBook } from '../../src/demo/server/store.ts';
import { latch } from '../faults/rig.ts';
import { available } from '../servers/installed.ts';
import { type Handler, startMemoryServer } from '../servers/memory.ts';
import { bookOf, vcard } from '../support/account.ts';
import { loginOf, PROGRAM, runProgram, type Variables } from '../support/program.ts';
import { makeHome } from './setup/home.ts';
import { openTerminal } from './setup/terminal.ts';

async function doctor(
  variables: Variables = {},
  handler?: Handler,
  books = [bookOf('personal', { a: vcard('Ada L') })],
) {
  const server = await startMemoryServer(books);
  onTestFinished(() => server.stop());
  if (handler) server.intercept(handler);
  return { server, ...(await runProgram(['doctor'], { ...loginOf(server), ...variables })) };
}

it('ticks each step, and lists the books and the enabled tools, without writing', async () => {
  const { server, status, stdout } = await doctor({ CARDDAV_ALLOW_TOOLS: 'get_contact' });
  expect(status).toBe(0);
  expect(stdout.match(/^. \S+/gm)).toEqual([
    '✓ Settings',
    '✓ Connection',
    '! TLS',
    '✓ Sign-in',
    '✓ Discovery',
    '✓ Books',
    '✓ Tools',
  ]);
  expect(stdout).toMatch(/\/personal\/.*: 1 card\n.*1 enabled: get_contact\n$/);
  expect(new Set(server.requests.map(({ method }) => method))).toEqual(new Set(['PROPFIND']));
});

it('checks the default book and the state folder, and leaves nothing on disk', async () => {
  const home = makeHome();
  const { status, stdout } = await doctor({
    CARDDAV_DEFAULT_ADDRESSBOOK: 'personal',
    CARDDAV_STATE_DIR: home.at('new/state'),
  });
  expect(status).toBe(0);
  expect(stdout).toMatch(/✓ Books +(\w+) .*\n✓ Default +New cards go to \1\.\n✓ State/);
  expect(readdirSync(home.path)).toEqual([]);
});

const page: Handler = () => reply(200, { 'content-type': 'text/html' }, '<!DOCTYPE html><html>Log in</html>');
const elsewhere: Handler = () => reply(301, { location: 'https://p42.example.org/dav/' });
const failingBook: Handler = ({ path }) => (path.includes('/personal/') ? reply(500) : undefined);

it.each<[string, Variables, Handler | undefined, RegExp]>([
  ['a bad setting', { CARDDAV_READ_ONLY: 'maybe' }, undefined, /✗ Settings .*CARDDAV_READ_ONLY/],
  ['a web page', {}, page, /✗ Discovery .*web page.*remote\.php\/dav/],
  ['a wrong path', {}, () => reply(404), /✗ Discovery .*No CardDAV service/],
  ['the account password', { CARDDAV_PASSWORD: 'hunter2' }, undefined, /✗ Sign-in .*app password/],
  [
    'no credentials',
    { CARDDAV_USERNAME: '', CARDDAV_PASSWORD: '' },
    undefined,
    /✗ Sign-in .*Set CARDDAV_USERNAME/,
  ],
  [
    'a failing command',
    { CARDDAV_PASSWORD: '', CARDDAV_PASSWORD_COMMAND: 'echo hunter2; false' },
    undefined,
    /✗ Sign-in .*_COMMAND failed/,
  ],
  ['another host', {}, elsewhere, /✗ Discovery .*p42\.example\.org.*put it in CARDDAV_URL/],
  [
    'an unmatched entry',
    { CARDDAV_ADDRESSBOOKS: 'personal,hunter2' },
    undefined,
    /✗ Allowlist +Entry 2 .*display name/,
  ],
  [
    'an entry in another case',
    { CARDDAV_ADDRESSBOOKS: 'Personal' },
    undefined,
    /✗ Allowlist +Entry 1 .*letter case/,
  ],
  [
    'a default book that is not there',
    { CARDDAV_DEFAULT_ADDRESSBOOK: 'hunter2' },
    undefined,
    /✗ Default .*display name/,
  ],
  [
    'a state folder inside a file',
    { CARDDAV_STATE_DIR: `${PROGRAM}/hunter2` },
    undefined,
    /✗ State .*cannot be written/,
  ],
  ['a book that fails', {}, failingBook, /✗ Books .*cannot be listed.*500/],
])('gives a remedy for %s, and no secret', async (_mistake, variables, handler, remedy) => {
  const { server, status, stdout, stderr } = await doctor(variables, handler);
  expect({ status, stderr }).toEqual({ status: 1, stderr: '' });
  expect(stdout).toMatch(remedy);
  expect(stdout).not.toMatch(new RegExp(`hunter2|${server.password}`));
});

it('gives a remedy for a server that is down', async () => {
  const server = await startMemoryServer([]);
  await server.stop();
  const { status, stdout } = await runProgram(['doctor'], loginOf(server));
  expect(status).toBe(1);
  expect(stdout).toMatch(/✗ Connection .*refused the connection/);
});

it('gives a remedy for https:// on a port that speaks plain HTTP', async () => {
  const server = await startMemoryServer([]);
  onTestFinished(() => server.stop());
  const { stdout } = await runProgram(['doctor'], { CARDDAV_URL: server.url.replace('http:', 'https:') });
  expect(stdout).toMatch(/✗ Connection .*does not speak TLS/);
});

it('prints neither the user name nor a control character from the server', async () => {
  const book = new MemoryBook('x\u001b[2Jy', {
    name: "Demo's \u001b]0;title\u0007 book\u009b31m\r\n✓ \u202eforged",
  });
  const { server, status, stdout } = await doctor({}, undefined, [book]);
  expect(status).toBe(0);
  expect(stdout).toMatch(/\/<user>\/x\[2Jy\/ "<user>'s .*forged"/);
  expect(stdout.replaceAll('\n', '')).not.toMatch(/[\p{Cc}\p{Cf}]/u);
  expect(stdout.toLowerCase()).not.toContain(server.username);
});

it.each<[Variables, RegExp]>([
  [{ CARDDAV_CONFIRM_COMMAND: 'false', ELICITATION: 'false' }, /✓ Approval .*CARDDAV_CONFIRM_COMMAND/],
  [{ ELICITATION: 'false', BROWSER: 'false' }, /! Approval +Nobody is asked/],
  [{ BROWSER: 'false' }, /✓ Approval .*dialog.*review page/],
  [{ SSH_CONNECTION: 'yes' }, /! Approval .*dialog.*refused.*BROWSER/],
])('says who is asked before a change under %j', async (variables, who) => {
  expect(await doctor(variables)).toMatchObject({ status: 0, stdout: expect.stringMatching(who) });
});

it.runIf(available('tmux'))(
  'shows on a terminal what it is waiting for, and leaves no trace of it',
  async () => {
    const server = await startMemoryServer([bookOf('personal')]);
    onTestFinished(() => server.stop());
    const [discovery, listing] = [latch(), latch()];
    server.intercept(({ path }) =>
      (path.includes('/personal/') ? listing : discovery).released.then(() => undefined),
    );
    const terminal = await openTerminal([process.execPath, PROGRAM, 'doctor'], loginOf(server), '/');
    onTestFinished(() => terminal.close());

    await terminal.waitFor(/Waiting for the server\.\.\.$/);
    discovery.release();
    await terminal.waitFor(/Waiting for the list of cards in \w+\.\.\.$/);
    listing.release();
    expect(await terminal.exitStatus()).toBe(0);
    expect(await terminal.text()).not.toContain('Waiting');
  },
);
