import { describe, expect, test } from 'vitest';
import { parameterTexts, propertyTexts, readContact } from '../../../src/vcard/read/contact.ts';
import { isRealDate } from '../../../src/vcard/read/dates.ts';
import { isReservedProperty } from '../../../src/vcard/read/other-properties.ts';
import { readPhoto } from '../../../src/vcard/read/photo.ts';
import { parsed, source, v2, v3, v4 } from '../cards.ts';

const QP = 'ENCODING=QUOTED-PRINTABLE';

describe('encodings', () => {
  test.each([
    [[`NOTE;CHARSET=windows-1252;${QP}:5 =80 caf=E9`], '5 € café'],
    [['NOTE;QUOTED-PRINTABLE:Gr=C3= \t', '=B6n'], 'Grön'],
    [['NOTE;QUOTED-PRINTABLE:one=0D=0A=', 'TEL: two=', ' three'], 'one\nTEL: two three'],
    [[`NOTE;${QP}:one=`, '', 'TEL:1'], 'one'],
    [[`NOTE;${QP}:one=`], 'one'],
    [[`NOTE;CHARSET=SHIFT_JIS;${QP}:=95=5C;`], '表;'],
    [['NOTE;CHARSET=unheard-of:é'], 'é'],
    [['NOTE;ENCODING=BASE64;CHARSET=UTF-8:', 'Y2Fm', 'w6k=', ''], 'café'],
    [['NOTE:\\\\server\\new, a\\;b'], '\\\\server\\new, a;b'],
  ])('2.1 %j', (lines, note) => {
    expect(readContact(v2(...lines)).note).toBe(note);
  });

  test('CHARSET applies to raw bytes', () => {
    const card = parsed(Buffer.from(source('2.1', 'FN;CHARSET=ISO-8859-1:Müller'), 'latin1'));
    expect(readContact(card).name).toBe('Müller');
  });

  test('an encoded semicolon is text beside bare separators, and else a separator', () => {
    expect(readContact(v2(`N;${QP}:A=3BB;C`)).name_parts).toEqual({ family_name: 'A;B', given_name: 'C' });
    expect(readContact(v2(`N;${QP}:A=3BB`)).name_parts).toEqual({ family_name: 'A', given_name: 'B' });
  });
});

test.each([
  [['FN: ', 'N:Doe;Jo;Q;Dr.;Jr.', 'ORG:Firm'], 'Dr. Jo Q Doe Jr.'],
  [['N:山田;太郎;;;'], '山田太郎'],
  [['N:;;;;', 'ORG:Firm', 'NICKNAME:Nick'], 'Firm'],
  [['NICKNAME:Nick', 'EMAIL:a@b.test'], 'Nick'],
  [['TEL:1', 'EMAIL:a@b.test'], 'a@b.test'],
  [['TEL:tel:1'], '1'],
  [['N:;\\;;;;'], ';'],
  [['NOTE:x'], ''],
])('%j is named %j', (lines, name) => {
  expect(readContact(v3(...lines)).name).toBe(name);
});

test.each([
  ['BDAY:19850415', { year: 1985, month: 4, day: 15 }],
  ['BDAY:1985-04-15T23:30:00-08:00', { year: 1985, month: 4, day: 15 }],
  ['BDAY:19850415T2330-0800', { year: 1985, month: 4, day: 15 }],
  ['BDAY:1985-04-15T00:00:00.000Z', { year: 1985, month: 4, day: 15 }],
  ['BDAY;X-APPLE-OMIT-YEAR=1900:1900-04-15', { month: 4, day: 15 }],
  ['BDAY:0000-04-15', { month: 4, day: 15 }],
  ['BDAY:1985-04', { year: 1985, month: 4 }],
  ['BDAY:1985', { year: 1985 }],
  ['BDAY:--04', { month: 4 }],
  ['BDAY:---15', { day: 15 }],
  ['BDAY:1985-02-29', { text: '1985-02-29' }],
  ['BDAY:04/05/1985', { text: '04/05/1985' }],
  ['BDAY:04.05.1985', { text: '04.05.1985' }],
  ['BDAY:29.12.90', { text: '29.12.90' }],
  ['BDAY:12/25', { text: '12/25' }],
  ['BDAY:May 1985', { text: 'May 1985' }],
  ['BDAY:31.02.1985', { text: '31.02.1985' }],
  ['BDAY:29.12.1990 00:00', { year: 1990, month: 12, day: 29 }],
  ['BDAY:12/29/1990', { year: 1990, month: 12, day: 29 }],
  ['BDAY:5/5/1990', { year: 1990, month: 5, day: 5 }],
  ['BDAY:29.12.', { month: 12, day: 29 }],
  ['BDAY:Oct 4th, 1968', { year: 1968, month: 10, day: 4 }],
  ['BDAY;VALUE=text:3. März 1968', { year: 1968, month: 3, day: 3 }],
  ['BDAY:4 de mayo', { month: 5, day: 4 }],
  ['BDAY:0000-00-00', undefined],
])('%s', (line, birthday) => {
  expect(readContact(v3(line)).birthday).toEqual(birthday);
});

test.each([
  ['2012-03-05T13:32:54Z(0)', '2012-03-05T13:32:54Z'],
  ['20120305T133254.123-0800', '2012-03-05T13:32:54-08:00'],
  ['20120305T1332', '2012-03-05T13:32:00'],
  ['2012-03-05', '2012-03-05'],
  ['20121305T133254Z', undefined],
  ['1331000000', undefined],
])('REV:%s is %s', (rev, modified) => {
  expect(readContact(v3(`REV:${rev}`)).modified).toBe(modified);
});

test('knows real dates', () => {
  const real = [{ month: 2, day: 29 }, { year: 2000, month: 2, day: 29 }, { year: 1985 }, { text: 'spring' }];
  const unreal = [
    {},
    { year: 1900, month: 2, day: 29 },
    { day: 3 },
    { month: 13 },
    { month: 1.5 },
    { year: 1, text: 'x' },
  ];
  expect([...real, ...unreal].filter(isRealDate)).toEqual(real);
});

test("reads vendors' spellings", () => {
  const android = 'X-ANDROID-CUSTOM:vnd.android.cursor.item/';
  const contact = readContact(
    v2(
      'X-JABBER;HOME:a@b.test',
      'X-SPOUSE:Sam',
      `${android}relation;Kim;13;;`,
      `${android}nickname;Al;1;;`,
      `${android}contact_event;--03-04;0;Name day;`,
      `${android}contact_event;2001-02-03;1;;`,
      `TEL;X-CUSTOM(CHARSET=UTF-8,${QP},=42=C3=BC=72=6F):1`,
    ),
  );
  expect(contact).toMatchObject({
    instant_messaging: [{ value: 'a@b.test', types: ['home'], label: 'Jabber' }],
    related: [
      { value: 'Sam', label: 'Spouse' },
      { value: 'Kim', label: 'Sister' },
    ],
    nicknames: ['Al'],
    anniversary: { year: 2001, month: 2, day: 3 },
    dates: [
      { month: 3, day: 4, label: 'Name day' },
      { year: 2001, label: 'Anniversary' },
    ],
    phones: [{ value: '1', types: [], label: 'Büro' }],
    other_properties: [],
  });
});

test("an anniversary of its own outranks Apple's, which stays among the dates", () => {
  const card = v3('A.X-ABDATE:2001-01-01', 'a.X-ABLabel:_$!<Anniversary>!$_', 'X-ANNIVERSARY:2002-02-02');
  expect(readContact(card)).toMatchObject({
    anniversary: { year: 2002 },
    dates: [{ year: 2001, label: 'Anniversary' }],
  });
});

test('reads parameters with quotes and carets', () => {
  const card = v4(
    'ADR;LABEL="1 ^\'A^\' St; Rear^nTown: ^^";PREF=1:;;;;;;',
    'TEL;PREF=2;TYPE=constructor;X-P=5":1',
  );
  expect(readContact(card)).toMatchObject({
    addresses: [{ street: '1 "A" St; Rear, Town: ^', preferred: true }],
  });
  expect(readContact(card).phones).toEqual([{ value: '1', types: ['constructor'] }]);
  expect(parameterTexts(card)).toEqual(['1 "A" St; Rear\nTown: ^', '1', '2', 'constructor', '5']);
});

test('joins notes, and names the lines that it does not show', () => {
  const contact = readContact(
    v3('NOTE:a', 'NOTE:b', 'TITLE:x', 'TITLE:y', 'GEO:1;2', 'X-ABUID:1', 'ORG:F;D1;D2', 'REV:1'),
  );
  expect(contact).toMatchObject({
    note: 'a\nb',
    title: 'x',
    department: 'D1, D2',
    other_jobs: [{ title: 'y' }],
    custom_fields: [{ name: 'GEO', value: '1;2' }],
    other_properties: ['X-ABUID'],
  });
});

test('lists every text but binary data', () => {
  const card = v3(
    'N:A;B;;;',
    'g.TEL:tel:1',
    'g.X-ABLabel:_$!<Other>!$_',
    'CATEGORIES:a\\,b,c',
    'KEY;ENCODING=b:AAAA',
    'NOTE:data:x',
  );
  expect(propertyTexts(card).map(({ property, text }) => `${property}=${text}`)).toEqual([
    'VERSION=3.0',
    'N=A B',
    'TEL=1',
    'X-ABLABEL=Other',
    'CATEGORIES=a,b',
    'CATEGORIES=c',
    'NOTE=data:x',
  ]);
});

test.each([
  ['\xff\xd8\xff\xe0', 'image/jpeg'],
  ['GIF89a', 'image/gif'],
  ['RIFF\n\0\0\0WEBP', 'image/webp'],
  ['<svg/>', undefined],
])('a photo that starts %j has type %s whatever it claims', (start, mediaType) => {
  const data = Buffer.from(start, 'latin1');
  const base64 = data.toString('base64');
  for (const line of [`PHOTO;ENCODING=b;TYPE=PNG:${base64}`, `PHOTO:data:image/png;base64,${base64}`]) {
    expect(readPhoto(v3('PHOTO:https://a.test/p', line))).toEqual({ storage: 'inline', data, mediaType });
  }
});

test.each([
  [['LABEL;TYPE=HOME:4 Old Lane\\nAlby'], [{ street: '4 Old Lane, Alby', types: ['home'] }]],
  [['ADR;TYPE=HOME:;;;;;;', 'LABEL;TYPE=HOME:4 Old Lane'], [{ street: '4 Old Lane', types: ['home'] }]],
  [['ADR;LABEL="4 Old Lane\\nAlby":;;;;;;'], [{ street: '4 Old Lane, Alby', types: [] }]],
  [
    ['ADR;TYPE=HOME:;;4 Old Lane;;;;', 'LABEL;TYPE=HOME:Old Ln 4'],
    [{ street: '4 Old Lane', types: ['home'] }],
  ],
  [['ADR:;;芝公園4-2;;;;', 'LABEL;TYPE=WORK:東京都港区芝公園4-2'], [{ street: '芝公園4-2', types: [] }]],
  [['ADR:;;4 Old Lane;;;;', 'LABEL;TYPE=WORK:Ann\\n4 old lane'], [{ street: '4 Old Lane', types: [] }]],
  [
    ['ADR;TYPE=WORK:;;1 Quay;Alby;;;', 'LABEL;TYPE=HOME:4 Old Lane\\nAlby'],
    [
      { street: '1 Quay', locality: 'Alby', types: ['work'] },
      { street: '4 Old Lane, Alby', types: ['home'] },
    ],
  ],
])('a printed address counts unless an ADR has it: %j', (lines, addresses) => {
  expect(readContact(v3(...lines))).toMatchObject({ addresses, other_properties: [] });
});

test.each([
  [['BDAY:0001-01-06'], { month: 1, day: 6 }],
  [['BDAY;CALSCALE=hebrew:57500114'], { text: '57500114 (hebrew calendar)' }],
  [['BDAY;CALSCALE=GREGORIAN:19900409'], { year: 1990, month: 4, day: 9 }],
  [['BDAY;ALTID=1;CALSCALE=hebrew:57500114', 'BDAY;ALTID=1:19900409'], { year: 1990, month: 4, day: 9 }],
])('%j is the birthday %j', (lines, birthday) => {
  expect(readContact(v4(...lines)).birthday).toEqual(birthday);
});

test('a custom field cannot take a property that a field or the structure owns', () => {
  const reserved = ['tel', 'END', 'UID', 'LABEL', 'X-ABLabel', 'X-SKYPE', 'X-ADDRESSBOOKSERVER-KIND', 'LOGO'];
  expect(reserved.filter((name) => !isReservedProperty(name))).toEqual([]);
  expect(['X-CUSTOM1', 'X-SHOE', 'GENDER'].filter(isReservedProperty)).toEqual([]);
});
