import { expect, test, vi } from 'vitest';
import { headOf } from '../../../src/vcard/syntax/head.ts';
import { parseParameters } from '../../../src/vcard/syntax/parameters.ts';

vi.mock('../../../src/vcard/syntax/parameters.ts', { spy: true });

test('parameters that name no encoding are read only when asked for', () => {
  const head = headOf(`X-A${';a'.repeat(1000)}:v\r\n`, false);
  expect(head).toMatchObject({ name: 'X-A', encoding: undefined, charset: undefined });
  expect(parseParameters).not.toHaveBeenCalled();
  expect(head.parameters).toHaveLength(1000);
});

test.each([
  ['NOTE;Encoding=B:', 'base64', undefined],
  ['NOTE;BASE64:', 'base64', undefined],
  ['NOTE;QUOTED-\r\n PRINTABLE;UTF-8:', 'quoted-printable', 'UTF-8'],
  ['NOTE;CHAR\r\n SET=latin1:', undefined, 'latin1'],
])('%j names its encoding', (written, encoding, charset) => {
  expect(headOf(`${written}v\r\n`, false)).toMatchObject({ encoding, charset });
});
