import { describe, expect, test } from 'vitest';
import { cardOf, useEdits, V4 } from './rig.ts';

const edits = useEdits();
const NAME = { given_name: 'Mira', family_name: 'Holt' };

test.each([
  'Ada Roe <Ada@example.org>',
  '"Roe, Ada" <Ada@example.org>,',
  'Roe, Ada <Ada@example.org>',
  'Dr. Zoë Roe (Choir) <Ada@example.org>',
  'Ada@example.org <mailto:Ada@example.org>',
  'Ada Roe [mailto:Ada@example.org]',
  '<Ada@example.org>',
  'mailto:Ada@example.org',
  'MAILTO:Ada%40example.org?subject=Hello',
  'Ada@example.org.',
  'Ada@example.org;',
  '(Ada@example.org).',
  'Ada@example.org)',
  ' Ada@example.org (work) ',
])('%s is stored as the bare address', async (value) => {
  const { notes } = await edits.create({ ...NAME, emails: [{ value }] });
  expect([edits.stored(), notes]).toEqual([['EMAIL:Ada@example.org'], undefined]);
});

test.each(["o'neil+x@example.org", 'zoë@münchen.example', '"a b"@example.org'])(
  '%s is stored as it is',
  async (value) => {
    const { contact, notes } = await edits.create({ ...NAME, emails: [{ value }] });
    expect([contact.emails, notes]).toEqual([[{ value }], undefined]);
  },
);

test.each<[string[], string[]]>([
  [['business'], ['TEL;TYPE=WORK:1']],
  [['Office', 'Fax'], ['TEL;TYPE=WORK;TYPE=FAX:1']],
  [['mobile phone'], ['TEL;TYPE=CELL:1']],
  [['home fax'], ['TEL;TYPE=HOME;TYPE=FAX:1']],
  [['main', 'iPhone', 'other'], ['TEL;TYPE=MAIN;TYPE=IPHONE;TYPE=OTHER:1']],
  [['Büro'], ['item1.TEL:1', 'item1.X-ABLabel:Büro']],
  [
    ['cell', 'Holiday home'],
    ['item1.TEL;TYPE=CELL:1', 'item1.X-ABLabel:Holiday home'],
  ],
  [['constructor'], ['item1.TEL:1', 'item1.X-ABLabel:constructor']],
])('the types %j give %j', async (types, lines) => {
  await edits.create({ ...NAME, phones: [{ value: '1', types }] });
  expect(edits.stored()).toEqual(lines);
});

describe('in an update', () => {
  const phone = (entry: object) => ({ add: { phones: [{ value: '2', ...entry }] } });
  edits.testEach([
    [
      'a type that the card has stays a type',
      ['TEL;TYPE=BOAT:1'],
      phone({ types: ['boat'] }),
      ['TEL;TYPE=BOAT:1', 'TEL;TYPE=BOAT:2'],
    ],
    [
      'a given label wins over another word',
      [],
      phone({ types: ['Büro'], label: 'Desk' }),
      ['item1.TEL:2', 'item1.X-ABLabel:Desk'],
      [/phones\[0\]\.types is no type/],
    ],
    [
      'a word that becomes the label takes no type away',
      ['TEL;TYPE=CELL:1'],
      phone({ types: ['Boat'], replaces: '1' }),
      ['item1.TEL;TYPE=CELL:2', 'item1.X-ABLabel:Boat'],
    ],
    [
      'an address as typed names the stored one',
      ['EMAIL:ada@example.org'],
      { remove: { emails: ['Ada <ada@example.org>'] } },
      [],
    ],
    [
      'what is no address is stored, with a note',
      [],
      { add: { emails: [{ value: 'ask Tom' }] } },
      ['EMAIL:ask Tom'],
      [/not an e-mail address/],
    ],
    ['a birthday in the future gets a note', [], { birthday: '2999-03-04' }, ['BDAY:2999-03-04'], [/future/]],
    [
      'a date says what it loses',
      ['BDAY:1990-03-04'],
      { birthday: '--03-05' },
      ['BDAY;X-APPLE-OMIT-YEAR=1604:1604-03-05'],
      [/loses its year/],
    ],
    [
      'a date as text is a date where it has one reading',
      [],
      { birthday: { text: '29 Dec 1990' } },
      ['BDAY:1990-12-29'],
    ],
    [
      'a second birthday does not take the place of a cleared one',
      ['BDAY:1990-03-04', 'BDAY:1991-03-04'],
      { clear: ['birthday'] },
      [],
      [/second birthday/],
    ],
  ]);
  edits.testRefusals([
    [
      [],
      { birthday: { year: 90, month: 3, day: 4 } },
      /birthday\.year has no century\. Give all four digits/,
    ],
    [[], { anniversary: '0090-03-04' }, /anniversary\.year has no century/],
    [
      [],
      { add: { dates: [{ label: 'Exam', year: 9, month: 3, day: 4 }] } },
      /add\.dates\[0\]\.year has no century/,
    ],
    [[], { add: { dates: [{ label: 'Exam' }] } }, /add\.dates\[0\] has no date/],
    [[], { add: { emails: [{ value: 'a@example.org; Bo <b@example.org>' }] } }, /holds 2 addresses/],
  ]);
});

test('a new card refuses a two-digit year', async () => {
  const args = { address_book: 'home', ...NAME, birthday: { year: 90, month: 3, day: 4 } };
  expect(await edits.fail('create_contact', args)).toMatch(/four digits/);
  expect(edits.writes()).toEqual([]);
});

describe('raw_vcard', () => {
  const NOTE = `NOTE:${'a'.repeat(70)}\r\n > b`;
  test.each(['> ', '>', '> > '])('quoted with %j is mended', async (mark) => {
    await edits.create({ raw_vcard: `Ada wrote:\n${cardOf([NOTE]).replace(/^(?=.)/gm, mark)}` });
    expect(edits.stored()).toEqual([`NOTE:${'a'.repeat(70)}> b`]);
  });

  test.each([
    ['\\n', /literal \\n/],
    ['\\r\\n', /literal \\n/],
    [' ', /lost its line breaks/],
  ])('with %j between its lines names that', async (separator, message) => {
    const raw_vcard = cardOf([]).replaceAll('\r\n', separator);
    expect(await edits.fail('create_contact', { address_book: 'home', raw_vcard })).toMatch(message);
  });
});

describe('a date given as text', () => {
  test.each<[string, object]>([
    ['29.12.1990', { year: 1990, month: 12, day: 29 }],
    ['4 March 1990', { year: 1990, month: 3, day: 4 }],
    ['1990-03-04', { year: 1990, month: 3, day: 4 }],
    ['19900304', { year: 1990, month: 3, day: 4 }],
    ['1990年3月4日', { year: 1990, month: 3, day: 4 }],
    ['3월 4일', { month: 3, day: 4 }],
    ['the 4th of March', { month: 3, day: 4 }],
    ['March 4', { month: 3, day: 4 }],
    ['March 1990', { year: 1990, month: 3 }],
    ['1990', { year: 1990 }],
    ['spring 1990', { text: 'spring 1990' }],
    ['1980-1985', { text: '1980-1985' }],
  ])('%s is stored as %j', async (text, date) => {
    const { contact, notes } = await edits.update([V4], { birthday: { text }, anniversary: { text } });
    expect(/birthday is stored as text/.test(notes)).toBe('text' in date);
    expect([contact.birthday, contact.anniversary]).toEqual([date, date]);
    expect(edits.stored().some((line) => line.includes('VALUE=text'))).toBe('text' in date);
  });

  const UNCERTAIN = [
    '4.3.90',
    '29.12.90',
    '04/05/1985',
    '4.3.',
    '12/25',
    '040390',
    "4 March '90",
    '31.02.1990',
  ];
  edits.testRefusals([
    ...UNCERTAIN.map((text): [string[], object, RegExp] => [
      [],
      { birthday: { text } },
      /birthday\.text is not one certain date/,
    ]),
    [[], { anniversary: { text: '4.3.90' } }, /anniversary\.text is not one/],
    [[], { birthday: { text: '0090-03-04' } }, /no century/],
  ]);

  test('is refused on a new card too', async () => {
    const args = { address_book: 'home', ...NAME, birthday: { text: '4.3.90' } };
    expect(await edits.fail('create_contact', args)).toMatch(/not one certain date/);
  });

  test('that the card has already changes nothing', async () => {
    await edits.update(['BDAY:04/05/1985'], { birthday: { text: '04/05/1985' } });
    expect(edits.writes()).toEqual([]);
  });
});
