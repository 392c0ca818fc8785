/** @module-tag slow */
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

test(
  'with its row in the table, a field is checked, written, read, found, shown, asked about and cleared',
  async ({ onTestFinished }) => {
    writeFileSync(at(TABLE), readFileSync(at(TABLE), 'utf8').replace('export const FIELDS = {', `$&${ROWS}`));
    await run('tsx', 'codegen/generate.ts');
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
