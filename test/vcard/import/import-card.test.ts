import { expect, test } from 'vitest';
import { MAX_RAW_VCARD_BYTES } from '../../../src/limits.ts';
import { cardBytes } from '../../../src/vcard/syntax/card.ts';
import { readContact } from '../../../src/vcard/read/contact.ts';
import { readGroup } from '../../../src/vcard/read/groups.ts';
import { importCard } from '../../../src/vcard/import/import-card.ts';
import { body, caseBytes, caseNames, parsed, refusal, reread, source, STAMP } from '../cards.ts';

const HEAD = ['UID:u', 'FN:Jo', 'N:;Jo;;;'];
const CLEAN = source('3.0', ...HEAD, 'NOTE:one', '  two');

function imported(text: string, ...accepts: string[]) {
  const { card, notes } = importCard(text, { stamp: STAMP, accepts });
  return { card, text: cardBytes(card).toString(), notes: notes.map((note) => note.render()) };
}

test.each([
  ['LF', CLEAN.replaceAll('\r\n', '\n')],
  ['CR', CLEAN.replaceAll('\r\n', '\r')],
  ['a BOM', `\ufeff${CLEAN}`],
  ['blank lines', `\n\n${CLEAN.replaceAll('\r\n', '\n  \n')}`],
  ['indentation', CLEAN.replace(/^(?=.)/gm, '    ')],
  ['indentation but on the first row', CLEAN.replace(/^(?=.)/gm, '\t').trim()],
  ['NULs after it', `${CLEAN}\0\0`],
  ['Ctrl-Z after it', `${CLEAN.trim()}\x1a`],
  ['a code fence', `\`\`\`vcard\n${CLEAN}\`\`\`\n`],
])('a card pasted with %s equals the clean one', (_, text) => {
  expect(imported(text)).toMatchObject({ text: CLEAN, notes: [] });
});

test.each([
  caseBytes('edit-keeps-the-rest.vcf').toString(),
  caseBytes('group-v4.vcf').toString(),
  caseBytes('photo-escaped-data-uri.vcf').toString(),
  source('3.0', ...HEAD, `note:${'long '.repeat(40)}`)
    .replace('BEGIN:VCARD', 'begin:vCard')
    .trim(),
])('a valid card stays byte for byte (%#)', (text) => {
  expect(imported(text)).toMatchObject({ text, notes: [] });
});

test('supplies what servers ask for, and says so', () => {
  const { text, notes } = imported('Here it is:\nBEGIN:VCARD\nORG:A, B;C\nX-P:a,b');
  expect(text).toBe(source('3.0', 'ORG:A\\, B;C', 'X-P:a,b', 'UID:new-uid', 'FN:A\\, B', 'N:;;;;'));
  expect(notes).toEqual(
    ['no END', 'Text before', 'no VERSION', 'Commas in 1 line', 'no UID', 'no FN', 'no N'].map((message) =>
      expect.stringContaining(message),
    ),
  );
});

test.each([
  'Kids: Anna, Ben',
  'Kids:Anna, Ben',
  'IBAN: DE00 1234',
  'Key: under the mat',
  'End: 5 pm',
  'X-ray: done',
  'https://example.org/a,b',
  '10:30, sharp',
  'likes tea; hates coffee',
])("a note's second line %j stays in the note", (row) => {
  for (const version of ['2.1', '3.0', '4.0']) {
    const { card, notes } = imported(
      source(version, ...HEAD, 'NOTE:Met at the fair', row, 'Dog: Bö', 'TEL:1'),
    );
    expect(reread(card)).toMatchObject({
      note: `Met at the fair\n${row}\nDog: Bö`,
      phones: [{ value: '1' }],
      custom_fields: [],
    });
    expect(notes).toContainEqual(expect.stringContaining('2 lines after a NOTE'));
  }
});

test.each(['TEL: 1', 'tel:1', 'Tel;type=cell: 1', 'X-ABShowAs:COMPANY', 'FUTURE:a', 'a.X-ABLabel: b'])(
  '%j after a note stays a property',
  (row) => {
    const text = source('3.0', ...HEAD, 'NOTE:Met at the fair', row);
    expect(imported(text)).toMatchObject({ text, notes: [] });
  },
);

test('turns 2.1 into 3.0', () => {
  const { card, notes } = imported(
    source(
      '2.1',
      'UID:u',
      'FN;CHARSET=ISO-8859-1:Müller, Jo',
      'N:A\\;B;Jo',
      'TEL;CELL;PREF:1',
      'NOTE;CHARSET=windows-1252;QUOTED-PRINTABLE:C:\\new=0D=0A=',
      '=80; x=0C',
      'PHOTO;JPEG;BASE64:',
      'AAAA',
      'BBBB',
      '',
      'GEO:1.5,2',
      'AGENT:',
      'BEGIN:VCARD',
      'N:X;Y',
      'END:VCARD',
    ),
  );
  expect(body(card)).toEqual([
    'UID:u',
    'FN:Müller\\, Jo',
    'N:A\\;B;Jo',
    'TEL;TYPE=CELL;TYPE=PREF:1',
    'NOTE:C:\\\\new\\n€\\; x',
    'PHOTO;TYPE=JPEG;ENCODING=b:AAAABBBB',
    'GEO:1.5;2',
    'AGENT:BEGIN:VCARD\\nN:X\\;Y\\nEND:VCARD\\n',
  ]);
  expect(notes).toEqual([
    expect.stringContaining('from vCard 2.1'),
    expect.stringContaining('control characters'),
  ]);
});

test('converts between 3.0 and 4.0 for a book that takes only the other', () => {
  const three = [
    'PHOTO;ENCODING=b;TYPE=GIF:R0lGODlh',
    'TEL;TYPE=CELL;TYPE=PREF:1',
    'BDAY;X-APPLE-OMIT-YEAR=1604:1604-04-15',
    'GEO:1;2',
  ];
  const four = [
    'PHOTO:data:image/gif;base64,R0lGODlh',
    'TEL;TYPE=cell;PREF=1:1',
    'BDAY:--0415',
    'GEO:geo:1,2',
  ];
  expect(imported(source('3.0', ...HEAD, ...three), '4.0').text).toBe(source('4.0', ...HEAD, ...four));
  expect(imported(source('4.0', ...HEAD, ...four), '3.0').text).toBe(source('3.0', ...HEAD, ...three));
  const more = [
    'TEL;VALUE=uri;TYPE="work,fax";PREF=2:tel:+1-2',
    'ANNIVERSARY:20010203',
    'RELATED;TYPE=friend;VALUE=text:Sam',
    'PHOTO:http://a.test/p',
  ];
  expect(body(imported(source('4.0', ...HEAD, ...more), '3.0').card).slice(HEAD.length)).toEqual([
    'TEL;PREF=2;TYPE=WORK;TYPE=FAX:+1-2',
    'item1.X-ABDATE:2001-02-03',
    'item1.X-ABLabel:_$!<Anniversary>!$_',
    'item2.X-ABRELATEDNAMES;TYPE=friend:Sam',
    'item2.X-ABLabel:_$!<Friend>!$_',
    'PHOTO;VALUE=uri:http://a.test/p',
  ]);
});

const IMPORTABLE = caseNames().filter((name) => !/^(?:control|junk|fold)/.test(name));

test.each(IMPORTABLE)('%s says the same in either version', (name) => {
  const original = parsed(caseBytes(name));
  const contact = readContact(original);
  for (const version of ['3.0', '4.0']) {
    const { card } = imported(caseBytes(name).toString(), version);
    const { other_properties, name_parts } = reread(card);
    const supplied = readGroup(original) && { other_properties, name_parts };
    expect(reread(card)).toEqual({ ...contact, ...supplied, version, uid: contact.uid ?? STAMP.uid });
    expect(readGroup(card)?.members).toEqual(readGroup(original)?.members);
  }
});

test('takes a card at the size limit and refuses one just over it', () => {
  const sized = (bytes: number) =>
    source('3.0', ...HEAD, `NOTE:${'a'.repeat(bytes - source('3.0', ...HEAD, 'NOTE:').length)}`);
  expect(imported(sized(MAX_RAW_VCARD_BYTES)).text).toHaveLength(MAX_RAW_VCARD_BYTES);
  expect(refusal(() => imported(sized(MAX_RAW_VCARD_BYTES + 1)))).toContain(
    'raw_vcard is larger than 1,048,576 bytes',
  );
});

test.each([
  ['raw_vcard holds 2 cards', CLEAN + CLEAN],
  ['raw_vcard holds no vCard', 'Jo, 555'],
  ['raw_vcard holds a control character or invalid Unicode on line 4', source('3.0', 'FN:Jo', 'NOTE:\x10')],
  ['raw_vcard has text on line 6 that is no property', `\n${source('3.0', 'FN:Jo', 'TEL:1', 'and more')}`],
  ['raw_vcard has encoded text on line 3 that is not UTF-8', source('2.1', 'FN;QUOTED-PRINTABLE:=E9')],
  ['raw_vcard has a VERSION other than', source('5.0', 'FN:Jo')],
  ['raw_vcard has no name', source('3.0', 'NOTE:x')],
])('%s', (message, text) => {
  expect(refusal(() => imported(text))).toContain(message);
});
