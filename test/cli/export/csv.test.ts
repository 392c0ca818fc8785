import { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { parse } from 'csv-parse/sync';
import { expect, test, vi } from 'vitest';
import { csvLines } from '../../../src/cli/export/csv.ts';
import { vcard } from '../../support/account.ts';

function csvOf(cards: string[], onUnreadable?: () => void) {
  return text(Readable.from(csvLines(Readable.from(cards.map((card) => Buffer.from(card))), onUnreadable)));
}

async function rowsOf(...cards: string[]) {
  return parse<Record<string, string>>(await csvOf(cards), { bom: true, columns: true });
}

test('starts with a byte order mark and the headings, even with nobody to list', async () => {
  expect(await csvOf([])).toMatch(/^\ufeffname,name_prefix,given_name,.*,note\r\n$/);
});

test('has a row for each contact, with the preferred entries and then all of them', async () => {
  const rows = await rowsOf(
    vcard(
      'Jürgen Müller',
      'ORG:Müller\\, Söhne & "Co";Sales',
      'EMAIL;TYPE=HOME:j@example.org',
      'EMAIL;TYPE=WORK,PREF:jm@example.com',
      'TEL;TYPE=FAX:030 5550100',
      'TEL:030 5550101',
      'TEL;TYPE=CELL:+49 151 12345678',
      'ADR;TYPE=HOME:;;Am Markt 1;Dresden;;01067;Deutschland',
      'BDAY:19900405',
      'X-ANNIVERSARY:--0615',
      'NOTE:One\\nTwo',
    ),
    vcard('Choir', 'X-ADDRESSBOOKSERVER-KIND:group'),
    vcard('Ann One') + vcard('Bo Two'),
  );
  expect(rows.map(({ name }) => name)).toEqual(['Jürgen Müller', 'Ann One', 'Bo Two']);
  expect(rows[0]).toMatchObject({
    given_name: 'Jürgen',
    family_name: 'Müller',
    organization: 'Müller, Söhne & "Co"',
    email: 'jm@example.com',
    phone: '030 5550101',
    mobile: '(+49) 151 12345678',
    street: 'Am Markt 1',
    postal_code: '01067',
    birthday: '1990-04-05',
    anniversary: '15 June',
    all_emails: 'home: j@example.org | work: jm@example.com',
    all_phones: 'fax: 030 5550100 | other: 030 5550101 | cell: +49 151 12345678',
    note: 'One\nTwo',
  });
});

test.each([
  ['the preferred one', ['ADR;TYPE=HOME:;;Home St;;;;', 'ADR;TYPE=WORK,PREF:;;Work St;;;;'], 'Work St'],
  ['else the home one', ['ADR;TYPE=WORK:;;Work St;;;;', 'ADR;TYPE=HOME:;;Home St;;;;'], 'Home St'],
  [
    'also by its label',
    ['ADR;TYPE=WORK:;;Work St;;;;', 'a.ADR:;;Home St;;;;', 'a.X-ABLabel:_$!<Home>!$_'],
    'Home St',
  ],
  ['else the first', ['ADR;TYPE=WORK:;;Work St;;;;', 'ADR:;;Other St;;;;'], 'Work St'],
  ['also if it is only a LABEL', ['LABEL;TYPE=HOME:1 Home St\\nFenwick'], '1 Home St, Fenwick'],
  ['also beside an ADR', ['ADR;TYPE=WORK:;;Work St;;;;', 'LABEL;TYPE=HOME:Home St'], 'Home St'],
])('the address is %s', async (_, lines, street) => {
  expect(await rowsOf(vcard('Ann One', ...lines))).toMatchObject([
    { street, all_addresses: expect.stringContaining(street) },
  ]);
});

test.each([
  ['+12125550100', '(+1) 2125550100'],
  ['+353-1-5550100', '(+353) 1-5550100'],
  ['+1 (212) 555-0100', '(+1) (212) 555-0100'],
  ['\u202a+44 20 7946 0999\u202c', '(+44) 20 7946 0999'],
  ['015112345678', '01511234 5678'],
  ['112', '112'],
])('writes the number %s as %s', async (stored, phone) => {
  expect(await rowsOf(vcard('Ann One', `TEL:${stored}`))).toMatchObject([{ phone }]);
});

test.each(['=1+1', '+1+1', '-1+1', '@SUM(1)', ' =1+1', '\t=1+1', '\u200b=1+1', 'a\\;=1+1', 'a\\n=1+1'])(
  'no cell is a formula, whether a spreadsheet splits at commas or semicolons: %j',
  async (value) => {
    const lines = ['TITLE', 'ORG', 'TEL', 'EMAIL', 'BDAY', 'CATEGORIES', 'NOTE'].map(
      (name) => `${name}:${value}`,
    );
    const csv = await csvOf([vcard('Ann One', ...lines, `ADR:;;${value};${value};;;`)]);
    const cells = [...parse(csv, { bom: true }).flat(), ...csv.split(/[;\n]/)];
    expect(cells.filter((cell) => /^[=+@\t\r-]/.test(cell))).toEqual([]);
    expect(csv).toContain(value.slice(-3));
  },
);

test('reports what is no vCard', async () => {
  const onUnreadable = vi.fn();
  await csvOf(['BEGIN:VLIST\r\nEND:VLIST', vcard('Ann One')], onUnreadable);
  expect(onUnreadable).toHaveBeenCalledOnce();
});
