// Questions about the messy book with their right answers, taken from its facts and not from its cards.
import type { MessyBook, MessyContact } from '../../messy-book/book.ts';

type Question = [args: Record<string, unknown>, isAnswer: (contact: MessyContact) => unknown];

export function selections({ groups }: MessyBook): Question[] {
  const isInCountry = (code: string) => (contact: MessyContact) =>
    contact.address?.country !== undefined && contact.address.countryCode === code;
  return [
    [{ place: 'berlin' }, ({ address }) => address?.locality === 'Berlin'],
    [{ place: 'Munich' }, ({ address }) => address?.locality === 'München'],
    [{ place: 'Germany' }, isInCountry('DE')],
    [{ place: 'Vereinigte Staaten' }, isInCountry('US')],
    [{ place: 'UK' }, isInCountry('GB')],
    [{ place: '10' }, ({ address }) => address?.postalCode.startsWith('10')],
    [{ organization: 'analytics berlin' }, ({ organization }) => organization === 'Berlin Analytics'],
    [{ missing: ['emails'] }, ({ emails }) => emails.length === 0],
    [{ has: ['anniversary', 'phones'] }, ({ anniversary, phones }) => anniversary && phones.length > 0],
    [{ has: ['deceased'] }, ({ deceased }) => deceased],
    [{ month: 11 }, ({ birthday }) => birthday?.month === 11],
    [{ month: 6, occasion: 'anniversary' }, ({ anniversary }) => anniversary?.month === 6],
    [
      { month: 3, occasion: 'any' },
      ({ birthday, anniversary }) => birthday?.month === 3 || anniversary?.month === 3,
    ],
    [{ birthday_within_days: 366 }, ({ birthday }) => birthday],
    [{ group: 'family' }, ({ categories }) => categories.includes('Family')],
    ...groups.map(({ name, members }): Question => [
      { group: name.toUpperCase() },
      (each) => members.includes(each),
    ]),
    [
      { place: 'Deutschland', has: ['emails'], missing: ['organization'] },
      (contact) => isInCountry('DE')(contact) && contact.emails.length > 0 && !contact.organization,
    ],
  ];
}

/** How many contacts have each value, largest first. */
export function countsOf(book: MessyBook, valuesOf: (contact: MessyContact) => (string | undefined)[]) {
  const counts = new Map<string, number>();
  for (const value of book.contacts.flatMap(valuesOf))
    if (value) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts].map(([name, count]) => ({ name, count })).sort((a, b) => b.count - a.count);
}

export function uidsOf(entries: readonly { uid: string }[] = []) {
  return entries.map(({ uid }) => uid.replace('urn:uuid:', '').toLowerCase()).sort();
}
