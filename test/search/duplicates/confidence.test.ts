import { describe, expect, test } from 'vitest';
import { loadNameMatcher } from '../../../src/search/duplicates/name-agreement.ts';
import { findDuplicates } from '../../../src/search/duplicates/sets.ts';
import { messyBook } from '../../messy-book/book.ts';
import { entryFrom, entryOf } from '../book.ts';

const LANDLINE = 'TEL;TYPE=HOME:+49 30 1234567';
const MOBILE = 'TEL;TYPE=CELL:+49 171 7654321';
const OTHER_MOBILE = 'TEL;TYPE=CELL:+49 171 1112223';
const MAILBOX = 'EMAIL:home@example.org';

/** The names of the `high` cards. Each card is its name and further lines, parted by `|`. */
async function high(shared: string, ...cards: string[]) {
  const sets = await findDuplicates(cards.map((card) => entryOf(...`FN:${card}`.split('|'), shared)));
  return sets.flat().flatMap(({ card, confidence }) => (confidence === 'high' ? card.outline.name : []));
}

test.each([
  ['Robert Lind', 'Lind, Robert'],
  ['Robert Lind', 'LIND ROBERT'],
  ['Robert Lind', 'Bob Lind'],
  ['Robert Lind', 'Lind Bob'],
  ['Robert Lind', 'R. Lind'],
  ['Ute Lind', 'U. Lind'],
  ['Robert Lind', 'Robert U. Lind'],
  ['Robert Lind', 'Robert L.'],
  ['Robert Lind', 'Robert'],
  ['Robert Lind', 'Dr. Robert J. Lind'],
  ['Robert Lind', 'Dipl.-Ing. Robert Lind'],
  ['Dr.-Ing. Robert Lind', 'Dipl.-Ing. Lind Robert'],
  ['Erna Lind', 'Oma Erna'],
  ['Robert Lind (work)', 'Robert Lind (old)'],
  ['Robert Lind', 'Robert Lindt'],
  ['Robert Lind', 'Robret Lind'],
  ['Robert Lind', 'Robrt Lind'],
  ['Robert Lind|NICKNAME:Tiger|N:Lind;Robert;;;', 'Tiger Lind'],
  ['Mum|N:Lind;Mary;;;', 'Mary Lind'],
  ['Anna Lind|N:Lind;Anna;;;|X-MAIDENNAME:Meier', 'Anna Meier'],
  ['Anna Meier-Lind', 'Anna Meier'],
  ['Jürgen Müller', 'Juergen Mueller'],
  ['Karl Meyer', 'Carl Maier'],
  ['Sarah Schmidt', 'Sara Schmitt'],
  ['Kwabena Osei', 'Kwab Osei'],
  ['José María Ruiz', 'Chema Ruiz'],
  ['María de la Cruz', 'Maria Delacruz'],
  ['Юрий Жуков', 'Yuri Zhukov'],
  ['Iurii Zhukov', 'Yuri Zhukov'],
  ['Александр Орлов', 'Sasha Orlov'],
  ['Иван Сергеевич Орлов', 'Orlov Ivan'],
  ['Γεώργιος Μακρής', 'Giorgos Makris'],
  ['王小明', 'Xiao Ming Wang'],
  ['王小明', 'Wang Xiaoming'],
])('%s and %s with one landline are one person', async (a, b) => {
  expect(await high(LANDLINE, a, b)).toHaveLength(2);
});

test.each([
  ['Robert Lind', 'Mary Lind'],
  ['Paul Lind', 'Paula Lind'],
  ['Paul Lind', 'Pauline Lind'],
  ['Mario Ruiz', 'Maria Ruiz'],
  ['Maria Ruiz', 'Marta Ruiz'],
  ['Andreas Roth', 'Andrea Roth'],
  ['Christian Roth', 'Christina Roth'],
  ['Alexander Roth', 'Alexandra Roth'],
  ['Jason Lind', 'Mason Lind'],
  ['Tim Lind', 'Tom Lind'],
  ['Mr Lind', 'Mrs Lind'],
  ['Don Lind', 'Dana Lind'],
  ['John A. Lind', 'John B. Lind'],
  ['Robert A. Lind', 'Robert B. Lind'],
  ['John Lind Sr.', 'John Lind Jr.'],
  ['John Lind|BDAY:1950-03-04', 'John Lind|BDAY:1985-07-08'],
  ['John Lind', 'John & Mary Lind'],
  ['Hans Lind', 'Hans u. Ute Lind'],
  ['Ana García López', 'Luis García López'],
  ['José María García López', 'María Teresa García López'],
  ['Валентин Петров', 'Валентина Петрова'],
  ['王小明', '王小红'],
  ['王伟', 'Fang Wang'],
  ['Daniel Roth', 'Daniela Roth'],
  ['Maria Roth', 'Marina Roth'],
  ['Jayden Lind', 'Jaylen Lind'],
  ['Julian Lind', 'Julien Lind'],
  ['Jon Lind', 'Joan Lind'],
  ['Tina Lind', 'Dina Lind'],
  ['Wei Wang', 'Wei Yang'],
  ['Alexander Petrov', 'Sasha Petrova'],
  ['Mr A. Lind', 'Mrs A. Lind'],
  ['John Lind', 'John Lind Jr.'],
  ['John Lind', 'John Lind (Jr.)'],
  ['John Lind', 'John Lind|N:Lind;John;;;Jr.'],
  ['John Lind (father)', 'John Lind (son)'],
  ['Max Weber', 'Max Weber Mama'],
  ['John Lind', 'Dr. Lind'],
  ['John Lind', '+49 171 7654321'],
  ['José María Ruiz', 'María Ruiz'],
  ['Anna Lind', 'Anna Meier'],
])('%s and %s may be two people, whatever they share', async (a, b) => {
  for (const shared of [LANDLINE, MAILBOX, MOBILE]) expect(await high(shared, a, b), shared).toEqual([]);
});

test.each([
  ['Anna Lind|EMAIL:a@example.org', 'Anna Lind|EMAIL:b@example.org'],
  ['John Lind|EMAIL:a@example.org', 'J. Lind|EMAIL:b@example.org'],
])('%s and %s are one person by a mobile, but not by a landline', async (a, b) => {
  expect(await high(MOBILE, a, b)).toHaveLength(2);
  expect(await high(LANDLINE, a, b)).toEqual([]);
});

test('namesakes who share nothing are low, and come after the copies', async () => {
  const cards = [
    ['FN:Ada Ash'],
    ['FN:Ada Ash'],
    ['FN:Ann Zorn', LANDLINE],
    ['FN:Robert Zorn', LANDLINE, MOBILE],
    ['FN:Bob Zorn', MOBILE],
  ];
  const sets = await findDuplicates(cards.map((lines) => entryOf(...lines)));
  expect(sets.map((set) => set.map(({ card, confidence }) => `${card.outline.name} ${confidence}`))).toEqual([
    ['Robert Zorn high', 'Bob Zorn high', 'Ann Zorn low'],
    ['Ada Ash low', 'Ada Ash low'],
  ]);
});

test('a copy is found among the many who share a switchboard, and namesakes there are not one', async () => {
  const staff = Array.from({ length: 40 }, (_, index) => `Clerk ${index}`);
  const namesakes = ['Ann Lee|TEL;TYPE=CELL:0171 1111111', 'Ann Lee|TEL;TYPE=CELL:0171 2222222'];
  expect(
    await high(LANDLINE, 'Robert Lind', ...staff, ...namesakes, 'Bob Lind', 'Joe Ash', 'J. Ash'),
  ).toEqual(['Robert Lind', 'Bob Lind']);
});

test("a copy that files the household's line as a mobile is still a copy", async () => {
  const household = ['Ann Lind', 'Tom Lind', `Robert Lind|${MOBILE}`].map((card) => `${card}|${LANDLINE}`);
  expect(await high('NOTE:', ...household, 'Bob Lind|TEL;TYPE=CELL:030 1234567')).toEqual([
    'Robert Lind',
    'Bob Lind',
  ]);
});

test.each([
  ['138 0013 8000', '+86 138 0013 8000'],
  ['8 (495) 511-28-77', '+7 495 511 28 77'],
])('%s, which could be a foreign number without its plus, is %s', async (national, international) => {
  expect(await high('NOTE:', `Ann Lind|TEL:${national}`, `Lind Ann|TEL:${international}`)).toHaveLength(2);
});

test('an initial goes to the one with whom it shares most', async () => {
  expect(await high(LANDLINE, 'Jane Lind', `John Lind|${MOBILE}`, `J. Lind|${MOBILE}`)).toEqual([
    'John Lind',
    'J. Lind',
  ]);
  expect(await high(LANDLINE, 'Jane Lind', 'John Lind', 'J. Lind')).toEqual([]);
});

test.each([
  ['Alexander Roth', 'Alex Roth', 'Alexandra Roth'],
  ['John Lind|BDAY:1950-03-04', 'John Lind', 'John Lind|BDAY:1985-07-08'],
  ['John A. Lind', 'John Lind', 'John B. Lind'],
  [`John Lind|${MOBILE}`, 'John Lind', `John Lind|${OTHER_MOBILE}`],
])('%s and %s and %s are no chain of copies', async (...cards) => {
  expect(await high(LANDLINE, ...cards)).toEqual([]);
});

test('with one mailbox and two mobiles, one name is a new number and two names are a couple', async () => {
  expect(await high(MAILBOX, `Ann Lind|${MOBILE}`, `Lind, Ann|${OTHER_MOBILE}`)).toHaveLength(2);
  expect(await high(MAILBOX, `Chris Lind|${MOBILE}`, `Christine Lind|${OTHER_MOBILE}`)).toEqual([]);
});

test('two people of one household with two cards each are two sets', async () => {
  const names = ['Ann Lind', 'Robert Lind', 'Tom Lind', 'Lind, Ann', 'Bob Lind'];
  const sets = await findDuplicates(names.map((name) => entryOf(`FN:${name}`, MAILBOX)));
  expect(sets.map((set) => set.map(({ card, confidence }) => `${card.outline.name} ${confidence}`))).toEqual([
    ['Ann Lind high', 'Lind, Ann high', 'Tom Lind low'],
    ['Robert Lind high', 'Bob Lind high'],
  ]);
});

test('any number of equal cards are one person', async () => {
  expect(await high(MOBILE, ...Array<string>(100).fill('Ann Lind'))).toHaveLength(100);
});

test.each(['R. Lind', 'Bob Lind', 'Robert'])(
  'Robert Lind has the name %s, but not the reverse',
  async (name) => {
    const [full, short] = [entryOf('FN:Robert Lind').whole, entryOf(`FN:${name}`).whole];
    expect([(await loadNameMatcher(short))(full), (await loadNameMatcher(full))(short)]).toEqual([
      true,
      false,
    ]);
  },
);

describe.each([1, 2, 3])('on the messy book of seed %i', (seed) => {
  test('the high cards of a set are one person, and nearly all copies that share a value are high', async () => {
    const { contacts } = messyBook({ seed });
    const sets = await findDuplicates(contacts.map((facts) => ({ ...entryFrom(facts.vcard), facts })));
    const marked = sets.flatMap((set) =>
      set.flatMap(({ card: { facts }, confidence }) => {
        const real = set.every(
          (other) => other.confidence === 'low' || other.card.facts.person === facts.person,
        );
        return confidence === 'high' ? { facts, real } : [];
      }),
    );
    const copies = contacts.filter(({ copy, emails, phones }) => copy && emails.length + phones.length > 0);
    const missed = copies.filter((copy) => !marked.some(({ facts }) => facts === copy));
    expect(copies.length).toBeGreaterThan(40);
    expect(marked.filter(({ real }) => !real).map(({ facts }) => facts.name)).toEqual([]);
    expect(missed.length / copies.length).toBeLessThan(0.06);
  });
});
