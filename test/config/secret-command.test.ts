import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { runSecretCommand } from '../../src/config/secret-command.ts';
import { reply } from '../../src/demo/server/replies.ts';
import { bookOf, openAccount } from '../support/account.ts';
import { eventually, startClock } from '../support/clock.ts';
import { tempFolder } from '../support/folder.ts';

/** The command may write to the file `$LOG`. */
async function withCommand(kind: 'PASSWORD' | 'TOKEN', command: string, more = {}) {
  const folder = tempFolder();
  const LOG = join(folder, 'log');
  writeFileSync(LOG, '');
  const login = { CARDDAV_PASSWORD: '', ...(kind === 'TOKEN' && { CARDDAV_USERNAME: '' }) };
  const variables = { ...login, ...more, LOG, [`CARDDAV_${kind}_COMMAND`]: command };
  return {
    ...(await openAccount([bookOf('home')], variables)),
    log: () => readFileSync(LOG, 'utf8'),
  };
}

test('the command runs at first need only, and its first line is the secret', async () => {
  const { session, log } = await withCommand(
    'PASSWORD',
    String.raw`echo ran >> "$LOG"; printf 'memory-password\r\nurl: elsewhere\n'`,
  );
  await session.client.listTools();
  expect(log()).toBe('');
  await Promise.all([session.call('list_address_books'), session.call('list_contacts')]);
  await session.call('list_address_books');
  expect(log()).toBe('ran\n');
});

test('the command finds no credential in its environment', async () => {
  const { session, log } = await withCommand('PASSWORD', 'env > "$LOG"; echo memory-password');
  await session.call('list_address_books');
  expect(log()).toContain('CARDDAV_URL=');
  expect(log()).not.toMatch(/CARDDAV_(USERNAME|PASSWORD|TOKEN)|memory-password/);
});

test('the command gets none of the standard streams', async () => {
  const { session, log } = await withCommand(
    'PASSWORD',
    'cat > "$LOG"; echo noise >&2; echo memory-password',
  );
  const errors: Error[] = [];
  session.client.onerror = (error) => errors.push(error);
  await Promise.all([session.call('list_address_books'), session.client.ping()]);
  expect([log(), session.stderr(), errors]).toEqual(['', '', []]);
});

test.each([
  ['fails', 'PASSWORD', 'echo hunter2; echo hunter2 >&2; exit 3', /exit status 3/],
  ['does not exist', 'PASSWORD', './hunter2', /exit status 127/],
  ['prints nothing', 'TOKEN', ': hunter2', /printed nothing/],
  ['prints without end', 'PASSWORD', 'yes hunter2', /far more/],
  ['prints no token', 'TOKEN', 'echo "error: hunter2 expired"', /token alone/],
] as const)(
  'a command that %s is named but not quoted, and no request is sent',
  async (_, kind, command, why) => {
    const { server, session } = await withCommand(kind, command);
    const text = await session.fail('list_contacts');
    expect(text).toContain(`CARDDAV_${kind}_COMMAND`);
    expect(text).toMatch(why);
    expect(text + session.stderr()).not.toContain('hunter2');
    expect(server.requests).toEqual([]);
  },
);

test('a command that hangs is given up at the time limit, and the next call tries again', async () => {
  const clock = await startClock();
  const { session, log } = await withCommand(
    'PASSWORD',
    'if [ -s "$LOG" ]; then echo memory-password; else echo ran > "$LOG"; sleep 100 | cat; fi',
    clock.variables,
  );
  const failure = session.fail('list_address_books');
  await eventually(log).toBe('ran\n');
  await clock.skip(31);
  expect(await failure).toMatch(/CARDDAV_PASSWORD_COMMAND did not finish within 30 seconds/);
  await session.call('list_address_books');
});

test('the token command runs once more after a 401, and only once', async () => {
  const { server, session, log } = await withCommand('TOKEN', 'printf x >> "$LOG"; cat "$LOG"');
  let valid = 'Bearer x';
  server.intercept(({ headers }, { answer }) => (headers.authorization === valid ? answer() : reply(401)));
  await session.call('list_address_books');
  valid = 'Bearer xx';
  await session.call('list_address_books');
  expect(log()).toBe('xx');
  valid = 'none';
  expect(await session.fail('list_address_books')).toMatch(/rejected the token/);
  expect(log()).toBe('xxx');
});

test('a rejected password is not fetched and tried again', async () => {
  const { server, session, log } = await withCommand('PASSWORD', 'printf x >> "$LOG"; echo wrong');
  await session.fail('list_address_books');
  await session.fail('list_address_books');
  expect([log(), server.requests.length]).toEqual(['x', 1]);
});

test('a command that leaves an agent running with its output open has still finished', async () => {
  const command = 'echo secret; while sleep 0.2; do echo; done &';
  expect(await runSecretCommand({ command, variable: 'CARDDAV_PASSWORD_COMMAND' })).toBe('secret');
});
