// Whether the account has a card like this one: for only_if_new, and for the question before a deletion.
import type { Contents } from '../../books/index/contents.ts';
import type { IndexedCard } from '../../books/index/indexed-card.ts';
import { type Book, bookName } from '../../books/model/book.ts';
import { Failure } from '../../messages/failure.ts';
import { advice, join, say, trusted, type Message } from '../../messages/message.ts';
import { personOf } from '../../search/duplicates/person.ts';
import { sameName } from '../../search/text/fold.ts';
import { loadNumberingPlan, sameLine, TAIL_DIGITS } from '../../search/text/phones.ts';
import type { Contact } from '../../vcard/fields/model.ts';
import type { ToolContext } from '../contract/handler.ts';

const MAX_IDS_NAMED = 5;

type Holds = (card: IndexedCard) => boolean;

/** A test for each of a contact's e-mail addresses and numbers, however another card spells them. */
async function testsFor(contact: Contact): Promise<{ emails: Holds[]; phones: Holds[] }> {
  const plan = await loadNumberingPlan();
  const { emails, phones } = personOf(contact);
  return {
    emails: emails.map(
      (address): Holds =>
        (card) =>
          card.contact.emails.includes(address),
    ),
    phones: phones.map((number): Holds => {
      const tail = number.digits.slice(-TAIL_DIGITS);
      // Parsing a number is slow, and only one that ends alike can be the same.
      return (card) =>
        card.contact.phones.some(
          (other) =>
            other.digits.endsWith(tail) &&
            other.extension === number.extension &&
            sameLine(plan, number, other),
        );
    }),
  };
}

/** Whether one of these cards has every number and e-mail address of the contact. */
export async function isHeldByOne(contact: Contact, cards: readonly IndexedCard[]): Promise<boolean> {
  const { emails, phones } = await testsFor(contact);
  const tests = [...emails, ...phones];
  return cards.some((card) => tests.every((holds) => holds(card)));
}

export async function requireNewContact(
  contact: Contact,
  books: readonly Book[],
  context: ToolContext,
): Promise<void> {
  const contents = await Promise.all(books.map((book) => context.account.contents(book, context)));
  const { emails, phones } = await testsFor(contact);
  const same = contents
    .flatMap(({ contacts }) => contacts)
    .filter(
      (card) =>
        emails.some((holds) => holds(card)) ||
        (phones.some((holds) => holds(card)) && isNamesake(contact, card)),
    );
  const remedy = advice('update_contact', say`update_contact adds to that card.`);
  refuseUnlessNew(same, contents, say`a card with the same e-mail, or the same name and number`, remedy);
}

/** A card without a name shows its number in that place, in its own spelling. */
function isNamesake(contact: Contact, { contact: other }: IndexedCard): boolean {
  return sameName(contact.name, other.name) || !/\p{L}/u.test(contact.name + other.name);
}

export function requireNewGroup(name: string, contents: Contents): void {
  const remedy = advice('update_group', say`update_group adds to that group.`);
  refuseUnlessNew(groupsNamed(name, contents), [contents], say`a group of this name`, remedy);
}

export function groupsNamed(name: string, { groups }: Contents): IndexedCard[] {
  return groups.filter(({ contact }) => sameName(contact.name, name));
}

function refuseUnlessNew(
  same: readonly IndexedCard[],
  searched: readonly Contents[],
  what: Message,
  remedy: Message,
): void {
  if (same.length > 0) {
    const ids = same.map(({ location }) => location.id).toSorted();
    const named = join(ids.slice(0, MAX_IDS_NAMED).map(trusted));
    throw new Failure('conflict', say`only_if_new: there is already ${what}: ${named}.${remedy}`);
  }
  const partial = searched.find(({ exhaustive }) => !exhaustive);
  if (!partial) return;
  throw new Failure(
    'unreadable',
    say`only_if_new: some cards of ${bookName(partial.book)} could not be read, so there may be ${what}. Search for it, and call again without only_if_new.`,
  );
}
