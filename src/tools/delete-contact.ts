import type { DeleteContact } from '../../generated/handlers.ts';
import type { Contents } from '../books/index/contents.ts';
import { bookNameForDialog } from '../books/model/book.ts';
import type { CallScope } from '../books/model/call-scope.ts';
import { Failure } from '../messages/failure.ts';
import { advice, say } from '../messages/message.ts';
import type { Contact } from '../vcard/fields/model.ts';
import { readContact } from '../vcard/read/contact.ts';
import { readGroup, uidKey } from '../vcard/read/groups.ts';
import { type GuardedPlan, subjectId } from './handler/handler.ts';
import { writableBooks } from './lookup/new-card.ts';
import { locateToWrite, openContactAt } from './lookup/open-card.ts';
import { resourceEvidence } from './records/records.ts';
import { contentsFor, groupsOf, groupWarnings, startReading } from './writes/hints.ts';
import { Duplicates, type Losses, lossWarning } from './writes/losses.ts';
import { restorable } from './writes/restorable.ts';

export const deleteContact: DeleteContact = async ({ id }, context) => {
  const { account } = context;
  const location = await locateToWrite(id, context);
  const { book } = location;
  const otherBooks = (await writableBooks(context)).filter((other) => other.id !== book.id);
  const reading = startReading(book, context);
  const readings = [reading, ...otherBooks.map((other) => startReading(other, context))];
  const subject = await openContactAt(location, context);

  const { vcard, warnings } = restorable(subject, context);
  const contact = readContact(subject.card);
  const groups = await groupsOf(contact, say`still_in_groups`, reading, context);
  const hint = say`Whether another card holds all that it has`;
  const read = await Promise.all(readings.map((each) => contentsFor(hint, each, context)));
  const books = read.filter((contents) => contents !== undefined);
  const duplicates = await Duplicates.of(subject, books, account, context);

  /** The question's promise is checked again just before the write, since two duplicates may count on each other. */
  const requireNoMoreThan = async (promised: Losses, scope: CallScope): Promise<void> => {
    const current = (contents: Contents): Promise<Contents> => account.contents(contents.book, scope);
    const now = (
      await Duplicates.of(subject, await Promise.all(books.map(current)), account, scope)
    ).losses();
    const accepted = new Set(promised.facts);
    if ((now.isHeld || !promised.isHeld) && now.facts.every((fact) => accepted.has(fact))) return;
    throw new Failure(
      'conflict',
      say`Conflict: another card was to hold what this one has, and it does not.${advice('delete_contact', say`Repeat the call if it is still wanted.`)}`,
    );
  };
  const planWith = (
    losses: Losses,
    verb: 'holds' | 'will hold',
    stillIn: readonly string[] | undefined,
  ): Pick<GuardedPlan, 'change' | 'proposal'> => {
    const isKnown = losses.isHeld || read.every((contents) => contents?.complete);
    const isPhotoHeld = contact.photo !== undefined && losses.facts.every(({ field }) => field !== 'photo');
    const recheck = duplicates.promisesAny(losses) ? requireNoMoreThan.bind(undefined, losses) : undefined;
    return {
      change: { kind: 'delete', subject, recheck },
      proposal: {
        heading: say`Delete one contact from ${bookNameForDialog(book)}.`,
        groups: groups?.length,
        changes: [],
        warnings: [
          ...(isKnown ? [lossWarning(losses, verb)] : []),
          ...groupWarnings(stillIn),
          ...warnings(isPhotoHeld),
        ],
        effects: [],
        risks: groups && [
          ...groups,
          ...losses.facts.map((fact) => JSON.stringify(fact)),
          ...(losses.isHeld ? [] : ['not held']),
        ],
      },
    };
  };

  const waiting = context.review.waiting();
  const { losses, restsOn } = duplicates.after(waiting);
  const leaving = waiting.filter(({ plan }) => takesOutOfGroup(plan, contact, groups));
  const stillIn = groups?.filter((group) => !leaving.some(({ plan }) => subjectId(plan) === group));
  return {
    ...planWith(duplicates.losses(), 'holds', groups),
    afterWaiting: {
      ...planWith(losses, restsOn.length > 0 ? 'will hold' : 'holds', stillIn),
      restsOn: [...leaving.map(({ key }) => key), ...restsOn],
    },
    report: ({ undoToken }) => ({
      deleted: true,
      undo_token: undoToken,
      address_book: book.id,
      vcard,
      signals: resourceEvidence(subject.card),
      still_in_groups: groups ?? [],
    }),
  };
};

/** Whether the plan deletes one of these groups of the contact, or removes the contact from it. */
function takesOutOfGroup(plan: GuardedPlan, { uid = '' }: Contact, groups: readonly string[] = []): boolean {
  if (!groups.includes(subjectId(plan))) return false;
  const members = plan.change.kind === 'update' ? readGroup(plan.change.card)?.members : undefined;
  return !members?.some((member) => uidKey(member) === uidKey(uid));
}
