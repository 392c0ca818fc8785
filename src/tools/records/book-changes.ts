import type { ListChanges } from '../../../generated/handlers.ts';
import type { Account } from '../../books/account/account.ts';
import { type Book, bookName } from '../../books/model/book.ts';
import { listBook, listCards } from '../../books/fetch/listing.ts';
import { readMarker } from '../../books/fetch/marker.ts';
import { type CheckedChanges, checkedChangesSince, type SyncPoint } from '../../books/fetch/sync-check.ts';
import { type Changes, changesSince } from '../../books/fetch/sync.ts';
import { badReply, unlessRefused } from '../../dav/http/failures.ts';
import { badArgument, Failure, isFailure } from '../../messages/failure.ts';
import { advice, counted, type Message, say } from '../../messages/message.ts';
import type { ToolContext } from '../handler/handler.ts';
import { Rows } from '../handler/rows.ts';
import { encodeToken, decodeToken } from '../../text/opaque-token.ts';

/** A cursor carries two tokens, and has to fit into the smallest result. */
const MAX_SERVER_TOKEN_BYTES = 300;
const KEPT_REPORTS = 4;

/** What all the pages of one listing are cut from. */
interface Report {
  changed: string[];
  removed: string[];
  strays: number;
  /** The `sync_token` for the last page. It dates from the first, so what changes in between is reported next. */
  issued: string;
}

/** The latest reports, by what their cursors carry. For any other cursor the server is asked again. */
const keptReports = new WeakMap<Account, Map<string, Report>>();

/** What changed in a book since a sync token, whoever changed it. */
export const bookChanges: ListChanges = async (args, context) => {
  const book = await context.account.registry.bookOrOnly(args.address_book, 'listable');
  if (!book.maySync) throw noSyncReport(book);
  const [firstGiven, firstIssued] = context.carried?.split(' ') ?? [];
  const given = args.sync_token?.trim() ?? firstGiven ?? '';
  const since = given ? decodeSyncPoint(book, given) : { token: '' };
  if (!since || given !== (firstGiven ?? given)) {
    throw badArgument(
      say`sync_token is not one that this server gave out for this address book, or not the one that the cursor belongs to. Leave out both to start again with a full list.`,
    );
  }

  const kept = keptReports.get(context.account) ?? new Map<string, Report>();
  const report = kept.get(context.carried ?? '') ?? (await readReport(book, since, context));
  const issued = firstIssued ?? report.issued;
  const carry = `${given} ${issued}`;
  kept.delete(carry);
  keptReports.set(context.account, new Map([...kept.set(carry, report)].slice(-KEPT_REPORTS)));

  if (report.strays > 0)
    context.note(say`Left out ${counted(report.strays, 'change')} that the server placed outside the book.`);
  const rowsOf = (ids: string[]) => ids.map((id) => ({ id, order: '', load: () => id }));
  return {
    changed: new Rows(rowsOf(report.changed), carry),
    removed: new Rows(rowsOf(report.removed)),
    sync_token: issued,
  };
};

/** Users keep these, so a token without a checksum stays valid. */
function encodeSyncPoint(book: Book, { token, checksum }: SyncPoint): string {
  return encodeToken(`sync 1 ${book.id}`, checksum ? `${token}\0${checksum.toString('base64')}` : token);
}

function decodeSyncPoint(book: Book, given: string): SyncPoint | undefined {
  const [token, checksum] = decodeToken(`sync 1 ${book.id}`, given)?.split('\0') ?? [];
  return token ? { token, checksum: checksum ? Buffer.from(checksum, 'base64') : undefined } : undefined;
}

async function readReport(book: Book, since: SyncPoint, context: ToolContext): Promise<Report> {
  const changes = await readChanges(book, since, context);
  if (changes.lacking) {
    throw deadToken(
      say`The server no longer knows all changes since sync_token; the book may have been restored or made anew, or its log pruned.`,
    );
  }
  if (Buffer.byteLength(changes.token) > MAX_SERVER_TOKEN_BYTES)
    throw badReply(say`has a sync token that is too long`);

  const entries = [...changes.entries];
  const changed = entries.flatMap(([id, { gone }]) => (gone ? [] : id));
  const removed = entries.flatMap(([id, { gone }]) => (gone ? id : []));
  const mayBeWholeBook = since.token && !context.carried && changed.length > 0 && removed.length === 0;
  if (mayBeWholeBook && (changes.cards ?? (await countCards(book, context))) <= changed.length) {
    context.note(
      say`Every card of the book is reported as changed. Some servers answer an expired token that way and name no removals, so treat any id that is not in changed as removed.`,
    );
  }
  return { changed, removed, strays: changes.strays, issued: encodeSyncPoint(book, changes) };
}

async function readChanges(book: Book, since: SyncPoint, context: ToolContext): Promise<CheckedChanges> {
  const { http } = context.account;
  try {
    return await checkedChangesSince(http, book, since, context);
  } catch (error) {
    if (!isFailure(error, 'refused', 'not_found')) throw error;
    // A 404 or 410 is about the token, unless the book itself is gone, which this request then reports.
    if (error.code === 'not_found') await readMarker(http, book, context);
    if (!since.token) return listWithToken(book, context);
    throw deadToken(say`The server rejected sync_token, which may have expired.`);
  }
}

async function countCards(book: Book, context: ToolContext): Promise<number> {
  return (await listBook(context.account.http, book, context)).entries.size;
}

/** Google refuses an empty token. A token that works, taken before a listing, gives the same. */
async function listWithToken(book: Book, context: ToolContext): Promise<Changes> {
  const { http } = context.account;
  const { marker, quirks } = await readMarker(http, book, context);
  const token = marker?.kind === 'token' && marker.value;
  if (!token || !(await unlessRefused(changesSince(http, book, token, context)))) throw noSyncReport(book);
  const { entries, complete, strays } = await listCards(http, book, quirks, context);
  if (!complete) throw badReply(say`lists only a part of the book`);
  return { entries, token, strays };
}

function deadToken(cause: Message): Failure {
  return new Failure(
    'refused',
    say`${cause} Call again without it for a full list and a new token; ids missing from that list were removed.`,
  );
}

function noSyncReport(book: Book): Failure {
  return new Failure(
    'unsupported',
    say`The server does not support the sync-collection report (RFC 6578) for ${bookName(book)}, so changes cannot be listed.${advice('list_contacts', say`list_contacts always shows the present state.`)}`,
  );
}
