// What the assistant may reach, what the person is shown, and what is kept on disk.
import type { Book } from '../../../books/model/book.ts';
import { booksNamed } from '../../../books/registry/allowlist.ts';
import type { Credentials } from '../../../config/credentials.ts';
import type { Environment } from '../../../config/variables.ts';
import { describeBook } from '../../describe-book.ts';
import { ownFolder } from '../system/folders.ts';
import { askOne, askSeveral, askYesNo } from './prompts.ts';

/**
 * Gives the chosen variables, with undefined for what was declined. Each question starts from the value in `before`,
 * so that pressing Enter on a second run lifts no restriction.
 */
export async function askOptions(
  found: readonly Book[],
  credentials: Credentials,
  before: Environment,
): Promise<Environment> {
  const optionFor = (book: Book): { value: Book; label: string } => ({
    value: book,
    label: describeBook(book, credentials).render(),
  });
  const books = found.toSorted((a, b) => a.canonicalPath.localeCompare(b.canonicalPath));
  const chosen =
    books.length > 1
      ? await askSeveral({
          message: 'Which address books may the assistant use?',
          options: books.map(optionFor),
          initialValues: permittedBooks(before, books),
        })
      : books;
  const readOnly = await askYesNo(
    'Make it read-only? The assistant could then look people up, and change nothing.',
    /^\s*(?:true|1|yes|on)\s*$/i.test(before.CARDDAV_READ_ONLY ?? ''),
  );
  const writable = readOnly ? [] : chosen.filter((book) => !book.readOnly);
  const target =
    writable.length > 1
      ? await askOne<Book | undefined>({
          message: 'Where should new contacts go?',
          options: [...writable.map(optionFor), { value: undefined, label: 'Decide each time' }],
          initialValue: booksIn([before.CARDDAV_DEFAULT_ADDRESSBOOK ?? ''], writable)[0] ?? writable[0],
        })
      : undefined;
  const showNames =
    !readOnly &&
    (await askYesNo(
      "When you are asked to approve a change, show the contact's name and old values? Otherwise you see initials, since strangers may have written a card.",
      before.CARDDAV_SHOW_NAMES === 'true',
    ));
  const stateDir = before.CARDDAV_STATE_DIR || ownFolder('state');
  const keepsState = await askYesNo(
    `Keep an index and 30 days of undo history in ${stateDir}? Your contacts are then on this disk. Without it, a deleted contact cannot be brought back after a restart.`,
    before.CARDDAV_STATE_DIR !== '',
  );
  return {
    CARDDAV_ADDRESSBOOKS:
      chosen.length < books.length ? chosen.map(({ canonicalPath }) => canonicalPath).join(',') : undefined,
    CARDDAV_READ_ONLY: readOnly ? 'true' : undefined,
    CARDDAV_DEFAULT_ADDRESSBOOK: target?.canonicalPath,
    CARDDAV_SHOW_NAMES: showNames ? 'true' : undefined,
    CARDDAV_STATE_DIR: keepsState ? stateDir : undefined,
  };
}

/** One book's URL restricts the reach just as an allowlist does. */
function permittedBooks({ CARDDAV_ADDRESSBOOKS, CARDDAV_URL = '' }: Environment, books: Book[]): Book[] {
  const atUrl = booksIn([CARDDAV_URL.replace(/^(?:https?:\/\/)?[^/]*/i, '')], books);
  const inReach = atUrl.length > 0 ? atUrl : books;
  return CARDDAV_ADDRESSBOOKS ? booksIn(CARDDAV_ADDRESSBOOKS.split(','), inReach) : inReach;
}

function booksIn(references: readonly string[], books: readonly Book[]): Book[] {
  const named = references.flatMap((reference) => booksNamed(reference.trim(), books));
  return books.filter((book) => named.includes(book));
}
