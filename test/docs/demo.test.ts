import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { promisify } from 'node:util';
import { beforeAll, expect, it } from 'vitest';
import { PROGRAM } from '../support/program.ts';

let printed: string;
beforeAll(async () => {
  const { stdout } = await promisify(execFile)(process.execPath, [
    '--import',
    'tsx',
    'docs/demo.ts',
    PROGRAM,
  ]);
  printed = stdout;
});

const answerTo = (question: string) => printed.split('\n# ').find((part) => part.startsWith(question)) ?? '';

it.each([
  ['Who has 0171 / 392 00 42?', ['Jürgen Müller']],
  ['Find Olga Smirnova.', ['Ольга Смирнова']],
  ['Who in the family has no e-mail?', ['Ngozi Okafor', 'Tunde Okafor']],
  ['Whose birthday is in November?', ['Νίκος Παπαδάκης', "Siobhán O'Connell"]],
  ['Do I have anyone twice?', ['Dan Whitfield', 'Daniel Whitfield']],
])("the demo gives the README's answer to: %s", (question, names) => {
  expect(readFileSync('README.md', 'utf8')).toContain(`| ${question} |`);
  expect([...answerTo(question).matchAll(/"name":"([^"]+)"/g)].map(([, name]) => name)).toEqual(names);
});

it('the demo asks before a change, undoes it and flags the hostile card', () => {
  expect(answerTo('Do I have')).toContain('"confidence":"high"');
  expect(answerTo('Add Jürgen')).toMatch(/\[dialog\] Update one contact[^]*"changed_fields":\["emails"\]/);
  expect(answerTo('No, take')).toMatch(/\[dialog\] Undo an update[^]*"changed_fields":\["emails"\]/);
  expect(answerTo('Victor')).toMatch(/"name":"Victor Crane".*"signals":\["instruction_override"/);
});
