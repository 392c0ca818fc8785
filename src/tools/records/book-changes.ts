import type { ListChanges } from '../../../generated/handlers.ts';
import { type Book, bookName } from '../../books/model/book.ts';
import { readCtag } from '../../books/fetch/ctag.ts';
import { listCards } from '../../books/fetch/listing.ts';
import { type Changes, changesSince, currentSyncToken } from '../../books/fetch/sync.ts';
import { badReply, unlessRefused } from '../../dav/http/failures.ts';
import { Failure, isFailure } from '../../messages/failure.ts';
import { advice, counted, say } from '../../messages/message.ts';
import type { ToolContext } from '../contract/handler.ts';
import { Rows } from '../contract/rows.ts';
import { encodeToken, decodeToken } from '../contract/opaque-token.ts';

/** A cursor carries two tokens, and has to fit into the smallest result. */
const MAX_SERVER_TOKEN_BYTES = 300;

/** What changed in a book since a sync token, whoever changed it. */
export const bookChanges: ListChanges = async (args, context) => {
  const book = await context.account.registry.bookOrOnly(args.address_book, 'listable');
  if (!book.maySync) throw noSyncReport(book);
  const scope = `sync 1 ${book.id}`;
  const [firstGiven, firstIssued] = context.carried?.split(' ') ?? [];
  const given = args.sync_token?.trim() ?? firstGiven ?? '';
  const since = given && decodeToken(scope, given);
  if (since === undefined || given !== (firstGiven ?? given)) {
    throw new Failure(
      'bad_argument',
      say`sync_token is not one that this server gave out for this address book, or not the one that the cursor belongs to. Leave out both to start again with a full list.`,
    );
  }

  const { entries, token, strays } = await readChanges(book, since, context);
  if (Buffer.byteLength(token) > MAX_SERVER_TOKEN_BYTES)
    throw badReply(say`has a sync token that is too long`);
  if (strays > 0)
    context.note(say`Left out ${counted(strays, 'change')} that the server placed outside the book.`);
  // The first page's token is the one to hand out, so that what changes during paging is reported again.
  const issued = firstIssued ?? encodeToken(scope, token);
  const rowsOf = (gone: boolean, carry?: string): Rows<string> => {
    const ids = [...entries].filter(([, entry]) => entry.gone === gone).map(([id]) => id);
    return new Rows(
      ids.map((id) => ({ id, order: '', load: () => id })),
      carry,
    );
  };
  return { changed: rowsOf(false, `${given} ${issued}`), removed: rowsOf(true), sync_token: issued };
};

async function readChanges(book: Book, since: string, context: ToolContext): Promise<Changes> {
  const { http } = context.account;
  let changes: Changes;
  try {
    changes = await changesSince(http, book, since, context);
  } catch (error) {
    if (!isFailure(error, 'refused', 'not_found')) throw error;
    // A 404 or 410 is about the token, unless the book itself is gone, which this request then reports.
    if (error.code === 'not_found') await readCtag(http, book, context);
    if (!since) return listWithToken(book, context);
    throw new Failure(
      'refused',
      say`The server rejected sync_token, which may have expired. Call again without it for a full list and a new token; ids missing from that list were removed.`,
    );
  }
  const entries = [...changes.entries.values()];
  if (since && !context.carried && entries.length > 0 && !entries.some(({ gone }) => gone)) {
    const all = await listCards(http, book, context, { ctag: await readCtag(http, book, context) });
    if (all.entries.size <= entries.length) {
      context.note(
        say`Every card of the book is reported as changed. Some servers answer an expired token that way and name no removals, so treat any id that is not in changed as removed.`,
      );
    }
  }
  return changes;
}

/** Google refuses an empty token. A token that works, taken before a listing, gives the same. */
async function listWithToken(book: Book, context: ToolContext): Promise<Changes> {
  const { http } = context.account;
  const token = await currentSyncToken(http, book, context);
  if (!token || !(await unlessRefused(changesSince(http, book, token, context)))) throw noSyncReport(book);
  const { entries, complete, strays } = await listCards(http, book, context);
  if (!complete) throw badReply(say`lists only a part of the book`);
  return { entries, token, strays };
}

function noSyncReport(book: Book): Failure {
  return new Failure(
    'unsupported',
    say`The server does not support the sync-collection report (RFC 6578) for ${bookName(book)}, so changes cannot be listed.${advice('list_contacts', say`list_contacts always shows the present state.`)}`,
  );
}
