import { expect, test } from 'vitest';
import { Line } from '../../../src/vcard/syntax/line.ts';

test.each([
  ['NOTE;Encoding=B:', 'base64', undefined],
  ['NOTE;BASE64:', 'base64', undefined],
  ['NOTE;QUOTED-\r\n PRINTABLE;UTF-8:', 'quoted-printable', 'UTF-8'],
  ['NOTE;CHAR\r\n SET=latin1:', undefined, 'latin1'],
])('%j names its encoding', (written, encoding, charset) => {
  const line = new Line(`${written}v\r\n`, false);
  expect([line.encoding, line.parameter('CHARSET')]).toEqual([encoding, charset]);
});
