// From "where are your contacts?" to a sign-in that works.
import { log } from '@clack/prompts';
import type { Book } from '../../../books/model/book.ts';
import { discoverBooks } from '../../../books/registry/discovery.ts';
import { OtherOrigin } from '../../../books/registry/other-origin.ts';
import { findDavRoot, WebAddress } from '../../../books/registry/web-address.ts';
import { InsideBook, namesRightAddress } from '../../../books/registry/wrong-address.ts';
import { isLoopback, readConnection } from '../../../config/connection.ts';
import type { Environment } from '../../../config/variables.ts';
import { Http } from '../../../dav/http/client.ts';
import { UntrustedServer } from '../../../dav/http/network-failures.ts';
import { explain, Failure, isFailure } from '../../../messages/failure.ts';
import { askOne, askPassword, askText, askYesNo, required, stopped, wrapped } from './prompts.ts';
import { type Provider, PROVIDERS } from './providers.ts';

/** An address and a sign-in set unused variables to undefined, which overrides the environment and earlier tries. */
type Address = Pick<Environment, 'CARDDAV_URL' | 'CARDDAV_ALLOW_PLAINTEXT' | 'CARDDAV_INSECURE_TLS'>;
const NO_SIGN_IN: Environment = {
  CARDDAV_USERNAME: undefined,
  CARDDAV_PASSWORD: undefined,
  CARDDAV_PASSWORD_COMMAND: undefined,
  CARDDAV_TOKEN: undefined,
  CARDDAV_TOKEN_COMMAND: undefined,
};

type Next = 'sign-in' | 'address' | 'again';

interface SignedIn {
  variables: Environment;
  books: Book[];
}

/** `given` holds the variables that setup was started with, such as a proxy or a client certificate. */
export async function askAccount(given: Environment): Promise<SignedIn> {
  const provider = await askOne({
    message: 'Where are your contacts?',
    options: PROVIDERS.map((value) => ({ value, label: value.label })),
  });
  let address = provider.url ? addressAt(provider.url) : await askAddress(given.CARDDAV_URL);
  log.info(wrapped(provider.advice));
  let signIn = await askSignIn(provider, given);

  for (;;) {
    const variables = { ...given, ...address, ...signIn };
    log.step(`Signing in at ${address.CARDDAV_URL}`);
    const outcome = await tryAccount(variables);
    if (!(outcome instanceof Failure)) return { variables, books: outcome };

    const corrected = await offerRemedy(outcome, address, provider);
    if (corrected) {
      address = corrected;
      continue;
    }
    const next = await askWhatNext(outcome, provider);
    if (next === 'address') address = await askAddress(address.CARDDAV_URL);
    if (next === 'sign-in') signIn = await askSignIn(provider, signIn);
  }
}

function addressAt(url: string): Address {
  return { CARDDAV_URL: url, CARDDAV_ALLOW_PLAINTEXT: undefined, CARDDAV_INSECURE_TLS: undefined };
}

async function askAddress(earlier: string | undefined): Promise<Address> {
  const typed = await askText({
    message: "Your server's address. What the browser shows will do.",
    placeholder: 'https://cloud.example.org/',
    initialValue: readAddress(earlier)?.href,
    validate: (text) =>
      readAddress(text)
        ? undefined
        : 'Give an address such as https://cloud.example.org/, without a password.',
  });
  const url = readAddress(typed);
  if (!url) return askAddress(earlier);
  if (url.protocol === 'https:' || isLoopback(url)) return addressAt(url.href);
  if (
    await askYesNo('http:// sends your password and contacts unencrypted. Do you trust this network?', false)
  )
    return { ...addressAt(url.href), CARDDAV_ALLOW_PLAINTEXT: 'true' };
  return askAddress(url.href.replace('http:', 'https:'));
}

/** Without the query and the fragment, which a browser's address often has. */
function readAddress(text = ''): URL | undefined {
  try {
    return readConnection({ CARDDAV_URL: text.replace(/[?#].*/, ''), CARDDAV_ALLOW_PLAINTEXT: 'true' }).url;
  } catch {
    return undefined;
  }
}

async function askSignIn({ token, user, url }: Provider, earlier: Environment): Promise<Environment> {
  if (token) {
    const message = 'The command that prints an access token';
    const initialValue = earlier.CARDDAV_TOKEN_COMMAND;
    return {
      ...NO_SIGN_IN,
      CARDDAV_TOKEN_COMMAND: await askText({ message, initialValue, validate: checkTokenCommand }),
    };
  }
  const username = await askText({
    message: `User name (${user ?? 'empty if the server asks for none'})`,
    initialValue: earlier.CARDDAV_USERNAME,
    validate: (text) => (text?.includes(':') ? 'A user name holds no colon.' : url && required(text)),
  });
  if (!username) return NO_SIGN_IN;
  return { ...NO_SIGN_IN, CARDDAV_USERNAME: username, CARDDAV_PASSWORD: await askPassword('Password') };
}

function checkTokenCommand(text = ''): string | undefined {
  const neverRenews = /\boauth2l\b.*\bfetch\b/.test(text) && !text.includes('--refresh');
  return neverRenews ? 'Add --refresh. Without it, oauth2l stops working after an hour.' : required(text);
}

/** Uses a new client for each attempt, because a client sends nothing for a while after a rejected password. */
async function tryAccount(variables: Environment): Promise<Book[] | Failure> {
  try {
    const connection = readConnection(variables);
    return await discoverBooks(new Http(connection)).catch(async (error: unknown) => {
      // Discovery suggests the DAV root only for a web page. Setup asks before using it, so it tries after any wrong path.
      const wrongPath = isFailure(error, 'not_found', 'bad_reply', 'refused') && !namesRightAddress(error);
      const davRoot =
        wrongPath && connection.url.pathname !== '/' && (await findDavRoot(new Http(connection)));
      throw davRoot ? new WebAddress(davRoot) : error;
    });
  } catch (error) {
    if (error instanceof Failure) return error;
    throw error;
  }
}

/** A changed address, where the failure points to one and the person agrees to it. */
async function offerRemedy(
  failure: Failure,
  address: Address,
  provider: Provider,
): Promise<Address | undefined> {
  if (failure instanceof WebAddress) {
    const { href } = failure.davRoot;
    const agreed = await askYesNo(
      `That is not a CardDAV address, but this server has one: ${href} Use it?`,
      true,
    );
    return agreed ? { ...address, CARDDAV_URL: href } : undefined;
  }
  if (failure instanceof InsideBook) {
    const { href } = failure.book;
    const agreed = await askYesNo(`That address is inside an address book: ${href} Use that book?`, true);
    return agreed ? { ...address, CARDDAV_URL: href } : undefined;
  }
  if (failure instanceof OtherOrigin && failure.origin) {
    const { origin } = failure;
    const usual = provider.ownHosts?.test(origin) ?? false;
    const reason = usual ? `${provider.label} keeps your account on` : 'The server points to another host,';
    const agreed = await askYesNo(`${reason} ${origin}. Do you trust it with your password?`, usual);
    return agreed ? addressAt(`${origin}/`) : undefined;
  }
  if (!(failure instanceof UntrustedServer) || provider.url) return undefined;
  const question =
    "The server's certificate cannot be trusted. Skip the check? Others on the network could then read your password.";
  return (await askYesNo(question, false)) ? { ...address, CARDDAV_INSECURE_TLS: 'true' } : undefined;
}

async function askWhatNext(failure: Failure, { url }: Provider): Promise<Next> {
  const rejected = failure.code === 'sign_in';
  log.error(
    wrapped(
      rejected
        ? 'The server rejected this sign-in. It may need an app password, and may lock the account after several wrong ones.'
        : explain(failure).render().replaceAll('CARDDAV_URL', 'the address').replace(/^the/, 'The'),
    ),
  );
  const aboutSignIn = rejected || failure.code === 'secret_command' || failure.status === 403;
  const next = await askOne<Next | 'stop'>({
    message: 'What now?',
    initialValue: aboutSignIn ? 'sign-in' : url ? 'again' : 'address',
    options: [
      { value: 'sign-in', label: 'Enter the sign-in again' },
      { value: 'address', label: 'Change the address' },
      { value: 'again', label: 'Try again as it is' },
      { value: 'stop', label: 'Stop' },
    ],
  });
  if (next === 'stop') throw stopped();
  return next;
}
