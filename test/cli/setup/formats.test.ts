import fc from 'fast-check';
import { expect, it } from 'vitest';
import { applySettings } from '../../../src/cli/setup/hosts/format.ts';
import { JSON_FORMAT } from '../../../src/cli/setup/hosts/json.ts';
import { TOML_FORMAT } from '../../../src/cli/setup/hosts/toml.ts';

it.each<[string, string, unknown, string]>([
  ['an empty file', '', 1, '{\n  "a": {\n    "b": 1\n  }\n}\n'],
  ['a file of comments', '// note', 1, '// note\n{\n  "a": {\n    "b": 1\n  }\n}\n'],
  ['a comment after the last key', '{"a": {\n  "x": 0 // x\n}}', 1, '{"a": {\n  "x": 0, // x\n  "b": 1\n}}'],
  ['a trailing comma', '{"a": {\n  "x": 0,\n}}', 1, '{"a": {\n  "x": 0,\n  "b": 1\n}}'],
  [
    'a list that grows',
    '{"a": {"b": [\n  1 /* one */\n]}}',
    [1, 2],
    '{"a": {"b": [\n  1, /* one */\n  2\n]}}',
  ],
  ['the last key removed', '{"a": {\n  "x": 0, // x\n  "b": 1\n}}', undefined, '{"a": {\n  "x": 0 // x\n}}'],
  [
    'the first key removed',
    '{"a": {\n  // b\n  "b": 1,\n  // x\n  "x": 0\n}}',
    undefined,
    '{"a": {\n  // b\n  // x\n  "x": 0\n}}',
  ],
  [
    'a number too long for JavaScript',
    '{"n": 12345678901234567890, "a": {"b": 0}}',
    1,
    '{"n": 12345678901234567890, "a": {"b": 1}}',
  ],
])('JSON: %s', (_case, before, value, after) => {
  expect(applySettings(JSON_FORMAT, before, [{ path: ['a', 'b'], value }])).toBe(after);
});

it('JSON: any change leaves every comment, wherever it stands', () => {
  const keys = fc.constantFrom('a', 'b', 'c');
  const leaf = fc.oneof(fc.nat(2), fc.array(fc.nat(1), { maxLength: 0 }));
  const table = fc.dictionary(keys, fc.oneof(leaf, fc.dictionary(keys, leaf)));
  const gaps = fc.infiniteStream(fc.constantFrom('', ' ', '\n', '/* c */', ' // c\n'));
  fc.assert(
    fc.property(fc.dictionary(keys, fc.nat(2)), table, gaps, (old, value, gap) => {
      // A comment inside a member goes with that member, so these stand between them.
      const before = JSON.stringify({ a: old, z: 0 }).replace(
        /[{,]|(?=\})/g,
        (mark) => mark + gap.next().value,
      );
      const after = applySettings(JSON_FORMAT, before, [{ path: ['a'], value }]);
      expect(JSON_FORMAT.parse(after)).toEqual({ a: value, z: 0 });
      expect(after.match(/\/\* c|\/\/ c/g)).toEqual(before.match(/\/\* c|\/\/ c/g));
    }),
  );
});

it.each<[string, string, string]>([
  ['no last line end', 'x = 1', 'x = 1\n\n[a.b]\nk = 1\n'],
  ['Windows line ends', 'x = 1\r\n', 'x = 1\r\n\r\n[a.b]\r\nk = 1\r\n'],
  [
    'an earlier table, in its place',
    '# b\n["a".b] # mine\nk = [\n  "#0", # zero\n]\n\n[a.b.env]\nv = 0\n\n# c\n[a.bc]\nk = 2\n',
    '# b\n# mine\n[a.b]\nk = 1\n# zero\n\n# c\n[a.bc]\nk = 2\n',
  ],
  ['a header inside a string', 's = """\n[a.b]\n"""\n', 's = """\n[a.b]\n"""\n\n[a.b]\nk = 1\n'],
  ['an inline entry', '[a]\nb = { k = 0 }\nc = 2\n', '[a]\nc = 2\n\n[a.b]\nk = 1\n'],
])('TOML: %s', (_case, before, after) => {
  expect(applySettings(TOML_FORMAT, before, [{ path: ['a', 'b'], value: { k: 1 } }])).toBe(after);
});
