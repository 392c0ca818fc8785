// What the assistant may reach, and how the person is asked.
import { log } from '@clack/prompts';
import type { Book } from '../../../books/model/book.ts';
import { booksNamed } from '../../../books/registry/allowlist.ts';
import type { Credentials } from '../../../config/credentials.ts';
import type { Environment } from '../../../config/variables.ts';
import type { ConfirmScript } from '../../../mcp/approval/confirm-scripts.ts';
import { describeBook } from '../../describe-book.ts';
import type { Host } from '../hosts/hosts.ts';
import { desktopDialog } from '../system/confirm-command.ts';
import { ownFolder } from '../system/folders.ts';
import { askOne, askSeveral, askYesNo } from './prompts.ts';

export interface Options {
  /** Undefined for what the person turned down. */
  variables: Environment;
  dialog?: ConfirmScript;
}

/** The answers start from `given`, and else from the `earlier` run's, so that Enter lifts no restriction. */
export async function askOptions(
  found: readonly Book[],
  credentials: Credentials,
  given: Environment,
  earlier: Environment,
): Promise<Options> {
  const before = { ...earlier, ...given };
  const optionFor = (book: Book): { value: Book; label: string } => ({
    value: book,
    label: describeBook(book, credentials).render(),
  });
  const books = found.toSorted((a, b) => a.canonicalPath.localeCompare(b.canonicalPath));
  const permitted = before.CARDDAV_ADDRESSBOOKS
    ? booksIn(before.CARDDAV_ADDRESSBOOKS.split(','), books)
    : books;
  const chosen =
    books.length > 1
      ? await askSeveral({
          message: 'Which address books may the assistant use?',
          options: books.map(optionFor),
          initialValues: permitted,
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
    `Keep an index and 30 days of undo in ${stateDir}? Chats start faster, but your contacts are then on this disk.`,
    Boolean(before.CARDDAV_STATE_DIR),
  );
  const variables = {
    CARDDAV_ADDRESSBOOKS:
      chosen.length < books.length ? chosen.map(({ canonicalPath }) => canonicalPath).join(',') : undefined,
    CARDDAV_READ_ONLY: readOnly ? 'true' : undefined,
    CARDDAV_DEFAULT_ADDRESSBOOK: target?.canonicalPath,
    CARDDAV_SHOW_NAMES: showNames ? 'true' : undefined,
    CARDDAV_STATE_DIR: keepsState ? stateDir : undefined,
  };
  if (readOnly || given.CARDDAV_CONFIRM_COMMAND) return { variables };

  const dialog = desktopDialog();
  if (!dialog.installed) {
    log.info(
      `With ${dialog.program} installed, setup offers a desktop dialog in which you approve each change.`,
    );
    return { variables };
  }
  const question =
    'Approve changes in a desktop dialog? Claude Desktop, Gemini CLI and opencode cannot show ours otherwise.';
  const wanted = await askYesNo(question, dialog.hasDesktop || Boolean(earlier.CARDDAV_CONFIRM_COMMAND));
  return {
    variables: { ...variables, CARDDAV_CONFIRM_COMMAND: undefined },
    dialog: wanted ? dialog : undefined,
  };
}

function booksIn(references: readonly string[], books: readonly Book[]): Book[] {
  const named = references.flatMap((reference) => booksNamed(reference.trim(), books));
  return books.filter((book) => named.includes(book));
}

export function askHosts(hosts: readonly Host[], found: readonly Host[]): Promise<Host[]> {
  return askSeveral({
    message: 'Which assistants should get your contacts?',
    options: hosts.map((value) => ({
      value,
      label: value.label,
      hint: found.includes(value) ? 'found' : undefined,
    })),
    initialValues: found,
  });
}
