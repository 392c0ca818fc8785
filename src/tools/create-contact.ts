import type { CreateContact, CreateContactArgs } from '../../generated/handlers.ts';
import type { Book } from '../books/model/book.ts';
import { duplicatesOf } from '../search/filters/duplicates.ts';
import type { Card } from '../vcard/syntax/card.ts';
import { readContact } from '../vcard/read/contact.ts';
import { newContact } from '../vcard/edit/create.ts';
import { readGroup } from '../vcard/read/groups.ts';
import { importCard } from '../vcard/import/import-card.ts';
import type { Contact, Stamp } from '../vcard/fields/model.ts';
import { explain, Failure, isFailure } from '../messages/failure.ts';
import { advice, say } from '../messages/message.ts';
import type { ToolContext } from './contract/handler.ts';
import { eachBook } from './resolve/each-book.ts';
import { entryRemarks } from './plan/edit-effects.ts';
import { stampFor, targetBook } from './resolve/new-card.ts';
import { contactRecord } from './records/records.ts';
import { loadValueComparer } from './plan/value-comparer.ts';
import { serverChanges } from './plan/server-changes.ts';

export const createContact: CreateContact = async ({ address_book, ...content }, context) => {
  const book = await targetBook(address_book, context);
  const stamp = stampFor(book);
  const card = await cardFrom(content, book, stamp, context);
  const contact = readContact(card);
  const { uid } = contact;
  const duplicates = await possibleDuplicates(contact, context);
  if (duplicates.length > 0) context.note(say`The cards in possible_duplicates may be the same person.`);
  entryRemarks(content, contact).forEach(context.note);
  return {
    change: { kind: 'create', book, card, givenUid: uid === stamp.uid ? undefined : uid },
    report: (outcome) => ({
      contact: contactRecord(outcome),
      possible_duplicates: duplicates,
      server_changed: serverChanges(outcome, context),
    }),
  };
};

async function cardFrom(
  { raw_vcard: raw, ...fields }: Omit<CreateContactArgs, 'address_book'>,
  book: Book,
  stamp: Stamp,
  context: ToolContext,
): Promise<Card> {
  if (raw === undefined) return newContact(fields, await loadValueComparer(), stamp);
  if (Object.values(fields).flat().length > 0) {
    throw new Failure(
      'bad_argument',
      say`raw_vcard cannot be combined with other fields. Give one or the other.`,
    );
  }
  const { card, notes } = importCard(raw, { stamp, accepts: book.versions });
  if (readGroup(card)) {
    throw new Failure(
      'bad_argument',
      say`raw_vcard is a group, not a contact.${advice('create_group', say`Use create_group.`)}`,
    );
  }
  notes.forEach(context.note);
  return card;
}

/** A book that cannot be read does not stop the contact from being made. */
async function possibleDuplicates(contact: Contact, context: ToolContext): Promise<string[]> {
  const { account } = context;
  const books = (await account.registry.books()).filter(({ readOnly }) => !readOnly);
  try {
    const contents = await eachBook(books, context, (book) => account.contents(book, context));
    const found = await duplicatesOf(
      contact,
      contents.flatMap(({ contacts }) => contacts),
    );
    return found.map(({ location }) => location.id).toSorted();
  } catch (error) {
    if (isFailure(error, 'cancelled')) throw error;
    context.note(say`possible_duplicates is not known. ${explain(error)}`);
    return [];
  }
}
