import { describe, expect, test } from 'vitest';
import { cardBytes } from '../../../src/vcard/syntax/card.ts';
import type { ContactEdit } from '../../../src/vcard/fields/model.ts';
import { caseBytes, edit, edited, parsed, refusal, reread, REV, source, v2, v3, v4 } from '../cards.ts';

test('changes one line and REV, and nothing else', () => {
  const bytes = caseBytes('edit-keeps-the-rest.vcf');
  const { card, ...report } = edit(parsed(bytes), { title: 'Pilot, retired' });
  const expected = bytes
    .toString()
    .replace('Harbour pilot', 'Pilot\\, retired')
    .replace('REV:20240506T070809Z', REV);
  expect(cardBytes(card).toString()).toBe(expected);
  expect(report).toEqual({
    changedFields: ['title'],
    previous: { title: 'Harbour pilot' },
    changes: [
      expect.objectContaining({
        field: 'title',
        action: 'replaced',
        given: 'Pilot, retired',
        old: 'Harbour pilot',
        remarks: [],
      }),
    ],
    notes: [],
  });
});

test('returns the card as it is when every value is shown that way already', () => {
  const card = v3('FN:A', 'TITLE:Cafe\u0301\u200b', 'EMAIL:A@b.test', 'BDAY:19850415', 'NICKNAME:Al,Bert');
  const change: ContactEdit = {
    title: 'Café',
    nickname: 'Al, Bert',
    birthday: { year: 1985, month: 4, day: 15 },
    add: { emails: [{ value: 'a@B.test' }] },
    clear: ['note', 'phones'],
  };
  expect(edit(card, change)).toMatchObject({ changedFields: [], previous: {}, changes: [] });
  expect(edit(card, change).card).toBe(card);
});

test("writes in the card's own line ends and encoding", () => {
  const card = parsed(
    'BEGIN:VCARD\nVERSION:2.1\nTITLE;LANGUAGE=de;CHARSET=latin1;QUOTED-PRINTABLE:=E4\nEND:VCARD',
  );
  expect(cardBytes(edit(card, { title: 'ö', role: 'a, b' }).card).toString()).toBe(
    `BEGIN:VCARD\nVERSION:2.1\nTITLE;LANGUAGE=de;QUOTED-PRINTABLE;CHARSET=UTF-8:=C3=B6\nROLE:a, b\n${REV}\nEND:VCARD`,
  );
});

test.each(['\n', '\r', '\r\n\r\n'])('a rewritten line keeps its own line end, %j', (end) => {
  const card = (title: string, number: string, rev: string) =>
    `BEGIN:VCARD\r\nVERSION:3.0\r\nTITLE:${title}${end}TEL:${number}${end}${rev}${end}END:VCARD`;
  const change = { title: 'b', add: { phones: [{ value: '2', replaces: '1' }] } };
  expect(cardBytes(edit(parsed(card('a', '1', 'REV:1')), change).card).toString()).toBe(card('b', '2', REV));
});

test('keeps bytes that are not UTF-8 in the parts of a line that it does not change', () => {
  const card = parsed(Buffer.from(source('3.0', 'FN:x', 'N:Müller;A', 'NOTE:é'), 'latin1'));
  const text = cardBytes(edit(card, { given_name: 'B', append_note: 'more' }).card).toString('latin1');
  expect(text).toBe(source('3.0', 'FN:x', 'N:Müller;B', 'NOTE:é\\nmore', REV));
});

test.each<[string[], ContactEdit, string[], object]>([
  [['FN:x', 'N:Doe;Jo;A,B;;'], { given_name: 'Al' }, ['FN:x', 'N:Doe;Al;A,B;;'], { given_name: 'Jo' }],
  [['FN:x', 'N:Doe'], { clear: ['family_name'] }, ['FN:x', 'N:'], { family_name: 'Doe' }],
  [['FN:x', 'ORG:A;B\\:;C'], { organization: 'Z' }, ['FN:x', 'ORG:Z;B\\:;C'], { organization: 'A' }],
  [['FN:x', 'ORG:A;B;C'], { department: 'Z' }, ['FN:x', 'ORG:A;Z'], { department: 'B, C' }],
  [['FN:x', 'ORG:A;B'], { clear: ['organization'] }, ['FN:x', 'ORG:;B'], { organization: 'A' }],
  [
    ['FN:x', 'ORG:A;B'],
    { clear: ['organization', 'department'] },
    ['FN:x'],
    { organization: 'A', department: 'B' },
  ],
  [['TITLE:A', 'TITLE:B'], { title: 'Z' }, ['TITLE:Z', 'TITLE:B'], { title: 'A' }],
  [['TITLE:A', 'TITLE:B'], { clear: ['title'] }, ['TITLE:B'], { title: 'A' }],
  [['TITLE:'], { title: 'Z' }, ['TITLE:Z'], {}],
  [['NICKNAME:Al,Bert'], { nickname: 'Z' }, ['NICKNAME:Z'], { nickname: 'Al, Bert' }],
  [['NOTE:a', 'NOTE:b'], { note: 'y\r\nz' }, ['NOTE:y\\nz'], { note: 'a\nb' }],
  [['NOTE:a\u200b\\:\\'], { append_note: 'z' }, ['NOTE:a\u200b\\:\\\\\\nz'], { note: 'a\u200b:\\' }],
  [[], { append_note: 'z' }, ['NOTE:z'], {}],
  [
    ['FN:Mum', 'N:Doe;Jo'],
    { clear: ['formatted_name'] },
    ['FN:Jo Doe', 'N:Doe;Jo'],
    { formatted_name: 'Mum' },
  ],
])('%j with %j', (before, change, after, previous) => {
  expect(edited(v3(...before), change)).toEqual(after);
  expect(edit(v3(...before), change).previous).toEqual(previous);
});

describe('FN', () => {
  test.each<[string, string, ContactEdit, string]>([
    ['Jo Doe', 'N:Doe;Jo;Ann;Dr.;', { family_name: 'Roe' }, 'Jo Roe'],
    ['Doe, Jo', 'N:Doe;Jo;;;', { given_name: 'Al', name_prefix: 'Dr.' }, 'Doe, Dr. Al'],
    ['Doe, Dr. Jo', 'N:Doe;Jo;;Dr.;', { clear: ['name_prefix'] }, 'Doe, Jo'],
    ['DOE Jo', 'N:Doe;Jo;;;', { given_name: 'Al' }, 'DOE Al'],
    ['Dr. Jo A. Doe, PhD', 'N:Doe;Jo;Ann;Dr.;PhD', { additional_names: 'Bea' }, 'Dr. Jo B. Doe, PhD'],
    ['Jo A B Doe', 'N:Doe;Jo;A,B;;', { family_name: 'Roe' }, 'Jo A B Roe'],
    ['Jo Doe', 'N:Doe;Jo;;;', { additional_names: 'Ann', name_suffix: 'Jr.' }, 'Jo Ann Doe Jr.'],
    ['Jo', 'N:;Jo;;;', { family_name: 'Doe' }, 'Jo Doe'],
    ['Jo ,', 'N:\\,;Jo;;;', { family_name: 'Doe' }, 'Jo Doe'],
    ['Jo ,Roe,', 'N:\\,Roe\\,;Jo;;;', { family_name: 'Doe' }, 'Jo Doe'],
    ['Doe', 'N:Doe;;;;', { given_name: 'Jo' }, 'Jo Doe'],
    ['Jo Doe', 'N:;Jo Doe;;;', { family_name: 'Doe' }, 'Jo Doe'],
    ['山田太郎', 'N:山田;太郎;;;', { family_name: '佐藤' }, '佐藤太郎'],
    ['山田', 'N:山田;;;;', { given_name: '太郎' }, '山田太郎'],
    ['山田太郎', 'N:山田;太郎;;;', { family_name: 'Sato', given_name: 'Taro' }, 'Sato Taro'],
    ['Firm', 'ORG:Firm', { organization: 'Other' }, 'Other'],
    ['Firm', 'ORG:Firm', { clear: ['organization'] }, 'Firm'],
    ['555', 'TEL:555', { given_name: 'Jo' }, 'Jo'],
    ['555', 'TEL:555', { add: { emails: [{ value: 'a@b.test' }] } }, '555'],
    ['Mum', 'N:Doe;Jo;;;', { family_name: 'Roe' }, 'Mum'],
    ['Jo Doe (work)', 'N:Doe;Jo;;;', { family_name: 'Roe' }, 'Jo Roe (work)'],
    ['Jo Doe', 'N:Doe;Jo;;;', { clear: ['given_name', 'family_name'] }, 'Jo Doe'],
    ['Jo Doe', 'N:Doe;Jo;;;', { family_name: 'Roe', formatted_name: 'Jo Doe' }, 'Jo Doe'],
  ])('%s beside %s, after %j, is %s', (name, line, change, expected) => {
    const { card, changedFields, previous } = edit(v3(`FN:${name}`, line), change);
    expect(reread(card).name).toBe(expected);
    expect(changedFields.includes('formatted_name')).toBe(name !== expected);
    expect(previous.formatted_name).toBe(name === expected ? undefined : name);
  });

  test('is added when a card without one is renamed', () => {
    expect(edited(v3('N:Doe;Jo;;;'), { given_name: 'Al' })).toEqual(['N:Doe;Al;;;', 'FN:Al Doe']);
  });
});

describe('dates', () => {
  const yearless = { month: 2, day: 29 };

  test("are written the way each version's clients read them", () => {
    const change = { birthday: yearless, anniversary: { year: 2001, month: 2, day: 3 } };
    expect(edited(v4(), change)).toEqual(['BDAY:--0229', 'ANNIVERSARY:20010203']);
    expect(edited(v2(), { birthday: yearless })).toEqual(['BDAY:--02-29']);
    expect(edited(v3(), change)).toEqual([
      'BDAY;X-APPLE-OMIT-YEAR=1604:1604-02-29',
      'item1.X-ABDATE:2001-02-03',
      'item1.X-ABLabel:_$!<Anniversary>!$_',
    ]);
  });

  test('lose the parameters that described the old value', () => {
    const birthday = { year: 1980, month: 2, day: 29 };
    expect(edited(v3('BDAY;X-APPLE-OMIT-YEAR=1604;value=date:1604-02-29'), { birthday })).toEqual([
      'BDAY;value=date:1980-02-29',
    ]);
    expect(edited(v4('BDAY;VALUE=text:spring'), { birthday })).toEqual(['BDAY:19800229']);
  });

  test('change on the line that they were read from', () => {
    const anniversary = { year: 2005, month: 6, day: 7 };
    expect(edited(v3('X-ANNIVERSARY:2001-02-03'), { anniversary })).toEqual(['X-ANNIVERSARY:2005-06-07']);
    const apple = v3('a.X-ABDATE:2001-02-03', 'a.X-ABLabel:_$!<Anniversary>!$_', 'X-ABDATE:2001-02-03');
    expect(edited(apple, { clear: ['anniversary'] })).toEqual(['X-ABDATE:2001-02-03']);
  });
});

test.each<[ContactEdit, string]>([
  [{ birthday: { month: 2, day: 31 } }, 'birthday is not a date'],
  [{ anniversary: { day: 3 } }, 'anniversary has a day but no month'],
  [{ birthday: { year: 1604, month: 1, day: 1 } }, 'birthday.year cannot be 1604'],
  [{ birthday: { year: 1990, text: 'x' } }, 'birthday takes either'],
  [{ title: 'a\nEMAIL:b' }, 'title must be one line'],
  [{ note: 'a\x0bb' }, 'note holds a control character'],
  [{ append_note: '\ud800' }, 'append_note holds a control character or invalid Unicode'],
  [{ role: '\uffff' }, 'role holds a control character or invalid Unicode'],
  [{ given_name: ' ' }, 'given_name is blank'],
  [{ note: 'a', clear: ['title', 'note'] }, 'clear[1] names note'],
  [{ clear: ['formatted_name'] }, 'clear cannot take formatted_name'],
  [
    { add: { phones: [{ value: '1', types: ['cell', 'a;X=1'] }] } },
    'add.phones[0].types[1] must be a plain word',
  ],
  [{ add: { phones: [{ value: '1', label: 'a\rb' }] } }, 'add.phones[0].label must be one line'],
  [{ add: { addresses: [{ types: ['home'] }] } }, 'add.addresses[0] needs at least one part'],
  [{ add: { addresses: [{ locality: 'a\nb' }] } }, 'add.addresses[0].locality must be one line'],
  [{ add: { categories: ['a', ''] } }, 'add.categories[1] is blank'],
])('refuses %j', (change, message) => {
  expect(refusal(() => edit(v3('FN:A'), change))).toContain(message);
});
