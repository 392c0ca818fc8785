import { Account } from '../books/account/account.ts';
import type { Reach } from '../books/registry/allowlist.ts';
import type { Book } from '../books/model/book.ts';
import { readCtag } from '../books/fetch/ctag.ts';
import { listCards } from '../books/fetch/listing.ts';
import { readable } from '../books/model/paths.ts';
import type { Connection } from '../config/connection.ts';
import type { Credentials } from '../config/credentials.ts';
import type { Configuration } from '../config/settings.ts';
import { Http } from '../dav/http/client.ts';
import { cleanLine } from '../untrusted/clean.ts';
import { explain, isFailure } from '../messages/failure.ts';
import { counted, join, say, trusted, type Message } from '../messages/message.ts';

const MAX_SHOWN_CHARS = 160;

type Step = 'Settings' | 'Connection' | 'TLS' | 'Sign-in' | 'Discovery' | 'Allowlist' | 'Books' | 'Tools';

function print(mark: '✓' | '✗' | '!', step: Step, message: Message): boolean {
  process.stdout.write(`${mark} ${step.padEnd(10)} ${message.render()}\n`);
  return mark !== '✗';
}

/** Checks the set-up step by step, and gives the exit status. */
export async function doctor(configure: () => Promise<Configuration>): Promise<number> {
  const [configured] = await Promise.allSettled([configure()]);
  if (configured.status === 'rejected') return Number(!print('✗', 'Settings', explain(configured.reason)));
  const { connection, settings } = configured.value;
  print('✓', 'Settings', say`All variables are valid.`);

  const account = new Account(new Http(connection), { connection, settings });
  const reach = await checkDiscovery(account, connection);
  if (!reach) return 1;
  const passed = [!settings.allowlist || checkAllowlist(reach)];
  if (reach.books.length + reach.withheld === 0) {
    passed.push(
      print('✗', 'Books', say`This account has none. Create one with your provider or a contacts app.`),
    );
  }
  for (const book of reach.books) passed.push(await checkBook(account, book, connection));
  print('✓', 'Tools', say`${settings.tools.length} enabled: ${join(settings.tools.map(({ name }) => name))}`);
  return passed.every(Boolean) ? 0 : 1;
}

/** Discovery takes in the steps before it, and its failure shows how far it came. */
async function checkDiscovery(
  account: Account,
  { url, insecureTls }: Connection,
): Promise<Reach | undefined> {
  const [discovery] = await Promise.allSettled([account.registry.discover()]);
  const error: unknown = discovery.status === 'rejected' ? discovery.reason : undefined;
  const fail = (step: Step, extra: Message = say``): undefined =>
    void print('✗', step, say`${explain(error)}${extra}`);

  if (isFailure(error, 'secret_command')) return fail('Sign-in');
  if (isFailure(error, 'unreachable', 'stalled', 'connection_lost')) return fail('Connection');
  print('✓', 'Connection', say`The server answers.`);

  if (isFailure(error, 'certificate')) return fail('TLS');
  if (url.protocol === 'http:') print('!', 'TLS', say`None: http:// is not encrypted.`);
  else if (insecureTls)
    print('!', 'TLS', say`The certificate is not checked, because of CARDDAV_INSECURE_TLS.`);
  else print('✓', 'TLS', say`The certificate is trusted.`);

  if (isFailure(error, 'sign_in')) return fail('Sign-in');
  // A web page or a 404 says nothing about the password.
  if (discovery.status === 'rejected' && !isFailure(error, 'bad_setting')) {
    const usual = say` Usual paths: /remote.php/dav/ (Nextcloud), /dav.php/ (Baikal), /SOGo/dav/ (SOGo), / (most others).`;
    return fail('Discovery', isFailure(error, 'bad_reply', 'not_found') ? usual : undefined);
  }
  const { scheme } = account.http;
  print('✓', 'Sign-in', scheme === 'none' ? say`The server asks for none.` : say`Accepted (${scheme}).`);
  if (discovery.status === 'rejected') return fail('Allowlist');
  const { books, withheld } = discovery.value;
  print('✓', 'Discovery', say`Found ${counted(books.length + withheld, 'address book')}.`);
  return discovery.value;
}

function checkAllowlist({ books, withheld, unmatched }: Reach): boolean {
  for (const place of unmatched) {
    const remedy = say`Use a book's URL, path or last path segment, not its display name. Run doctor without the variable to see the paths, where <user> stands for your user name.`;
    print('✗', 'Allowlist', say`Entry ${place} of CARDDAV_ADDRESSBOOKS matches no address book. ${remedy}`);
  }
  return (
    unmatched.length === 0 && print('✓', 'Allowlist', say`${books.length} permitted, ${withheld} withheld.`)
  );
}

async function checkBook(account: Account, book: Book, { credentials }: Connection): Promise<boolean> {
  const path = shown(readable(book.canonicalPath), credentials);
  const label = say`${trusted(book.id)} ${path}${book.name ? say` "${shown(book.name, credentials)}"` : ''}`;
  if (book.directory) return print('✓', 'Books', say`${label}: a directory, for searching only`);
  try {
    const ctag = await readCtag(account.http, book, {});
    const { entries, complete } = await listCards(account.http, book, {}, { ctag, maxCards: Infinity });
    const size = say`${label}: ${counted(entries.size, 'card')}${book.readOnly ? ', read-only' : ''}`;
    return complete
      ? print('✓', 'Books', size)
      : print('!', 'Books', say`${size}; the server holds back more`);
  } catch (error) {
    return print('✗', 'Books', say`${label}: it cannot be listed. ${explain(error)}`);
  }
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
