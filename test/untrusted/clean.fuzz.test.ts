import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { cleanLine, cleanText } from '../../src/untrusted/clean.ts';
import { exactJson } from '../../src/untrusted/exact-json.ts';

const PIECES = [
  ['!', '[', '![', '<', 'img', 'IMG', 'im', 'age', 'g', 'e', 'n', 'b', 'u', '1', ' ', '"', '\\'],
  ['\r', '\n', '\t', '\0', '\b', '\f', '\x7f', '\u0085', '\u2028', '\u2029'],
  ['\u200b', '\u00ad', '\u202e', '\ufeff', '\u034f', '\u3164', '\u{e0041}', '\u{e0100}', '\uffff'],
  ['\u200c', '\u200d', '\ufe0e', '\ufe0f', '\u20e3'],
  ['\ud83d', '\ude00', '\udb40', '\udc41'],
  ['\u0301', '\u0323', '\u0338', '\u0344', '\u0f73', '\u0301'.repeat(29), '\u212a', '\u00e9', '\u{1d160}'],
  ['\u1100', '\u1161', '\u11a8', '\uac00'],
  ['\u0647', '\u06cc', '\u0627', '\u0653', '\u064e'],
  ['\u0915', '\u094d', '\u093c', '\u0958', '\u0d9a', '\u0dd9', '\u0dca', '\u0dcf', '\u0951'],
  ['\u{1f469}', '\u{1f3fd}', '\u2764', '\u2194'],
];
const piece = fc.oneof(...PIECES.map((kind) => fc.constantFrom(...kind)));
const hostile = fc.oneof(
  { weight: 4, arbitrary: fc.string({ unit: piece, maxLength: 40, size: 'max' }) },
  ...PIECES.slice(-5).map((kind) =>
    fc.string({ unit: fc.constantFrom(...kind, '\u200c', '\u200d', '\ufe0f'), maxLength: 20, size: 'max' }),
  ),
  fc.string({ unit: 'binary' }),
);

function holds(check) {
  fc.assert(fc.property(hostile, check));
}

describe.each([
  ['cleanLine', cleanLine],
  ['cleanText', cleanText],
])('%s', (_name, clean) => {
  test('is idempotent', () => {
    holds((text) => clean(clean(text)) === clean(text));
  });

  test('gives well-formed NFC', () => {
    holds((text) => clean(text).isWellFormed() && clean(text).normalize('NFC') === clean(text));
  });

  test('leaves no image', () => {
    holds((text) => !/!\[|<img|<image\b/i.test(clean(text)));
  });

  test('leaves nothing invisible but single joiners and emoji selectors', () => {
    holds((text) => {
      const single = clean(text).replace(/(?<=\P{DI})(?:\ufe0f\u200d|\u200c|\u200d|\ufe0e|\ufe0f)/gu, '');
      expect(single.replaceAll('\n', '')).not.toMatch(/[\p{DI}\p{Cc}\p{Zl}\p{Zp}\p{NChar}]/u);
    });
  });

  test('keeps every visible ASCII character, in order', () => {
    const ascii = (text) => text.normalize('NFD').replace(/[^!-~]/g, '');
    holds((text) => ascii(clean(text)) === ascii(text));
  });
});

test('a line is the note with spaces for its breaks', () => {
  holds((text) => cleanLine(text) === cleanText(text).replaceAll('\n', ' '));
});

describe('exactJson', () => {
  test('parses back to the text', () => {
    holds((text) => JSON.parse(exactJson(text)) === text);
  });

  test('is not changed by cleaning', () => {
    holds((text) => cleanLine(exactJson(text)) === exactJson(text));
  });
});
