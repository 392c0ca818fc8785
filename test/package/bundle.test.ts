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
import { reply } from '../../src/demo/server/replies.ts';
import { callThrough, type Launch, makeHome, valueIn } from '../cli/setup/home.ts';
import { available } from '../servers/installed.ts';
import { bookOf, openServer, vcard } from '../support/account.ts';
import type { Variables } from '../support/program.ts';
import { expectReviewPageToWork } from './review-page.ts';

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
async function install(fields: Record<string, string | boolean>, variables: Variables = {}) {
  const book = bookOf('personal', { 'ada.vcf': vcard('Ada Lovelace') });
  const server = await openServer([book], { auth: 'none' });
  const userConfig = { url: server.url, username: 'ada', password: 'secret', ...fields };
  const basic = `Basic ${Buffer.from(`ada:${userConfig.password.trimEnd()}`).toString('base64')}`;
  server.intercept(({ headers }) => (headers.authorization === basic ? undefined : reply(401)));
  const {
    command,
    args = [],
    env,
  } = (await getMcpConfigForManifest({
    manifest: manifest(),
    extensionPath: unpacked,
    systemDirs: {},
    userConfig,
    pathSeparator: '/',
  })) ?? assert.fail();
  const home = makeHome();
  const launch = {
    command,
    args,
    env: { ...env, HOME: home.path, PATH: process.env.PATH ?? '', ...variables },
  };
  return { book, home, launch, search: () => callThrough(launch, 'search_contacts', { query: 'ada' }) };
}

it('is valid, and marks the password as sensitive', async () => {
  expect(
    (await npm('exec', '--no', '--', 'mcpb', 'validate', join(unpacked, 'manifest.json'))).stdout,
  ).toContain('passes');
  expect(manifest().user_config.password.sensitive).toBe(true);
});

it.each<[string, Record<string, string>]>([
  ['never touched', {}],
  ['blank', { read_only: '', show_names: '', keep_history: '', state_dir: '' }],
])('with its optional fields %s, brings a deleted card back after a restart', async (_state, fields) => {
  const { book, home, launch, search } = await install(fields, { CARDDAV_CONFIRM_COMMAND: 'true' });
  const id = valueIn(await search(), 'id');
  const deleted = await callThrough(launch, 'delete_contact', { id, expected_name: 'Ada Lovelace' });
  expect(book.get('ada.vcf')).toBeUndefined();
  await callThrough(launch, 'create_contact', { undo: valueIn(deleted, 'undo_token') });
  expect(book.get('ada.vcf')).toBeDefined();
  expect(readdirSync(home.at('.local/state/carddav-mcp'))).toHaveLength(1);
});

it('writes nothing when the history is switched off', async () => {
  const { book, home, launch, search } = await install(
    { keep_history: false, state_dir: '~/picked' },
    { CARDDAV_CONFIRM_COMMAND: 'true' },
  );
  await callThrough(launch, 'delete_contact', {
    id: valueIn(await search(), 'id'),
    expected_name: 'Ada Lovelace',
  });
  expect(book.get('ada.vcf')).toBeUndefined();
  expect(home.files()).toEqual({});
});

it('lists its tools, and passes its switches on', async () => {
  const toolsOf = async ({ launch }: { launch: Launch }) => {
    const client = new Client({ name: 'test', version: '0' });
    await client.connect(new StdioClientTransport(launch));
    onTestFinished(() => client.close());
    return (await client.listTools()).tools.map(({ name }) => name);
  };
  expect(await toolsOf(await install({}))).toEqual(
    manifest().tools.map(({ name }: { name: string }) => name),
  );
  const switched = await install({ read_only: true, show_names: true });
  expect(await toolsOf(switched)).toHaveLength(10);
  expect(switched.launch.env).toHaveProperty('CARDDAV_SHOW_NAMES', 'true');
});

it("signs in with a password that holds $&, $` and $', which the loader alters", async () => {
  const { search } = await install({ password: "$'a$&b$`c$1$&$'$\r\n" });
  expect(await search()).toContain('Ada Lovelace');
});

it('names the loader as a likely cause when a password with $$ is rejected', async () => {
  const { search } = await install({ password: 'pa$$word' });
  expect(await search()).toMatch(/rejected.*likely cause.*\$\$/);
});

it.skipIf(!available('chromium'))('opens the review page, which works', async () => {
  const { book, launch } = await install({});
  await expectReviewPageToWork(launch, 'ada');
  expect(String(book.get('ada.vcf')?.bytes)).toContain('TITLE:Reviewed');
});
