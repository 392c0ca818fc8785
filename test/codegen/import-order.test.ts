import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { dirname, join, matchesGlob, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { importRules } from '../../codegen/import-order.ts';
import { tempFolder } from '../support/folder.ts';

const FORBIDDEN = {
  'config/a.ts': '../books/model/book.ts',
  'manifest/a.ts': '../../generated/tools.ts',
  'vcard/read/a.ts': '../edit/group.ts',
  'vcard/read/b.ts': 'node:fs',
  'vcard/edit/deeper/a.ts': '../../import/pasted.ts',
  'dav/http/a.ts': '../cards.ts',
  'books/model/a.ts': 'undici',
  'tools/a.ts': '../books/write/committer.ts',
  'tools/b.ts': '@modelcontextprotocol/sdk/types.js',
  'tools/writes/a.ts': '../../../generated/registration.ts',
};
const PERMITTED = {
  'books/model/b.ts': '../../dav/cards.ts',
  'books/index/a.ts': '../../limits.ts',
  'dav/a.ts': './http/client.ts',
  'dav/http/b.ts': 'undici',
  'mcp/a.ts': '../../generated/registration.ts',
};

test('the linter refuses an import from a later layer, also of a type', () => {
  const folder = tempFolder();
  for (const file of ['.oxlintrc.json', 'generated/import-order.jsonc']) cpSync(file, join(folder, file));
  for (const [file, source] of Object.entries({ ...FORBIDDEN, ...PERMITTED })) {
    mkdirSync(dirname(join(folder, 'src', file)), { recursive: true });
    writeFileSync(join(folder, 'src', file), `import type { A } from '${source}';\nexport type B = A;\n`);
  }
  const { stdout } = spawnSync(resolve('node_modules/.bin/oxlint'), ['--format=unix'], {
    cwd: folder,
    encoding: 'utf8',
  });
  const refused = stdout.match(/(?<=^src\/)[\w/.]+(?=:.*no-restricted-imports)/gm);
  expect(new Set(refused)).toEqual(new Set(Object.keys(FORBIDDEN)));
});

test('every source file in a folder is under a rule', () => {
  const files = readdirSync('src', { recursive: true, encoding: 'utf8' }).filter((file) =>
    /\/.*\.ts$/.test(file),
  );
  const rules = importRules();
  expect(files.length).toBeGreaterThan(100);
  expect(files.filter((file) => !rules.some((rule) => matchesGlob(`src/${file}`, rule.files)))).toEqual([]);
});
