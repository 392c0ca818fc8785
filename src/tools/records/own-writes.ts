import type { ListChanges, Write } from '../../../generated/handlers.ts';
import { type Entry, undoTokenOf } from '../../books/history/entry.ts';
import { parseCardId } from '../../books/model/ids.ts';
import { Failure } from '../../messages/failure.ts';
import { counted, say } from '../../messages/message.ts';
import { Rows } from '../contract/rows.ts';

/** Later than any write, so that subtracting from it puts the newest first. */
const END_OF_TIME_MS = 10 ** 15 - 1;

/** What this server wrote in the permitted books, newest first. */
export const ownWrites: ListChanges = async ({ address_book, sync_token }, context) => {
  if (sync_token !== undefined)
    throw new Failure(
      'bad_argument',
      say`own_writes cannot be combined with sync_token. Give one or the other.`,
    );
  const { registry } = context.account;
  const permitted = await registry.books();
  const wanted =
    address_book === undefined ? permitted : [await registry.book(address_book, say`address_book`)];
  const isIn = (books: typeof permitted, id: string | undefined): boolean =>
    id !== undefined && books.some((book) => book.id === parseCardId(id)?.book);

  const { entries, damaged } = await context.history.list();
  const shown = entries.filter(
    ({ id, from, outcome }) =>
      outcome !== 'not_seen' && isIn(permitted, id) && (isIn(wanted, id) || isIn(wanted, from)),
  );
  if (damaged > 0)
    context.note(say`Left out ${counted(damaged, 'record')} of the history that could not be read.`);
  if (!context.history.durable && shown.length === 0)
    context.note(say`Without CARDDAV_STATE_DIR this covers only the writes since this server started.`);
  return {
    writes: new Rows(
      shown.map((entry) => ({
        id: entry.key,
        order: String(END_OF_TIME_MS - Date.parse(entry.time)),
        load: () => writeRecord(entry),
      })),
    ),
  };
};

function writeRecord(entry: Entry): Write {
  const { time, tool, id, name, outcome } = entry;
  return {
    time,
    tool,
    id,
    name,
    undo_token: undoTokenOf(entry),
    unconfirmed: outcome === 'unknown' || undefined,
    signals: { names: [name], texts: [name] },
  };
}
