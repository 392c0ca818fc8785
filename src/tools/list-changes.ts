import type { ListChanges, Write } from '../../generated/handlers.ts';
import { type Entry, undoTokenOf } from '../books/history/entry.ts';
import { parseCardId } from '../books/model/ids.ts';
import { badArgument } from '../messages/failure.ts';
import { counted, say, trusted } from '../messages/message.ts';
import { subjectId } from './handler/handler.ts';
import { newestFirst, Rows } from './handler/rows.ts';
import { bookChanges } from './records/book-changes.ts';

export const listChanges: ListChanges = (args, context) =>
  (args.own_writes ? ownWrites : bookChanges)(args, context);

/** What this server wrote in the permitted books, newest first, and what became of the changes on the review page. */
const ownWrites: ListChanges = async ({ address_book, sync_token }, context) => {
  if (sync_token !== undefined)
    throw badArgument(say`own_writes cannot be combined with sync_token. Give one or the other.`);
  const { registry } = context.account;
  const permitted = await registry.books();
  const wanted =
    address_book === undefined ? permitted : [await registry.book(address_book, say`address_book`)];
  const isIn = (books: typeof permitted, id: string | undefined): boolean =>
    id !== undefined && books.some((book) => book.id === parseCardId(id)?.book);

  // These come first, so that a change that is made meanwhile is not missing from both.
  const waiting = context.review.waiting().filter(({ plan }) => isIn(wanted, subjectId(plan)));
  const notMade = context.review.notMade().filter(({ id }) => isIn(wanted, id));
  const { entries, damaged } = await context.history.list();
  const shown = entries.filter(
    ({ id, from, outcome }) =>
      outcome !== 'not_seen' && isIn(permitted, id) && (isIn(wanted, id) || isIn(wanted, from)),
  );
  for (const { reason, explanation } of notMade) context.note(say`${trusted(reason)}: ${explanation}`);
  if (damaged > 0)
    context.note(say`Left out ${counted(damaged, 'record')} of the history that could not be read.`);
  if (!context.history.durable && shown.length === 0)
    context.note(say`Without CARDDAV_STATE_DIR this covers only the writes since this server started.`);
  return {
    waiting: waiting.length,
    not_made: notMade,
    writes: new Rows(
      shown.map((entry) => ({
        id: entry.key,
        order: newestFirst(Date.parse(entry.time)),
        load: () => writeRecord(entry),
      })),
    ),
  };
};

function writeRecord(entry: Entry): Write {
  const { time, tool, id, name, fields, action, from, outcome } = entry;
  return {
    time,
    tool,
    id,
    name,
    changed_fields: fields,
    previous_id: action === 'move' ? from : undefined,
    undo_token: undoTokenOf(entry),
    unconfirmed: outcome === 'unknown' || undefined,
    signals: { names: [name], texts: [name] },
  };
}
