import type { CreateContact, CreateContactArgs } from '../../generated/handlers.ts';
import type { Book } from '../books/model/book.ts';
import type { Creation } from '../books/write/change.ts';
import { badArgument } from '../messages/failure.ts';
import { advice, say } from '../messages/message.ts';
import { readContact } from '../vcard/read/contact.ts';
import { readGroup } from '../vcard/read/groups.ts';
import type { ToolContext } from './handler/handler.ts';
import { requireAlone } from './arguments/checks.ts';
import { creationFromText, creationFromUndo, withCheck } from './writes/creation.ts';
import { planNewContact } from './writes/edit-contact.ts';
import { possibleDuplicates } from './writes/hints.ts';
import { requireNewContact } from './writes/only-if-new.ts';
import { serverChanges } from './writes/server-changes.ts';
import { contactRecord } from './records/records.ts';
import { stampFor, targetBook, writableBooks } from './lookup/new-card.ts';

type Content = Omit<CreateContactArgs, 'address_book' | 'only_if_new' | 'undo'>;

export const createContact: CreateContact = async (args, context) => {
  const { address_book, only_if_new, undo, ...content } = args;
  if (undo !== undefined) requireAlone('undo', content);
  const planned =
    undo === undefined
      ? await newContact(content, await targetBook(address_book, context), context)
      : await creationFromUndo(undo, 'contact', address_book, context);

  const contact = readContact(planned.card);
  const books = await writableBooks(context);
  const change = only_if_new ? withCheck(planned, () => requireNewContact(contact, books, context)) : planned;
  // Run together, the hint and the checks share one request for each index. An undo has made its checks already.
  const [duplicates] = await Promise.all([
    undo === undefined ? possibleDuplicates(contact, books, context) : [],
    (undo === undefined || only_if_new) && change.recheck?.(),
  ]);
  if (duplicates.length > 0) context.note(say`The cards in possible_duplicates may be the same person.`);
  return {
    change,
    report: (outcome) => ({
      contact: contactRecord(outcome),
      possible_duplicates: duplicates,
      server_changed: serverChanges(outcome, context),
    }),
  };
};

async function newContact(
  { raw_vcard, ...fields }: Content,
  book: Book,
  context: ToolContext,
): Promise<Creation> {
  if (raw_vcard === undefined) {
    const { card, notes } = await planNewContact(fields, stampFor(book));
    notes.forEach(context.note);
    return { kind: 'create', book, card };
  }
  requireAlone('raw_vcard', fields);
  const creation = creationFromText(raw_vcard, book, context);
  if (!readGroup(creation.card)) return creation;
  throw badArgument(
    say`raw_vcard is a group, not a contact.${advice('create_group', say`Give it to create_group as raw_vcard.`)}`,
  );
}
