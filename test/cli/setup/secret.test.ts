/** @module-tag slow */
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect, it } from 'vitest';
import { reply } from '../../../src/demo/server/replies.ts';
import { available } from '../../servers/installed.ts';
import { bookOf, openServer, vcard } from '../../support/account.ts';
import { PROGRAM, runProgram, type Variables } from '../../support/program.ts';
import { callThrough, makeHome } from './home.ts';

const PASSWORD = ` pa$sw0rd 'ü" \\n%PATH% `;
const BASIC = `Basic ${Buffer.from(`ada:${PASSWORD}`).toString('base64')}`;
const SETUP = ['setup', '--host', 'cursor', '--yes'];

async function prepare(authorization: string, signIn: Variables) {
  const server = await openServer([bookOf('personal', { a: vcard('Ada Lovelace') })], {
    auth: 'none',
  });
  server.intercept(({ headers }) => (headers.authorization === authorization ? undefined : reply(401)));
  const home = makeHome();
  return {
    home,
    variables: { HOME: home.path, CARDDAV_URL: server.url, ...signIn },
    search: () => callThrough(home.launchOf('cursor'), 'search_contacts', { query: 'ada' }),
    holders: (secret: string) =>
      Object.entries(home.files()).flatMap(([name, text]) => (text.includes(secret) ? name : [])),
  };
}

it.each<[string, string, Variables]>([
  [PASSWORD, BASIC, { CARDDAV_USERNAME: 'ada', CARDDAV_PASSWORD: PASSWORD }],
  ['t0ken', 'Bearer t0ken', { CARDDAV_TOKEN: 't0ken' }],
])('the secret %j comes back from its file unchanged', async (secret, authorization, signIn) => {
  const { variables, search, holders } = await prepare(authorization, signIn);
  expect((await runProgram(SETUP, variables)).status).toBe(0);
  expect(holders(secret)).toEqual([expect.stringMatching(/^\.config\/carddav-mcp\/(password|token)-\w+$/)]);
  expect(await search()).toContain('Ada Lovelace');
});

it.runIf(process.platform === 'linux')(
  'a keychain that keeps nothing is noticed, and gets the password in no argument',
  async () => {
    const { home, variables, search, holders } = await prepare(BASIC, {
      CARDDAV_USERNAME: 'ada',
      CARDDAV_PASSWORD: PASSWORD,
    });
    home.write(
      'bin/secret-tool',
      '#!/bin/sh\necho "$@" >>"$HOME/calls"; env >>"$HOME/calls"; cat >/dev/null\n',
      0o700,
    );
    const { stdout } = await runProgram(SETUP, {
      ...variables,
      PATH: `${home.at('bin')}:${process.env.PATH}`,
    });
    expect(home.read('calls')).toMatch(/^store [^]*^lookup /m);
    expect(stdout).toMatch(/Waiting for the system's keychain[^]*No keychain took the password/);
    expect(holders(PASSWORD)).toEqual([expect.stringContaining('carddav-mcp/password-')]);
    expect(await search()).toContain('Ada Lovelace');
  },
);

it.skipIf(!available('keyring'))(
  "the password moves to GNOME's keyring, and is found under a host that drops the bus's address",
  async () => {
    const { home, variables, holders } = await prepare(BASIC, {
      CARDDAV_USERNAME: 'ada',
      CARDDAV_PASSWORD: PASSWORD,
    });
    await runProgram(SETUP, variables);
    expect(holders(PASSWORD)).toHaveLength(1);

    // The bus and the keyring are this test's own, and end with the script.
    const script = `
    printf unlock | gnome-keyring-daemon --foreground --unlock --components=secrets >/dev/null &
    trap "kill $!" EXIT
    until dbus-send --session --print-reply --dest=org.freedesktop.DBus / org.freedesktop.DBus.ListNames | grep -q freedesktop.secrets; do sleep 0.1; done
    "$@" && env -i /bin/sh -c "$LOOKUP"`;
    const LOOKUP = home.launchOf('cursor').env.CARDDAV_PASSWORD_COMMAND;
    const { stdout } = await promisify(execFile)(
      'dbus-run-session',
      ['--', 'sh', '-c', script, 'sh', process.execPath, PROGRAM, ...SETUP],
      {
        env: { PATH: process.env.PATH, ...variables, LOOKUP },
      },
    );
    expect(stdout).toContain("The password is in the system's keychain.");
    expect(stdout.split('\n').at(-1)).toBe(PASSWORD);
    expect(holders(PASSWORD)).toEqual([]);
  },
);
