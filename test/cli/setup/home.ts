// A private home folder for `setup`, and the servers that the hosts' files in it describe.
import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { parse as parseJson } from 'jsonc-parser';
import { parse as parseToml } from 'smol-toml';
import { onTestFinished } from 'vitest';
import { bookOf, openServer, vcard } from '../../support/account.ts';
import { loginOf, runProgram, type Variables } from '../../support/program.ts';

const APPLICATIONS = process.platform === 'darwin' ? 'Library/Application Support' : '.config';

/** Each host's file, and its key for servers. */
export const FILES = {
  'claude-desktop': [`${APPLICATIONS}/Claude/claude_desktop_config.json`, 'mcpServers'],
  'claude-code': ['.claude.json', 'mcpServers'],
  codex: ['.codex/config.toml', 'mcp_servers'],
  gemini: ['.gemini/settings.json', 'mcpServers'],
  opencode: ['.config/opencode/opencode.json', 'mcp'],
  cursor: ['.cursor/mcp.json', 'mcpServers'],
  vscode: [`${APPLICATIONS}/Code/User/mcp.json`, 'servers'],
} as const;

export type HostName = keyof typeof FILES;
export const HOSTS = Object.keys(FILES).filter((name): name is HostName => name in FILES);
export type Home = ReturnType<typeof makeHome>;

export interface Launch {
  command: string;
  args: string[];
  env: Variables;
}

/** Its name has a space and a quote, as people's do. */
export function makeHome() {
  const path = realpathSync(mkdtempSync(join(tmpdir(), "carddav-mcp o'home ")));
  onTestFinished(() => rmSync(path, { recursive: true }));
  const at = (file: string) => join(path, file);
  const read = (file: string) => readFileSync(at(file), 'utf8');
  const parse = (file: string) => (file.endsWith('.toml') ? parseToml : parseJson)(read(file));

  return {
    path,
    at,
    read,
    parse,
    write(file: string, content: string | Uint8Array, mode = 0o644) {
      mkdirSync(dirname(at(file)), { recursive: true });
      writeFileSync(at(file), content, { mode });
    },
    /** The text of every file, by path. */
    files(): Record<string, string> {
      const names = readdirSync(path, { recursive: true, encoding: 'utf8' });
      return Object.fromEntries(
        names.filter((name) => statSync(at(name)).isFile()).map((name) => [name, read(name)]),
      );
    },
    launchOf(host: HostName, name = 'contacts'): Launch {
      const [file, section] = FILES[host];
      const entry = parse(file)[section][name];
      const [command, ...args] = [entry.command, entry.args ?? []].flat();
      return { command, args, env: entry.env ?? entry.environment };
    },
  };
}

/** An account with one card, an empty home, and a way to run `setup --yes` for them. */
export async function prepare() {
  const book = bookOf('personal', { 'ada.vcf': vcard('Ada Lovelace') });
  const server = await openServer([book]);
  const home = makeHome();
  const setup = (hosts: string, variables: Variables = {}, ...options: string[]) =>
    runProgram(['setup', '--host', hosts, '--yes', ...options], {
      HOME: home.path,
      ...loginOf(server),
      ...variables,
    });
  return { book, server, home, setup };
}

/** The first id or token with this key in a result, however often its JSON is escaped. */
export function valueIn(result: string, key: string) {
  return new RegExp(`\\b${key}\\\\*":\\\\*"([\\w-]+)`).exec(result)?.[1];
}

/** Starts the server as a desktop host would, without the shell's PATH, and gives one call's result as JSON. */
export async function callThrough(
  { command, args, env }: Launch,
  name: string,
  toolArgs: Record<string, unknown> = {},
) {
  const client = new Client({ name: 'test', version: '0' });
  await client.connect(
    new StdioClientTransport({ command, args, env: { PATH: '', HOME: '/nonexistent', ...env }, cwd: '/' }),
  );
  try {
    return JSON.stringify(await client.callTool({ name, arguments: toolArgs }));
  } finally {
    await client.close();
  }
}
