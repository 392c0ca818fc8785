import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { getMcpConfigForManifest } from '@anthropic-ai/mcpb';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { afterAll, beforeAll, expect, it, onTestFinished } from 'vitest';
import { startMemoryServer } from '../servers/memory.ts';
import { bookOf, vcard } from '../support/account.ts';

const scratch = mkdtempSync(join(tmpdir(), 'carddav-mcp-mcpb-'));
const unpacked = join(scratch, 'Claude Extensions');
const npm = (...args: string[]) => promisify(execFile)('npm', args);
const manifest = () => JSON.parse(readFileSync(join(unpacked, 'manifest.json'), 'utf8'));

beforeAll(async () => {
  await npm('run', 'bundle', '--', join(scratch, 'carddav-mcp.mcpb'));
  await npm('exec', '--no', '--', 'mcpb', 'unpack', join(scratch, 'carddav-mcp.mcpb'), unpacked);
});
afterAll(() => rmSync(scratch, { recursive: true }));

/** Starts the unpacked bundle as its manifest says, with the required fields and these. */
async function install(fields: Record<string, string | boolean>) {
  const server = await startMemoryServer([bookOf('personal', { a: vcard('Ada Lovelace') })]);
  onTestFinished(() => server.stop());
  const { url, username, password } = server;
  const launch = await getMcpConfigForManifest({
    manifest: manifest(),
    extensionPath: unpacked,
    systemDirs: {},
    userConfig: { url, username, password, ...fields },
    pathSeparator: '/',
  });
  const client = new Client({ name: 'test', version: '0' });
  await client.connect(new StdioClientTransport({ ...(launch ?? assert.fail()), cwd: scratch }));
  onTestFinished(() => client.close());
  const found = await client.callTool({ name: 'search_contacts', arguments: { query: 'ada' } });
  expect(JSON.stringify(found)).toContain('Ada Lovelace');
  return { client, env: launch?.env, tools: (await client.listTools()).tools.map(({ name }) => name) };
}

it('is valid, and marks the password as sensitive', async () => {
  expect(
    (await npm('exec', '--no', '--', 'mcpb', 'validate', join(unpacked, 'manifest.json'))).stdout,
  ).toContain('passes');
  expect(manifest().user_config.password.sensitive).toBe(true);
});

it.each<[string, Record<string, string>]>([
  ['never touched', {}],
  ['blank', { read_only: '', show_names: '', state_dir: '' }],
])('works with its optional fields %s, and then writes nothing', async (_state, fields) => {
  const { client, tools } = await install(fields);
  expect(tools).toEqual(manifest().tools.map(({ name }: { name: string }) => name));
  await client.close();
  expect(readdirSync(scratch)).toEqual(['Claude Extensions', 'carddav-mcp.mcpb']);
});

it('passes its switches on', async () => {
  const { tools, env } = await install({ read_only: true, show_names: true });
  expect(tools).toHaveLength(10);
  expect(env?.CARDDAV_SHOW_NAMES).toBe('true');
});
