import { expect, test } from 'vitest';
import { cleanLine } from '../../src/untrusted/clean.ts';
import { exactJson } from '../../src/untrusted/exact-json.ts';

test.each([
  ['ordinary letters as they are', 'Müller Иван 山田 हिन्दी 김 😀', '"Müller Иван 山田 हिन्दी 김 😀"'],
  ['line ends, tabs and quotes short', 'a\r\n\t"\\b', '"a\\r\\n\\t\\"\\\\b"'],
  ['other controls long', '\0\b\f\x7f\x85', '"\\u0000\\u0008\\u000c\\u007f\\u0085"'],
  ['line separators', '\u2028\u2029', '"\\u2028\\u2029"'],
  ['invisibles', 'a\u200b\u{e0041}', '"a\\u200b\\udb40\\udc41"'],
  ['a lone surrogate', '\ud83d', '"\\ud83d"'],
  ['what NFC alters', 'e\u0301 \u212b \u1100\u1161', '"e\\u0301 \\u212b \u1100\\u1161"'],
  ['a mark that would compose with an escape', '\n\u0303\u200e\u0301', '"\\n\\u0303\\u200e\\u0301"'],
  ['images', '![a] <IMG', '"\\u0021[a] \\u003cIMG"'],
])('writes %s', (_what, text, literal) => {
  expect(exactJson(text)).toBe(literal);
});

test('keeps a tower of marks whole', () => {
  const text = `x${'\u0316'.repeat(100)}${'\u0301\u0316'.repeat(100_000)}`;
  const literal = exactJson(text);
  expect(JSON.parse(literal) === text).toBe(true);
  expect(cleanLine(literal) === literal).toBe(true);
});
