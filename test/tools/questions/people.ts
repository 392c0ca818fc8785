// Look-ups and duplicates on the messy book, judged by its facts.
import type { MessyBook, MessyContact } from '../../messy-book/book.ts';
import { uidsOf } from './answers.ts';

export interface Row {
  uid: string;
  approximate?: true;
  query_index?: number;
  duplicate_set?: number;
  confidence?: 'high' | 'low';
}

export interface LookUp {
  query: string;
  contact: MessyContact;
}

/** One look-up for each short form and each name in another script. */
export function spokenNames({ contacts }: MessyBook): LookUp[] {
  const lookUps = new Map<string, LookUp>();
  for (const contact of contacts.filter(({ copy }) => !copy)) {
    const { given, family, latin, shortForms } = contact;
    for (const form of shortForms) lookUps.set(`${form} ${given}`, { query: `${form} ${family}`, contact });
    if (latin === undefined) continue;
    const lookUp = { query: `${latin.given} ${latin.family}`, contact };
    lookUps.set(latin.given, lookUp).set(latin.family, lookUp);
  }
  return [...new Set(lookUps.values())];
}

export function isCardOf(row: Row, contact: MessyContact) {
  return uidsOf([row])[0] === uidsOf([contact])[0];
}

/** The share of `high` cards that have a `high` twin in their set, and of the copies with a value that are such cards. */
export function duplicateShares({ contacts }: MessyBook, rows: readonly Row[]) {
  const byUid = new Map(contacts.map((contact) => [uidsOf([contact])[0], contact]));
  const high = rows
    .filter(({ confidence }) => confidence === 'high')
    .map((row) => ({ set: row.duplicate_set, contact: byUid.get(uidsOf([row])[0]) }));
  const real = high.filter((one) =>
    high.some(
      (other) => other !== one && other.set === one.set && other.contact?.person === one.contact?.person,
    ),
  );
  const copies = contacts.filter(({ copy, emails, phones }) => copy && emails.length + phones.length > 0);
  const found = copies.filter((copy) => real.some(({ contact }) => contact === copy));
  return { real: real.length / high.length, found: found.length / copies.length };
}
