import { existsSync } from 'node:fs';
import { mkdtemp, rmdir } from 'node:fs/promises';
import { dirname, join as joinPath } from 'node:path';
import { Account } from '../books/account/account.ts';
import type { Reach } from '../books/registry/allowlist.ts';
import type { Book } from '../books/model/book.ts';
import { listBook } from '../books/fetch/listing.ts';
import { namesRightAddress } from '../books/registry/wrong-address.ts';
import type { Connection } from '../config/connection.ts';
import type { Configuration, Settings } from '../config/settings.ts';
import type { Environment } from '../config/variables.ts';
import { Http } from '../dav/http/client.ts';
import { explain, isFailure } from '../messages/failure.ts';
import { counted, join, say, trusted, type Message } from '../messages/message.ts';
import { canOpenBrowser } from '../review/browser.ts';
import { describeBook } from './describe-book.ts';
import { clearStatus, showStatus, waitingForServer } from './status.ts';

type Step =
  | 'Settings'
  | 'Connection'
  | 'TLS'
  | 'Sign-in'
  | 'Discovery'
  | 'Allowlist'
  | 'Books'
  | 'Default'
  | 'State'
  | 'Tools'
  | 'Approval';
type Configure = (environment: Environment) => Configuration | Promise<Configuration>;

/** Gives false for a step that has failed. */
function print(mark: '✓' | '✗' | '!', step: Step, message: Message): boolean {
  clearStatus();
  process.stdout.write(`${mark} ${step.padEnd(10)} ${message.render()}\n`);
  return mark !== '✗';
}

/** Checks the set-up step by step, and gives the exit status. */
export async function doctor(configure: Configure, environment: Environment = {}): Promise<number> {
  let configuration: Configuration;
  try {
    configuration = await configure(environment);
  } catch (error) {
    print('✗', 'Settings', explain(error));
    await checkPastedAddress(configure, environment);
    return 1;
  }
  const { connection, settings } = configuration;
  print('✓', 'Settings', say`All variables are valid.`);

  const account = openAccount(configuration);
  const reach = await checkDiscovery(account, connection);
  if (!reach) return 1;
  const passed = [!settings.allowlist || checkAllowlist(reach)];
  if (reach.books.length + reach.withheld === 0) {
    passed.push(
      print('✗', 'Books', say`This account has none. Create one with your provider or a contacts app.`),
    );
  }
  for (const book of reach.books) passed.push(await checkBook(account, book, connection));
  if (settings.defaultAddressBook !== undefined) passed.push(await checkDefaultBook(account));
  if (settings.stateDir) passed.push(await checkStateFolder(settings.stateDir));
  print('✓', 'Tools', say`${settings.tools.length} enabled: ${join(settings.tools.map(({ name }) => name))}`);
  if (settings.tools.some(({ guarded }) => guarded)) printApprover(settings);
  return passed.every(Boolean) ? 0 : 1;
}

/** Without the state folder, so that every answer is the server's and nothing is written. */
function openAccount({ connection, settings }: Configuration): Account {
  return new Account(new Http(connection), { connection, settings: { ...settings, stateDir: undefined } });
}

/** A browser's address often has a query or a fragment, and taking that off may not be enough. */
async function checkPastedAddress(configure: Configure, environment: Environment): Promise<void> {
  const page = environment.CARDDAV_URL?.replace(/[?#].*/s, '');
  if (page === environment.CARDDAV_URL) return;
  showStatus(say`Asking the server for its CardDAV address...`);
  try {
    await openAccount(await configure({ ...environment, CARDDAV_URL: page })).registry.discover();
  } catch (error) {
    if (namesRightAddress(error)) print('✗', 'Discovery', explain(error));
  }
  clearStatus();
}

/** Discovery needs the connection, TLS and the sign-in, so its failure tells which of them passed. */
async function checkDiscovery(account: Account, connection: Connection): Promise<Reach | undefined> {
  const { url, insecureTls, proxy } = connection;
  showStatus(waitingForServer(connection));
  const [discovery] = await Promise.allSettled([account.registry.discover()]);
  const error: unknown = discovery.status === 'rejected' ? discovery.reason : undefined;
  const fail = (step: Step, extra: Message = say``): undefined =>
    void print('✗', step, say`${explain(error)}${extra}`);

  if (isFailure(error, 'secret_command')) return fail('Sign-in');
  if (isFailure(error, 'unreachable', 'stalled', 'connection_lost')) return fail('Connection');
  print('✓', 'Connection', say`The server answers${proxy ? ', through the proxy in HTTPS_PROXY' : ''}.`);

  if (isFailure(error, 'certificate')) return fail('TLS');
  if (url.protocol === 'http:') print('!', 'TLS', say`None: http:// is not encrypted.`);
  else if (insecureTls)
    print('!', 'TLS', say`The certificate is not checked, because of CARDDAV_INSECURE_TLS.`);
  else print('✓', 'TLS', say`The certificate is trusted.`);

  if (isFailure(error, 'sign_in')) return fail('Sign-in');
  if (namesRightAddress(error)) return fail('Discovery');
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
  const remedy = say`carddav-mcp setup offers the books, and doctor without the variable shows their paths, where <user> stands for your user name.`;
  for (const why of unmatched) print('✗', 'Allowlist', say`${why} ${remedy}`);
  return (
    unmatched.length === 0 && print('✓', 'Allowlist', say`${books.length} permitted, ${withheld} withheld.`)
  );
}

async function checkBook(account: Account, book: Book, { credentials }: Connection): Promise<boolean> {
  const label = say`${trusted(book.id)} ${describeBook(book, credentials)}`;
  if (book.directory) return print('✓', 'Books', say`${label}: a directory, for searching only`);
  showStatus(say`Waiting for the list of cards in ${trusted(book.id)}...`);
  try {
    const { entries, complete } = await listBook(account.http, book, {});
    const size = say`${label}: ${counted(entries.size, 'card')}${book.readOnly ? ', read-only' : ''}`;
    return complete
      ? print('✓', 'Books', size)
      : print('!', 'Books', say`${size}; the server holds back more`);
  } catch (error) {
    return print('✗', 'Books', say`${label}: it cannot be listed. ${explain(error)}`);
  }
}

async function checkDefaultBook({ registry }: Account): Promise<boolean> {
  try {
    const { id } = await registry.bookOrOnly(undefined, 'writable');
    return print('✓', 'Default', say`New cards go to ${trusted(id)}.`);
  } catch (error) {
    if (!isFailure(error, 'not_permitted')) return print('✗', 'Default', explain(error));
    return print(
      '✗',
      'Default',
      say`CARDDAV_DEFAULT_ADDRESSBOOK must name one permitted, writable book. Use its URL, path or last path segment, not its display name.`,
    );
  }
}

/** Tries the nearest folder that exists, and leaves nothing there. */
async function checkStateFolder(stateDir: string): Promise<boolean> {
  let folder = stateDir;
  while (!existsSync(folder) && dirname(folder) !== folder) folder = dirname(folder);
  try {
    await rmdir(await mkdtemp(joinPath(folder, '.carddav-mcp-')));
    return print('✓', 'State', say`CARDDAV_STATE_DIR can be written.`);
  } catch {
    return print(
      '✗',
      'State',
      say`CARDDAV_STATE_DIR cannot be written, so every change to a card would be refused. Give a folder of your own, or unset it.`,
    );
  }
}

/** In the order in which a call chooses. Whether the host has a dialog is known only once it has started us. */
function printApprover({ confirmCommand, elicitation }: Settings): boolean {
  if (confirmCommand)
    return print('✓', 'Approval', say`You are asked before a change, by CARDDAV_CONFIRM_COMMAND.`);
  if (!elicitation) {
    return print(
      '!',
      'Approval',
      say`Nobody is asked: under ELICITATION=false the assistant confirms its own changes with a token.`,
    );
  }
  const inDialog = say`You are asked before a change, in your assistant's dialog.`;
  if (canOpenBrowser())
    return print('✓', 'Approval', say`${inDialog} If it has none, a review page opens in your browser.`);
  return print(
    '!',
    'Approval',
    say`${inDialog} If it has none, such changes are refused, because no browser can be opened here: set BROWSER or CARDDAV_CONFIRM_COMMAND.`,
  );
}
