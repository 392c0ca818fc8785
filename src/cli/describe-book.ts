import type { Book } from '../books/model/book.ts';
import { readable } from '../books/model/paths.ts';
import type { Credentials } from '../config/credentials.ts';
import { type Message, say, trusted } from '../messages/message.ts';
import { cleanLine } from '../untrusted/clean.ts';

const MAX_SHOWN_CHARS = 160;

/** A book's path and name, for a terminal. */
export function describeBook({ canonicalPath, name }: Book, credentials: Credentials): Message {
  return say`${shown(readable(canonicalPath), credentials)}${name ? say` "${shown(name, credentials)}"` : ''}`;
}

/**
 * The one place where the server's text is printed. Its reader is a person, who may paste it into a bug report,
 * so it holds no control character and not the user name, which is a secret too.
 */
function shown(text: string, credentials: Credentials): Message {
  let line = cleanLine(text);
  if (credentials.kind === 'password') {
    const [mailbox = ''] = credentials.username.split('@');
    const names = [credentials.username, mailbox]
      .filter(Boolean)
      .map((name) => name.replace(/[^\p{L}\p{N}]/gu, '.'));
    line = line.replace(
      new RegExp(`(?<![\\p{L}\\p{N}])(?:${names.join('|')})(?![\\p{L}\\p{N}])`, 'giu'),
      '<user>',
    );
  }
  return trusted(line.slice(0, MAX_SHOWN_CHARS).toWellFormed());
}
