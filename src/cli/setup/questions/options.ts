// What the assistant may reach, and how the person is asked.
import { log } from '@clack/prompts';
import type { Book } from '../../../books/model/book.ts';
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

export async function askOptions(
  found: readonly Book[],
  credentials: Credentials,
  given: Environment,
): Promise<Options> {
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
          initialValues: books,
        })
      : books;
  const readOnly = await askYesNo(
    'Make it read-only? The assistant could then look people up, and change nothing.',
    /^\s*(?:true|1|yes|on)\s*$/i.test(given.CARDDAV_READ_ONLY ?? ''),
  );
  const writable = readOnly ? [] : chosen.filter((book) => !book.readOnly);
  const target =
    writable.length > 1
      ? await askOne<Book | undefined>({
          message: 'Where should new contacts go?',
          options: [...writable.map(optionFor), { value: undefined, label: 'Decide each time' }],
          initialValue: writable[0],
        })
      : undefined;
  const showNames =
    !readOnly &&
    (await askYesNo(
      "When you are asked to approve a change, show the contact's name and old values? Otherwise you see initials, since strangers may have written a card.",
      given.CARDDAV_SHOW_NAMES === 'true',
    ));
  const stateDir = given.CARDDAV_STATE_DIR || ownFolder('state');
  const keepsState = await askYesNo(
    `Keep an index and 30 days of undo in ${stateDir}? Chats start faster, but your contacts are then on this disk.`,
    Boolean(given.CARDDAV_STATE_DIR),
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
  const wanted = await askYesNo(question, dialog.hasDesktop);
  return {
    variables: { ...variables, CARDDAV_CONFIRM_COMMAND: undefined },
    dialog: wanted ? dialog : undefined,
  };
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
