import { expect, test } from 'vitest';
import { useEdits, V4 } from './rig.ts';

const edits = useEdits();
const add = (name: string, value = '42') => ({ add: { custom_fields: [{ name, value }] } });
const remove = (name: string) => ({ remove: { custom_fields: [name] } });
const labelled = (name: string, value = '42') => [`item1.X-CUSTOM:${value}`, `item1.X-ABLabel:${name}`];
const SHOE = labelled('Shoe size');

edits.testEach([
  ['a name is a label', [], add('Shoe size'), SHOE],
  ['in capitals too', [], add('IBAN'), labelled('IBAN')],
  ['even where a property has the same word', [], add('Class'), labelled('Class')],
  ['an extension property is itself', [], add('x-custom1'), ['X-CUSTOM1:42']],
  ['so is a standard one that no field shows', [V4], add('PRONOUNS', 'she/her'), ['PRONOUNS:she/her']],
  ['a name adds no property', [], add('X-A:1;b.TEL'), labelled('X-A:1\\;b.TEL')],
  ['nor does a value', [], add('X-A', '1\r\nEMAIL:x@y.test'), ['X-A:1\\nEMAIL:x@y.test']],
  [
    'another value is a second entry',
    ['X-A:1'],
    add('X-A'),
    ['X-A:1', 'X-A:42'],
    [/remove it in the same call/],
  ],
  [
    'unless the old one is removed',
    SHOE,
    { ...remove('Shoe size'), ...add('Shoe size', '43') },
    ['item2.X-CUSTOM:43', 'item2.X-ABLabel:Shoe size'],
  ],
  ['one is removed by its label', [...SHOE, 'X-A:1'], remove('shoe size'), ['X-A:1']],
  ['or by its property', [...SHOE, 'X-A:1', 'X-A:2'], remove('X-A'), SHOE],
  ['or, of several, with its value', ['X-A:1', 'X-A:2'], remove('X-A (2)'), ['X-A:1']],
  [
    'clearing leaves what other fields own',
    [...SHOE, 'X-ABUID:1', 'X-DEATHDATE:2019'],
    { clear: ['custom_fields'] },
    ['X-ABUID:1', 'X-DEATHDATE:2019'],
  ],
]);

const OWNED = [
  'EMAIL',
  'UID',
  'END',
  'VERSION',
  'MEMBER',
  'PHOTO',
  'x-skype',
  'X-ABLabel',
  'X-ADDRESSBOOKSERVER-KIND',
  'X-ANDROID-CUSTOM',
];
edits.testRefusals([
  ...OWNED.map((name): [string[], object, RegExp] => [
    [],
    add(name),
    /custom_fields\[0\]\.name is a property that another field/,
  ]),
  [[], add('a\nEMAIL'), /name must be one line/],
  [[], add('Essay', 'a'.repeat(201)), /over 200 characters/],
  [['EMAIL:a@x.example'], remove('EMAIL'), /matches nothing/],
  [['X-DEATHDATE:2019'], remove('X-DEATHDATE'), /another field/],
]);

test('one that the card has is not added again', async () => {
  await edits.update(SHOE, add('shoe size'));
  expect(edits.writes()).toEqual([]);
});

test("another card's are carried over as they are shown, and found", async () => {
  const { custom_fields } = await edits.get([
    ...SHOE,
    'X-CUSTOM1:Customer 4471',
    'X-MS-TEXT:a',
    'X-MS-TEXT:b',
    'GENDER:F',
  ]);
  const { contact } = await edits.create({ formatted_name: 'Ada Roe', custom_fields });
  expect(contact.custom_fields).toEqual(custom_fields);
  expect((await edits.call('search_contacts', { query: 'Ada 4471' })).contacts).toMatchObject([
    { id: contact.id },
  ]);
});

test("an address's geodata and a doubled job are no custom fields", async () => {
  const cabin = ['a.ADR:;;1 Quay;;;;', 'a.X-ABLabel:Cabin', 'a.TZ:+01:00', 'GEO:1;2', 'ORG:Acme', 'ORG:Acme'];
  const { id, custom_fields, other_properties } = await edits.get([...cabin, 'TZ:-05:00']);
  expect([custom_fields, other_properties]).toEqual([[{ name: 'TZ', value: '-05:00' }], ['TZ', 'GEO']]);
  await edits.call('update_contact', { id, clear: ['custom_fields'] });
  expect(edits.stored()).toEqual(cabin);
  const { changed_fields } = await edits.call('update_contact', { id, clear: ['addresses'] });
  expect(changed_fields).toEqual(['addresses']);
});
