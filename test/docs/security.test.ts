import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';

const rows = readFileSync('SECURITY.md', 'utf8')
  .split('\n')
  .filter((line) => line.startsWith('| ') && !/^\| (?:Guarantee|---) \|/.test(line));

it.each(rows)('names a test that exists: %s', (row) => {
  const [, file, name] = /\| `([\w/.-]+)`: “(.+)” \|$/.exec(row) ?? [];
  expect(readFileSync(`test/${file}`, 'utf8')).toContain(name);
});
