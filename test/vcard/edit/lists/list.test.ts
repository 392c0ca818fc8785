import { expect, test } from 'vitest';
import type { ContactEdit } from '../../../../src/vcard/fields/model.ts';
import { edit, edited, refusal, v2, v3, v4 } from '../../cards.ts';

type Row = [string, string[], ContactEdit, string[]];

const LABELLED = ['item1.EMAIL;type=INTERNET;type=pref:a@x.test', 'ITEM1.X-ABLabel:Choir'];
const HOME = 'ADR;TYPE=HOME:;;1 Quay\\:;Port;Kent;P1;';

test.each<Row>([
  [
    'adds beside what is there, with a fresh group',
    LABELLED,
    { add: { emails: [{ value: 'b@x.test', types: ['Work'], label: 'Desk' }] } },
    [...LABELLED, 'item2.EMAIL;TYPE=WORK:b@x.test', 'item2.X-ABLabel:Desk'],
  ],
  [
    'replaces a value under its label and parameters',
    LABELLED,
    { add: { emails: [{ value: 'b@x.test', replaces: 'A@x.test' }] } },
    ['item1.EMAIL;type=INTERNET;type=pref:b@x.test', 'ITEM1.X-ABLabel:Choir'],
  ],
  [
    'removes the label with its value',
    [...LABELLED, 'item1.X-ABADR:gb'],
    { remove: { emails: ['a@x.test'] } },
    [],
  ],
  [
    'keeps a label that another value uses',
    [...LABELLED, 'item1.TEL:1'],
    { clear: ['emails'] },
    ['ITEM1.X-ABLabel:Choir', 'item1.TEL:1'],
  ],
  [
    'relabels in place',
    LABELLED,
    { add: { emails: [{ value: 'a@x.test', label: 'Band' }] } },
    ['item1.EMAIL;type=INTERNET;type=pref:a@x.test', 'ITEM1.X-ABLabel:Band'],
  ],
  [
    'moves out of a shared group to be relabelled',
    [...LABELLED, 'item1.TEL:1'],
    { add: { phones: [{ value: '1', label: 'Hut' }] } },
    [...LABELLED, 'item2.TEL:1', 'item2.X-ABLabel:Hut'],
  ],
  [
    'gives a number that is there its new traits',
    ['TEL;type=CELL:+44 7700 900111'],
    { add: { phones: [{ value: '07700900111', types: ['work'], preferred: true }] } },
    ['TEL;type=CELL;TYPE=WORK;TYPE=PREF:+44 7700 900111'],
  ],
  [
    'sets the types of a replacement',
    ['TEL;X-P=1;TYPE=HOME,PREF:1'],
    { add: { phones: [{ value: '2', types: ['work'], replaces: '1' }] } },
    ['TEL;X-P=1;TYPE=WORK;TYPE=PREF:2'],
  ],
  [
    'takes a preference away',
    ['TEL;TYPE=HOME,PREF:1'],
    { add: { phones: [{ value: '1', preferred: false }] } },
    ['TEL;TYPE=HOME:1'],
  ],
  [
    'prefers an exact match',
    ['TEL:+44 7700 900111', 'TEL:07700 900111'],
    { remove: { phones: ['07700 900111'] } },
    ['TEL:+44 7700 900111'],
  ],
  [
    'removes every line of one value',
    ['TEL;TYPE=HOME:1', 'TEL;TYPE=FAX:1'],
    { remove: { phones: ['1'] } },
    [],
  ],
  [
    'makes no duplicate by replacing',
    ['TEL:1', 'TEL:2'],
    { add: { phones: [{ value: '2', replaces: '1' }] } },
    ['TEL:2'],
  ],
  [
    'swaps two values',
    ['TEL;TYPE=HOME:1', 'TEL;TYPE=WORK:2'],
    {
      add: {
        phones: [
          { value: '2', replaces: '1' },
          { value: '1', replaces: '2' },
        ],
      },
    },
    ['TEL;TYPE=HOME:2', 'TEL;TYPE=WORK:1'],
  ],
  [
    'replaces a whole list',
    ['TEL:1'],
    { clear: ['phones'], add: { phones: [{ value: '2' }, { value: '2' }] } },
    ['TEL:2'],
  ],
  [
    'escapes commas in a URL, and tells URLs apart by case',
    ['URL:http://a.test/A\\,b;c'],
    { add: { urls: [{ value: 'http://a.test/a,b;c' }] } },
    ['URL:http://a.test/A\\,b;c', 'URL:http://a.test/a\\,b;c'],
  ],
  [
    "writes a relation Apple's way",
    [],
    { add: { related: [{ value: 'Sam', types: ['spouse'] }] } },
    ['item1.X-ABRELATEDNAMES;TYPE=SPOUSE:Sam', 'item1.X-ABLabel:_$!<Spouse>!$_'],
  ],
  [
    "edits a vendor's line in place",
    ['X-SKYPE:old'],
    { add: { instant_messaging: [{ value: 'new', replaces: 'old' }] } },
    ['X-SKYPE:new'],
  ],
  [
    'corrects one part of an address',
    [HOME],
    { add: { addresses: [{ postal_code: 'P2', replaces: '1 quay:' }] } },
    ['ADR;TYPE=HOME:;;1 Quay\\:;Port;Kent;P2;'],
  ],
  [
    'replaces a whole address',
    [HOME],
    { add: { addresses: [{ street: '2 Hill\r\nRear', locality: 'Ness', replaces: '1 Quay:' }] } },
    ['ADR;TYPE=HOME:;;2 Hill\\nRear;Ness;;;'],
  ],
  [
    'completes an address that is there',
    [HOME],
    { add: { addresses: [{ street: '1 Quay:', country: 'UK' }] } },
    [`${HOME}UK`],
  ],
  [
    'adds the same street in another town',
    [HOME],
    { add: { addresses: [{ street: '1 Quay:', locality: 'Ness' }] } },
    [HOME, 'ADR:;;1 Quay:;Ness;;;'],
  ],
  [
    'tells addresses apart by a further part',
    [HOME, 'ADR:;;1 Quay:;Ness;;;'],
    { remove: { addresses: ['1 Quay:, Ness'] } },
    [HOME],
  ],
  ['finds an address without a street', ['ADR:;;;Ness;;;UK'], { remove: { addresses: ['Ness'] } }, []],
  [
    'edits categories among their neighbours',
    ['CATEGORIES:a\\:,b', 'CATEGORIES:c'],
    { add: { categories: ['d,e', 'A:'] }, remove: { categories: ['B', 'c'] } },
    ['CATEGORIES:a\\:,d\\,e'],
  ],
])('%s', (_, before, change, after) => {
  expect(edited(v3(...before), change)).toEqual(after);
});

test.each<Row>([
  [
    'keeps a tel: URI',
    ['TEL;VALUE=uri;PREF=2:tel:+1-2'],
    { add: { phones: [{ value: '+1-3', replaces: '+1-2' }] } },
    ['TEL;VALUE=uri;PREF=2:tel:+1-3'],
  ],
  [
    'stores as text what is no URI',
    ['TEL;VALUE=uri;PREF=2:tel:+1-2'],
    { add: { phones: [{ value: '+1 3', replaces: '+1-2', preferred: true }] } },
    ['TEL;PREF=1:+1 3'],
  ],
  [
    'writes RELATED',
    [],
    { add: { related: [{ value: 'Sam', types: ['spouse'] }, { value: 'urn:uuid:1' }] } },
    ['RELATED;VALUE=text;TYPE=spouse:Sam', 'RELATED:urn:uuid:1'],
  ],
])('4.0: %s', (_, before, change, after) => {
  expect(edited(v4(...before), change)).toEqual(after);
});

test("edits one component of Android's relation", () => {
  const line = 'X-ANDROID-CUSTOM:vnd.android.cursor.item/relation;Kim;13;;';
  expect(edited(v2(line), { add: { related: [{ value: 'Lu', replaces: 'Kim' }] } })).toEqual([
    line.replace('Kim', 'Lu'),
  ]);
});

test('previous holds the whole list as it was', () => {
  expect(edit(v3(...LABELLED), { clear: ['emails'], add: { phones: [{ value: '1' }] } }).previous).toEqual({
    emails: [{ value: 'a@x.test', types: ['internet'], label: 'Choir', preferred: true }],
    phones: [],
  });
});

test.each<[ContactEdit, string]>([
  [{ remove: { emails: ['z@x.test'] } }, 'remove.emails[0] matches nothing'],
  [{ remove: { categories: ['z'] } }, 'remove.categories[0] matches nothing'],
  [
    { add: { addresses: [{ street: 'z', replaces: '1 Quay' }] } },
    'add.addresses[0].replaces matches 2 different values',
  ],
  [
    { remove: { emails: ['a@x.test'] }, add: { emails: [{ value: 'b', replaces: 'a@x.test' }] } },
    'also removes or replaces',
  ],
])('refuses %j', (change, message) => {
  const card = v3(...LABELLED, 'ADR:;;1 Quay;A', 'ADR:;;1 Quay;B');
  expect(refusal(() => edit(card, change))).toContain(message);
});
