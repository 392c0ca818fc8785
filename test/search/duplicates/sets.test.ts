import { expect, test } from 'vitest';
import { duplicatesOf, findDuplicates } from '../../../src/search/duplicates/sets.ts';
import { entryOf } from '../book.ts';

function card(name: string, { email = '', phone = '', type = '', organization = '' } = {}) {
  return entryOf(`FN:${name}`, `ORG:${organization}`, `EMAIL:${email}`, `TEL;TYPE=${type}:${phone}`);
}

async function sets(...entries: ReturnType<typeof card>[]) {
  const found = await findDuplicates(entries);
  return found.map((set) =>
    set.map(({ card: entry, reasons }) => `${entries.indexOf(entry)} ${reasons.join('+')}`),
  );
}

test.each([
  ['Jürgen Müller', 'MUELLER, Juergen', 1],
  ['Jürgen Müller', 'muller jurgen', 1],
  ["Pat O'Brien", 'Pat OBrien', 1],
  ['Emeric Sandoval-Pike', 'Emeric Sandoval Pike', 1],
  ['太郎 山田', '山田太郎', 1],
  ['Ann Aberg', 'Anna Berg', 0],
  ['Ann', 'Ann Lee', 0],
  ['', '', 0],
  ['🐱', '🐶', 0],
])('the names %s and %s make %i sets', async (a, b, count) => {
  expect(await sets(card(a), card(b))).toHaveLength(count);
});

test('joins cards through different values and gives each its reasons', async () => {
  expect(
    await sets(
      card('Ada Byrne', { email: 'Ada@example.org' }),
      card('Zed', { phone: '+43 151 12345678' }),
      card('Mum', { email: 'ada@example.org', phone: '+49 30 1234567' }),
      card('Home', { phone: '030 / 123 45 67' }),
      card('Byrne Ada'),
      card('Yan', { phone: '+49 151 12345678' }),
    ),
  ).toEqual([['0 email+name', '2 email+phone', '3 phone', '4 name']]);
});

const colleagues = ['Anna Meier', 'Ben Meier', 'Carl Meier'];

test.each([
  { phone: '+49 30 1234560' },
  { phone: '+49 30 1234560', type: 'work' },
  { phone: '+49 30 1234560', type: 'cell', organization: 'Acme' },
  { email: 'info@acme.example' },
  { email: 'acme@mail.example', organization: 'Acme' },
])('what three colleagues share is no duplicate: %o', async (shared) => {
  const firm = colleagues.map((name) => card(name, shared));
  expect(await sets(...firm)).toEqual([]);
  expect(await duplicatesOf(card('Dora Lind', shared).whole, firm)).toEqual([]);
  const reasons = `${shared.email ? 'email' : 'phone'}+name`;
  expect(await sets(...firm, card('Anna Meier', shared))).toEqual([[`0 ${reasons}`, `3 ${reasons}`]]);
});

test('two colleagues share a switchboard, but not a mobile', async () => {
  const pair = (type: string) =>
    ['Ann Lee', 'Bo Ek'].map((name) => card(name, { phone: '202 555 0100', type, organization: 'Acme' }));
  expect(await sets(...pair('work'))).toEqual([]);
  expect(await sets(...pair('cell'))).toEqual([['0 phone', '1 phone']]);
});

test('one person entered five times is one set', async () => {
  const names = ['Robert Smith', 'R. Smith', 'Bob Smith', 'Bob', '+1 202 555 0100'];
  const found = await sets(...names.map((name) => card(name, { phone: '202 555 0100', type: 'work' })));
  expect(found.map((set) => set.toSorted())).toEqual([names.map((_, index) => `${index} phone`)]);
});

test('extensions, placeholders and a value repeated on one card join nothing', async () => {
  const twice = entryOf(
    'FN:Cy',
    'TEL:030 7654321',
    'TEL:+49 30 7654321',
    'EMAIL:cy@example.org',
    'EMAIL:CY@example.org',
  );
  const phones = ['202 555 0100 x1', '202 555 0100 x2', '000000', '000000', 'none', 'none'];
  expect(await sets(twice, ...phones.map((phone, index) => card(`P ${index}`, { phone })))).toEqual([]);
});

test('a new person is compared with each card directly', async () => {
  const book = [
    card('Mum', { phone: '0151 12345678', email: 'a@example.org' }),
    card('Other', { email: 'a@example.org' }),
    card('byrne ada'),
  ];
  const person = card('Ada Byrne', { phone: '+4915112345678' }).whole;
  expect(await duplicatesOf(person, book)).toEqual([book[0], book[2]]);
});
