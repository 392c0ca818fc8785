import { readdirSync, readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { VARIABLES } from '../../src/config/variables.ts';

const ROOT = new URL('../../', import.meta.url);
const read = (path: string) => readFileSync(new URL(path, ROOT), 'utf8');
const filesIn = (folder: string, ending: string) =>
  readdirSync(new URL(folder, ROOT), { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith(ending) && !name.startsWith('.'))
    .map((name) => folder + name);
const PAGES = ['README.md', 'SECURITY.md', 'tools.yaml', ...filesIn('docs/', '.md')];

// Only the bundle's manifest sets this one.
const FOR_USERS = VARIABLES.filter((name) => name !== 'CARDDAV_BUNDLE');

it.each(FOR_USERS)('%s has a row in the configuration page', (name) => {
  expect(read('docs/configure.md')).toContain(`\n| \`${name}\` |`);
});

it('no page or source file names a variable that does not exist', () => {
  const named = [...PAGES, ...filesIn('src/', '.ts')].flatMap(
    (path) => read(path).match(/CARDDAV_[A-Z_]+/g) ?? [],
  );
  // These are no settings: the server sets the first for the confirm command, and the bundle's form the second.
  const known = [...VARIABLES, 'CARDDAV_QUESTION', 'CARDDAV_BUNDLE_HISTORY'];
  expect(new Set(named)).toEqual(new Set(known.filter((name) => name.startsWith('CARDDAV_'))));
});

it('no page tells anyone to fetch the package by name', () => {
  const byName = /\b(?:npx|npm (?:i|install|add|exec))(?: -[\w-]+)* carddav-(?:contacts-)?mcp(?![\w-])/;
  expect('npm install --global carddav-mcp').toMatch(byName);
  expect(PAGES.filter((path) => byName.test(read(path)))).toEqual([]);
});
