// Adds two throwaway fields to a copy of the project, as docs/architecture.md says to.
import { execFile } from 'node:child_process';
import { cpSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { connect } from '../../support/client.ts';

const ROOT = fileURLToPath(new URL('../../..', import.meta.url));
const TABLE = 'src/vcard/fields/table.ts';
const CHECK = 'src/tools/plan/edit-schema-check.ts';
const SLOW_MS = 300_000;

const ROWS = `
  pronouns: { kind: 'text', properties: ['PRONOUNS'], search: { weight: 0.3 } },
  hobbies: { kind: 'entries', properties: ['HOBBY'], search: { weight: 0.3 } },`;

let cwd: string;
const at = (path: string) => join(cwd, path);
const run = (program: string, ...args: string[]) =>
  promisify(execFile)(join(ROOT, 'node_modules/.bin', program), args, { cwd });

beforeAll(() => {
  cwd = mkdtempSync(join(tmpdir(), 'carddav-mcp-field-'));
  for (const name of ['src', 'codegen', 'generated', 'tools.yaml', 'package.json', 'tsconfig.json']) {
    cpSync(join(ROOT, name), at(name), { recursive: true });
  }
  symlinkSync(join(ROOT, 'node_modules'), at('node_modules'));
});
afterAll(() => rmSync(cwd, { recursive: true }));

/** Declares `pronouns` wherever `role` is, and `hobbies` wherever `urls` is. */
function declared(manifest: string) {
  return manifest
    .replace(/^( +)role(:.*\n)/gm, '$&$1pronouns$2')
    .replace(/^( +)urls(:.*\n)/gm, '$&$1hobbies$2')
    .replace(/values:\s+\[formatted_name,/, '$& pronouns, hobbies,');
}

async function setUp({ inTable, inManifest }: { inTable: boolean; inManifest: boolean }) {
  const [table, manifest] = [TABLE, 'tools.yaml'].map((path) => readFileSync(join(ROOT, path), 'utf8'));
  writeFileSync(at(TABLE), String(table).replace('export const FIELDS = {', `$&${inTable ? ROWS : ''}`));
  writeFileSync(at('tools.yaml'), inManifest ? declared(String(manifest)) : String(manifest));
  await run('tsx', 'codegen/generate.ts');
}

/** The fields that each failing line of the check names. */
async function disagreements() {
  const { stdout } = await run('tsc').catch((error: { stdout: string }) => error);
  const lines = readFileSync(at(CHECK), 'utf8').split('\n');
  const found: Record<string, string[]> = {};
  for (const [, row, message = ''] of stdout.matchAll(
    /edit-schema-check\.ts\((\d+),\d+\): (.*(?:\n .*)*)/g,
  )) {
    const name =
      /export type (\w+)(?![^]*export type)/.exec(lines.slice(0, Number(row)).join('\n'))?.[1] ?? '';
    found[name] = ['hobbies', 'pronouns'].filter((field) => message.includes(field));
  }
  return found;
}

test.each([
  ['a row without its entries in tools.yaml', { inTable: true, inManifest: false }],
  ['entries in tools.yaml without their row', { inTable: false, inManifest: true }],
])(
  'the type check fails for %s, in every place',
  async (_, where) => {
    await setUp(where);
    const some = expect.arrayContaining([expect.any(String)]);
    expect(await disagreements()).toEqual({
      InResult: some,
      InSummary: some,
      InPrevious: some,
      InCreate: some,
      InUpdate: ['pronouns'],
      InAdd: ['hobbies'],
      InRemove: ['hobbies'],
      InClear: some,
    });
  },
  SLOW_MS,
);

test(
  'with both, a field is checked, written, read, found, shown, asked about and cleared',
  async ({ onTestFinished }) => {
    await setUp({ inTable: true, inManifest: true });
    await run('tsc');
    await run('tsx', 'codegen/build.ts');
    const session = await connect({}, { program: at('dist/main.js'), args: ['--demo'] });
    onTestFinished(session.close);
    const { call, questions } = session;

    const id = await session.idOf((await call('list_contacts', { limit: 1 })).contacts[0].name);
    expect(await session.fail('update_contact', { id, pronouns: 'a\nb' })).toContain(
      'pronouns must be one line',
    );
    const hobbies = [{ value: 'Falconry', label: 'Sundays' }];
    const updated = await call('update_contact', { id, pronouns: 'xe/xem', add: { hobbies } });
    expect(updated).toMatchObject({
      changed_fields: ['pronouns', 'hobbies'],
      contact: { pronouns: 'xe/xem', hobbies },
    });
    expect(questions.at(-1)).toMatch(/pronouns.*xe\/xem[^]*hobbies.*Falconry/);

    const { contacts } = await call('search_contacts', {
      query: 'falconry xem',
      show: ['pronouns', 'hobbies'],
    });
    expect(contacts).toMatchObject([{ id, matched: ['PRONOUNS', 'HOBBY'], pronouns: 'xe/xem', hobbies }]);

    const cleared = await call('update_contact', {
      id,
      clear: ['pronouns'],
      remove: { hobbies: ['falconry'] },
    });
    expect(cleared.previous).toEqual({ pronouns: 'xe/xem', hobbies });
    expect(JSON.stringify(cleared.contact)).not.toMatch(/xem|Falconry|Sundays/);
  },
  SLOW_MS,
);
