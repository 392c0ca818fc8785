import { expect, test } from 'vitest';
import { loadValueComparer } from '../../../src/tools/writes/value-comparer.ts';

test.each([
  ['+49 151 12345678', '0151/123 456 78', true],
  ['+49 (0)151 12345678', '0049 151 12345678', true],
  ['011 44 20 7946 0958', '020 7946 0958', true],
  ['1 (202) 555-0112', '202.555.0112', true],
  ['\u202a+1 202 555 0112\u202c', 'tel:+1-202-555-0112', true],
  ['tel:555-0112;phone-context=+1-202', '+1 202 555 0112', true],
  ['+1 202 555 0162;ext=88', '(202) 555-0162 x88', true],
  ['+1 202 555 0162 (ext. 88)', '202 555 0162,88', true],
  ['138 0013 8000', '+86 138 0013 8000', true],
  ['8 (495) 511-28-77', '007 495 5112877', true],
  ['11 91234 5678', '+55 11 91234-5678', true],
  ['49 151 12345678', '+49 151 12345678', true],
  ['49 30 123456', '0049 30 123456', true],
  ['112', '1 1 2', true],
  ['1-800-FLOWERS', '1 800 flowers', true],
  ['+1 202 555 0162 x88', '+1 202 555 0162 x89', false],
  ['+1 202 555 0162 x88', '+1 202 555 0162', false],
  ['555 0112', '+1 202 555 0112', false],
  ['+49 151 12345678', '+43 151 12345678', false],
  ['020 7946 0958', '+1 207 946 0958', false],
  ['1-800-FLOWERS', '1-800-CONTACT', false],
  ['*100#', '100', false],
  ['ask reception', 'unknown', false],
])('%s against %s', async (a, b, expected) => {
  const values = await loadValueComparer();
  expect([values.samePhone(a, b), values.samePhone(b, a)]).toEqual([expected, expected]);
});
