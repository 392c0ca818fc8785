import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { TOOLS } from '../../generated/tools.ts';
import { explain, Failure } from '../../src/messages/failure.ts';
import { advice, counted, join, quoted, say } from '../../src/messages/message.ts';

test('a plain string cannot be spoken', () => {
  const foreign = String(Date.now());
  // @ts-expect-error The type check is the guard.
  expect(say`${foreign}`.render()).toBe(foreign);
  // @ts-expect-error The type check is the guard.
  expect(join([foreign]).render()).toBe(foreign);
});

test('numbers and counts read as English', () => {
  expect(join([counted(1, 'card'), counted(0, 'card'), say`${40_000}`]).render()).toBe(
    '1 card, 0 cards, 40,000',
  );
  expect(say`${999} ${1000} ${-1_234_567} ${1234.5}`.render()).toBe('999 1,000 -1,234,567 1,234.5');
});

test('advice is spoken only for an enabled tool, however deeply it is nested', () => {
  const words = say`Failed: ${join([say`no id.${advice('get_group', say`Use get_group.`)}`])}`;
  expect(words.render(new Set(['get_group']))).toBe('Failed: no id. Use get_group.');
  expect(words.render(new Set(['get_contact']))).toBe('Failed: no id.');
});

test('no message in the source names a tool, except as advice for that tool', () => {
  const root = new URL('../../src/', import.meta.url);
  const files = readdirSync(root, { recursive: true, encoding: 'utf8' }).filter((file) =>
    file.endsWith('.ts'),
  );
  const source = files.map((file) => readFileSync(new URL(file, root), 'utf8')).join('');
  for (const { name } of TOOLS) {
    const unadvised = source.replace(new RegExp(`advice\\(\\s*'${name}',\\s*say\`[^\`]*\``, 'g'), '');
    const messages = unadvised.replace(/advice\(\s*'\w+',\s*say`/g, '').match(/say`[^`]*/g) ?? [];
    expect(messages.length).toBeGreaterThan(100);
    expect(messages.filter((text) => new RegExp(`\\b${name}\\b`).test(text))).toEqual([]);
  }
});

test("a caller's value is escaped, put on one line and cut short", () => {
  expect(quoted('a\n"![<\u202e').render()).toBe(String.raw`"a\u000a\u0022\u0021\u005b\u003c\u202e"`);
  expect(quoted('x'.repeat(1e6)).render()).toBe(`"${'x'.repeat(40)}..."`);
});

test('any exception but a Failure becomes a fixed sentence', () => {
  expect(explain(new Failure('busy', say`Busy.`)).render()).toBe('Busy.');
  for (const error of [new Error('card text'), 'card text', { words: 'card text' }])
    expect(explain(error).render()).toMatch(/^carddav-mcp met an internal error\.[\w ,]*\.$/);
});
