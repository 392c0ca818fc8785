import { expect, test } from 'vitest';
import { hasWords } from '../../../src/search/text/words.ts';

test.each([
  ['acme', 'ACME Corp.', true],
  ['corp acme', 'Acme Corp', true],
  ['mueller', 'Müller & Söhne', true],
  ['müller sohne', 'Mueller & Söhne', true],
  ['mcdonalds', "McDonald's", true],
  ['AT&T', 'AT & T', true],
  ['rolls royce', 'Rolls-Royce plc', true],
  ['Rolls-Royce', 'Rolls Royce', true],
  ['トヨタ', 'トヨタ自動車', true],
  ['⚽', '⚽', true],
  ['acme', 'Acmetal', false],
  ['acme labs', 'Acme Corp', false],
  ['acme', '', false],
  ['&', 'Acme', false],
])('%s in %s: %s', (wanted, text, expected) => expect(hasWords(wanted)(text)).toBe(expected));
