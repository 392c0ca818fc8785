// The argument only_if_new: refuses a contact or a group that has a card already.
import type { Contents } from '../../books/index/contents.ts';
import type { IndexedCard } from '../../books/index/indexed-card.ts';
import { type Book, bookName } from '../../books/model/book.ts';
import { Failure } from '../../messages/failure.ts';
import { advice, join, say, trusted, type Message } from '../../messages/message.ts';
import { AGREEMENT, NameComparer } from '../../search/duplicates/name-agreement.ts';
import { isNameless, personOf, type Phone } from '../../search/duplicates/person.ts';
import { tailOf } from '../../search/duplicates/shared-values.ts';
import { loadLexicon } from '../../search/names/lexicon.ts';
import { sameName } from '../../search/text/fold.ts';
import { addTo } from '../../text/multimap.ts';
import { loadNumberingPlan, sameLine } from '../../search/text/phones.ts';
import type { Contact } from '../../vcard/fields/model.ts';
import type { ToolContext } from '../handler/handler.ts';

const MAX_IDS_NAMED = 5;

/** Refuses a contact if a card has one of its e-mail addresses, or its name and one of its numbers. */
export async function requireNewContact(
  contact: Contact,
  books: readonly Book[],
  context: ToolContext,
): Promise<void> {
  const contents = await Promise.all(books.map((book) => context.account.contents(book, context)));
  const [plan, lexicon] = await Promise.all([loadNumberingPlan(), loadLexicon()]);
  const person = personOf(contact);
  const names = new NameComparer(lexicon);
  const agreement = (card: IndexedCard): number => names.compare(person, card.outline);
  const emails = new Set(person.emails);
  // Parsing a number is slow, and only one that ends alike can be the same.
  const phonesByTail = new Map<string, Phone[]>();
  for (const phone of person.phones) if (phone.digits !== '') addTo(phonesByTail, tailOf(phone), phone);
  const isOwnNumber = (other: Phone): boolean =>
    (phonesByTail.get(tailOf(other)) ?? []).some((phone) => sameLine(plan, phone, other));
  const sharing = contents
    .flatMap(({ contacts }) => contacts)
    .filter(
      (card) =>
        card.outline.emails.some((address) => emails.has(address)) ||
        (card.outline.phones.some(isOwnNumber) && agreement(card) === AGREEMENT.same),
    );

  const same = sharing.filter(
    (card) => isNameless(person) || isNameless(card.outline) || agreement(card) >= AGREEMENT.variant,
  );
  if (same.length === 0 && sharing.length > 0) {
    throw new Failure(
      'conflict',
      say`only_if_new: only the e-mail address is already on a card, and the names differ: ${idsOf(sharing)}. If these are two people who share an address, call again without only_if_new.`,
    );
  }
  const remedy = advice('update_contact', say`update_contact adds to that card.`);
  refuseUnlessNew(same, contents, say`a card with the same e-mail, or the same name and number`, remedy);
}

export function requireNewGroup(name: string, contents: Contents): void {
  const remedy = advice('update_group', say`update_group adds to that group.`);
  refuseUnlessNew(groupsNamed(name, contents), [contents], say`a group of this name`, remedy);
}

export function groupsNamed(name: string, { groups }: Contents): IndexedCard[] {
  return groups.filter(({ outline }) => sameName(outline.name, name));
}

function refuseUnlessNew(
  same: readonly IndexedCard[],
  searched: readonly Contents[],
  what: Message,
  remedy: Message,
): void {
  if (same.length > 0)
    throw new Failure('conflict', say`only_if_new: there is already ${what}: ${idsOf(same)}.${remedy}`);
  const partial = searched.find(({ exhaustive }) => !exhaustive);
  if (!partial) return;
  throw new Failure(
    'unreadable',
    say`only_if_new: some cards of ${bookName(partial.book)} could not be read, so there may be ${what}. Search for it, and call again without only_if_new.`,
  );
}

function idsOf(cards: readonly IndexedCard[]): Message {
  const ids = cards.map(({ location }) => location.id).toSorted();
  return join(ids.slice(0, MAX_IDS_NAMED).map(trusted));
}
