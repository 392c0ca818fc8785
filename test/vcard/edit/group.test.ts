import { expect, test } from 'vitest';
import { editGroup, newGroup } from '../../../src/vcard/edit/group.ts';
import { isUidReference, readGroup, uidKey } from '../../../src/vcard/read/groups.ts';
import { body, NOW, refusal, COMPARER, STAMP, v3, v4 } from '../cards.ts';

const NOTHING = { addUids: [], removeMembers: [] };

test('a member URI and the UID that it points at have one key', () => {
  expect(['AB-1', 'urn:uuid:ab-1', 'URN:UUID:urn:uuid:AB-1'].map(uidKey)).toEqual(['ab-1', 'ab-1', 'ab-1']);
  const references = ['urn:uuid:1', 'CAFE-01:ABPerson', 'bare'];
  expect([...references, 'mailto:a@b.test', 'tel:1', 'https://a.test'].filter(isUidReference)).toEqual(
    references,
  );
});

test('writes a new group in either convention', () => {
  const group = { name: 'A; B', note: 'x\r\ny', memberUids: ['1', 'urn:uuid:2', 'urn:uuid:1'] };
  expect(body(newGroup({ ...group, convention: 'apple' }, STAMP))).toEqual([
    'UID:new-uid',
    'FN:A\\; B',
    'N:A\\; B;;;;',
    'X-ADDRESSBOOKSERVER-KIND:group',
    'NOTE:x\\ny',
    'X-ADDRESSBOOKSERVER-MEMBER:urn:uuid:1',
    'X-ADDRESSBOOKSERVER-MEMBER:urn:uuid:2',
  ]);
  expect(readGroup(newGroup({ ...group, convention: 'rfc' }, { ...STAMP, version: '4.0' }))).toEqual({
    convention: 'rfc',
    members: ['urn:uuid:1', 'urn:uuid:2'],
  });
  expect(refusal(() => newGroup({ ...group, name: 'a\nb', convention: 'rfc' }, STAMP))).toContain(
    'name must be one line',
  );
});

test('an edit keeps the convention and the other members', () => {
  const card = v4('KIND:group', 'MEMBER:mailto:a@b.test', 'MEMBER:urn:uuid:A', 'MEMBER:urn:uuid:b');
  const result = editGroup(
    card,
    { addUids: ['a', 'urn:uuid:c'], removeMembers: ['urn:uuid:b'] },
    COMPARER,
    NOW,
  );
  expect(body(result)).toEqual([
    'KIND:group',
    'MEMBER:mailto:a@b.test',
    'MEMBER:urn:uuid:A',
    'MEMBER:urn:uuid:c',
  ]);
  expect(editGroup(card, { ...NOTHING, addUids: ['B'] }, COMPARER, NOW)).toBe(card);
});

test.each([
  [['a', 'b', 'urn:uuid:c', 'mailto:d@e.test'], 'new'],
  [['a', 'urn:uuid:b'], 'urn:uuid:new'],
  [['mailto:d@e.test'], 'urn:uuid:new'],
])('beside %j, a member is added as %s, even when all of them leave', (members, spelling) => {
  for (const [kind, member] of [
    ['KIND', 'MEMBER'],
    ['X-ADDRESSBOOKSERVER-KIND', 'X-ADDRESSBOOKSERVER-MEMBER'],
  ]) {
    const card = v3(`${kind}:group`, ...members.map((uri) => `${member}:${uri}`));
    const result = editGroup(card, { addUids: ['urn:uuid:new'], removeMembers: members }, COMPARER, NOW);
    expect(body(result)).toEqual([`${kind}:group`, `${member}:${spelling}`]);
  }
});

test.each([
  ['N:Old', 'N:New'],
  ['N:;Old;;;', 'N:;New;;;'],
  ['N:Other', 'N:Other'],
])('a rename turns %s into %s', (before, after) => {
  const result = editGroup(
    v3('FN:Old', before, 'KIND:group'),
    { ...NOTHING, name: 'New', note: 'x' },
    COMPARER,
    NOW,
  );
  expect(body(result)).toEqual(['FN:New', after, 'KIND:group', 'NOTE:x']);
});
