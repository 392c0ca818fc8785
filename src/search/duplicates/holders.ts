// Which cards of a book have a given contact's e-mail addresses and numbers, however they spell them.
import type { Contact } from '../../vcard/fields/model.ts';
import { loadNumberingPlan, sameLine, TAIL_DIGITS } from '../text/phones.ts';
import { isNameless, type Person, personOf } from './person.ts';
import { nameKeys } from './shared-values.ts';

type Holds = (other: Person) => boolean;

async function testsFor({ emails, phones }: Person): Promise<{ emails: Holds[]; phones: Holds[] }> {
  const emailTests = emails.map(
    (address): Holds =>
      (other) =>
        other.emails.includes(address),
  );
  if (phones.length === 0) return { emails: emailTests, phones: [] };
  const plan = await loadNumberingPlan();
  const phoneTests = phones.map((phone): Holds => {
    const tail = phone.digits.slice(-TAIL_DIGITS);
    // Parsing a number is slow, and only one that ends alike can be the same.
    return (other) =>
      tail !== '' &&
      other.phones.some(
        (each) =>
          each.digits.endsWith(tail) && each.extension === phone.extension && sameLine(plan, each, phone),
      );
  });
  return { emails: emailTests, phones: phoneTests };
}

/** The entries with one of the contact's e-mail addresses, or with its name and one of its numbers. */
export async function cardsOfPerson<T extends { contact: Person }>(
  contact: Contact,
  entries: readonly T[],
): Promise<T[]> {
  const person = personOf(contact);
  const { emails, phones } = await testsFor(person);
  const keys = nameKeys(person);
  const isNamesake = (other: Person): boolean =>
    (isNameless(person) && isNameless(other)) || nameKeys(other).some((key) => keys.includes(key));
  return entries.filter(
    ({ contact: other }) =>
      emails.some((holds) => holds(other)) || (phones.some((holds) => holds(other)) && isNamesake(other)),
  );
}

/** The entries that have every e-mail address and number of the contact. */
export async function cardsHoldingAll<T extends { contact: Person }>(
  contact: Contact,
  entries: readonly T[],
): Promise<T[]> {
  const { emails, phones } = await testsFor(personOf(contact));
  const tests = [...emails, ...phones];
  return entries.filter((entry) => tests.every((holds) => holds(entry.contact)));
}
