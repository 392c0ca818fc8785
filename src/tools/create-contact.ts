import type { CreateContact, CreateContactArgs } from '../../generated/handlers.ts';
import type { Book } from '../books/book.ts';
import { duplicatesOf } from '../search/duplicates.ts';
import type { Card } from '../vcard/card.ts';
import { readContact } from '../vcard/contact.ts';
import { newContact } from '../vcard/create.ts';
import { readGroup } from '../vcard/groups.ts';
import { importCard } from '../vcard/import.ts';
import type { Contact, Stamp } from '../vcard/model.ts';
import { explain, Failure, isFailure } from '../voice/failure.ts';
import { advice, say } from '../voice/words.ts';
import type { ToolContext } from './contract/handler.ts';
import { eachBook } from './steps/each-book.ts';
import { entryRemarks } from './steps/edit-effects.ts';
import { stampFor, targetBook } from './steps/new-card.ts';
import { contactOf } from './steps/records.ts';
import { loadSameness } from './steps/sameness.ts';
import { serverChanges } from './steps/server-changes.ts';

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
      contact: contactOf(outcome),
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
  if (raw === undefined) return newContact(fields, await loadSameness(), stamp);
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
