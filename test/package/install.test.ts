import { execFile } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readdirSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { promisify } from 'node:util';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { callThrough, makeHome } from '../cli/setup/home.ts';
import { available } from '../servers/installed.ts';
import { startServer } from '../servers/launch.ts';
import { SERVERS } from '../servers/table.ts';
import { bookOf, openServer, vcard } from '../support/account.ts';
import { loginOf, type Variables } from '../support/program.ts';
import { expectReviewPageToWork } from './review-page.ts';

const INSTALL_MS = 600_000;
const QUICK = ['--prefer-offline', '--no-audit'];
const scratch = mkdtempSync(join(tmpdir(), 'carddav-mcp-package-'));
afterAll(() => rmSync(scratch, { recursive: true }));

/** Without the variables that would steer this npm, or lead `setup` to the developer's own folders and keychain. */
async function run(cwd: string, command: string, args: string[], variables: Variables = {}) {
  const env = Object.fromEntries(
    Object.entries(process.env).filter(
      ([name]) => !/^(npm_(?!config_)|npm_config_local|GIT_|XDG_|DBUS_|DISPLAY|CARDDAV_)/.test(name),
    ),
  );
  return (await promisify(execFile)(command, args, { cwd, env: { ...env, ...variables } })).stdout;
}

function copyOfCheckout(name: string) {
  const folder = join(scratch, name);
  const filter = (path: string) => !['node_modules', 'dist', '.git'].includes(basename(path));
  cpSync(process.cwd(), folder, { recursive: true, filter });
  return folder;
}

const SOURCES = {
  async tarball() {
    const folder = copyOfCheckout('packed');
    symlinkSync(join(process.cwd(), 'node_modules'), join(folder, 'node_modules'));
    await run(folder, 'npm', ['pack']);
    return join(folder, readdirSync(folder).find((name) => name.endsWith('.tgz')) ?? '');
  },
  async 'git URL'() {
    const folder = copyOfCheckout('repository');
    await run(folder, 'git', ['init']);
    await run(folder, 'git', ['add', '.']);
    const settings = ['user.name=test', 'user.email=test@example.org', 'commit.gpgsign=false'];
    await run(folder, 'git', [...settings.flatMap((each) => ['-c', each]), 'commit', '-qm', 'Copy']);
    return `git+file://${folder}`;
  },
};

describe.each(Object.entries(SOURCES))('from a %s', { timeout: INSTALL_MS }, (kind, make) => {
  const prefix = join(scratch, `prefix of ${kind}`);
  let source = '';
  beforeAll(async () => {
    source = await make();
  }, INSTALL_MS);

  describe('installed globally', () => {
    const command = join(prefix, 'bin/carddav-mcp');
    const env = { PATH: process.env.PATH ?? '' };
    beforeAll(
      () => run(scratch, 'npm', ['install', '--global', '--prefix', prefix, ...QUICK, source]),
      INSTALL_MS,
    );

    it('holds only the program and its notices, and brings no other package', () => {
      const visible = (path: string) =>
        readdirSync(join(prefix, 'lib/node_modules', path)).filter((name) => !name.startsWith('.'));
      expect(visible('')).toEqual(['carddav-contacts-mcp']);
      expect(visible('carddav-contacts-mcp')).toEqual([
        'CHANGELOG.md',
        'LICENSE',
        'README.md',
        'SECURITY.md',
        'dist',
        'package.json',
      ]);
      expect(visible('carddav-contacts-mcp/dist').filter((name) => !name.endsWith('.js'))).toEqual([
        'THIRD-PARTY-LICENSES.txt',
        'page',
        'xdg-open',
      ]);
    });

    it('serves the demo', async () => {
      const found = await callThrough({ command, args: ['--demo'], env }, 'search_contacts', {
        query: '0171 3920042',
      });
      expect(found).toContain('Jürgen Müller');
    });

    it.skipIf(!available('chromium'))('opens the review page, which works', () =>
      expectReviewPageToWork({ command, args: ['--demo'], env }, '0171 3920042'),
    );

    it.skipIf(!available('radicale')).each(SERVERS.filter(({ name }) => name === 'radicale'))(
      'serves a real book on $name',
      async (radicale) => {
        const server = await startServer(radicale);
        onTestFinished(() => server.stop());
        await (await server.createBook('people')).put('ada.vcf', vcard('Ada Lovelace'));
        const launch = { command, args: [], env: { ...env, ...loginOf(server) } };
        expect(await callThrough(launch, 'search_contacts', { query: 'lovelace' })).toContain('Ada Lovelace');
      },
    );
  });

  it("sets up a host through npx, and that works on when npx's cache is gone", async () => {
    const server = await openServer([bookOf('personal', { a: vcard('Ada Lovelace') })]);
    const home = makeHome();
    // A cache of its own for npx, which shares the downloads. npm still needs the user's settings.
    const config = async (key: string) => (await run(scratch, 'npm', ['config', 'get', key])).trim();
    const cache = join(scratch, `cache of ${kind}`);
    mkdirSync(cache);
    symlinkSync(join(await config('cache'), '_cacache'), join(cache, '_cacache'));
    const variables = {
      HOME: home.path,
      npm_config_cache: cache,
      npm_config_userconfig: await config('userconfig'),
      ...loginOf(server),
    };

    await run(
      scratch,
      'npx',
      ['--yes', ...QUICK, '--package', source, 'carddav-mcp', 'setup', '--host', 'cursor', '--yes'],
      variables,
    );
    rmSync(join(cache, '_npx'), { recursive: true });
    expect(await callThrough(home.launchOf('cursor'), 'search_contacts', { query: 'ada' })).toContain(
      'Ada Lovelace',
    );
    if (available('chromium')) await expectReviewPageToWork(home.launchOf('cursor'), 'ada');
  });
});
