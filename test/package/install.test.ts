import { execFile } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { promisify } from 'node:util';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { available } from '../servers/installed.ts';
import { startServer } from '../servers/launch.ts';
import { SERVERS } from '../servers/table.ts';
import { vcard } from '../support/account.ts';
import { loginOf, type Variables } from '../support/program.ts';

const INSTALL_MS = 600_000;
const scratch = mkdtempSync(join(tmpdir(), 'carddav-mcp-package-'));
afterAll(() => rmSync(scratch, { recursive: true }));

/** Without the variables by which the npm that runs the tests would steer this one. */
async function run(cwd: string, command: string, ...args: string[]) {
  const env = Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^(npm_(?!config_)|npm_config_local|GIT_)/.test(name)),
  );
  return (await promisify(execFile)(command, args, { cwd, env })).stdout;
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
    await run(folder, 'npm', 'pack');
    return join(folder, readdirSync(folder).find((name) => name.endsWith('.tgz')) ?? '');
  },
  async 'git URL'() {
    const folder = copyOfCheckout('repository');
    await run(folder, 'git', 'init');
    await run(folder, 'git', 'add', '.');
    const settings = ['user.name=test', 'user.email=test@example.org', 'commit.gpgsign=false'];
    await run(folder, 'git', ...settings.flatMap((each) => ['-c', each]), 'commit', '-qm', 'Copy');
    return `git+file://${folder}`;
  },
};

describe.each(Object.entries(SOURCES))('installed from a %s', (kind, source) => {
  const home = join(scratch, `home of ${kind}`);

  async function search(query: string, args: string[], env: Variables) {
    const client = new Client({ name: 'test', version: '0' });
    const command = join(home, 'node_modules/.bin/carddav-mcp');
    await client.connect(new StdioClientTransport({ command, args, env, cwd: home }));
    const result = await client.callTool({ name: 'search_contacts', arguments: { query } });
    await client.close();
    return JSON.stringify(result);
  }

  beforeAll(async () => {
    mkdirSync(home);
    writeFileSync(join(home, 'package.json'), '{}');
    await run(home, 'npm', 'install', '--prefer-offline', '--no-audit', await source());
  }, INSTALL_MS);

  it('holds only the program and its notices, and brings no other package', () => {
    const visible = (path: string) => readdirSync(join(home, path)).filter((name) => !name.startsWith('.'));
    expect(visible('node_modules')).toEqual(['carddav-contacts-mcp']);
    expect(visible('node_modules/carddav-contacts-mcp')).toEqual([
      'CHANGELOG.md',
      'LICENSE',
      'README.md',
      'SECURITY.md',
      'dist',
      'package.json',
    ]);
    expect(visible('node_modules/carddav-contacts-mcp/dist').filter((name) => !name.endsWith('.js'))).toEqual(
      ['THIRD-PARTY-LICENSES.txt'],
    );
  });

  it('serves the demo', async () => {
    expect(await search('0171 3920042', ['--demo'], {})).toContain('Jürgen Müller');
  });

  it.skipIf(!available('radicale')).each(SERVERS.filter(({ name }) => name === 'radicale'))(
    'serves a real book on $name',
    async (radicale) => {
      const server = await startServer(radicale);
      try {
        await (await server.createBook('people')).put('ada.vcf', vcard('Ada Lovelace'));
        expect(await search('lovelace', [], loginOf(server))).toContain('Ada Lovelace');
      } finally {
        await server.stop();
      }
    },
  );
});
