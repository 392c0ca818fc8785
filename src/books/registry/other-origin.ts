// What to say when the server points to another origin: either its CardDAV service is there, or a sign-in page.
import { Failure } from '../../messages/failure.ts';
import { type Message, say, trusted } from '../../messages/message.ts';

export const WELL_KNOWN = '/.well-known/carddav';

const VALID_HOST = /^(?:[a-z\d-]{1,63}\.)*[a-z\d-]{1,63}$|^\[[\da-f:]+\]$/;
const SIGN_IN_WORD =
  /log[-_]?[io]n|sign[-_]?[io]n|oauth|openid|saml|(?<![a-z])(?:sso|auth[a-z]*|idp?|oidc|adfs|cas|accounts?)(?![a-z])/i;

/** The server names another origin for its service, and the same path fails on the configured one. */
export class OtherOrigin extends Failure {
  /** Undefined when the host name is invalid. */
  readonly origin: string | undefined;

  constructor(target: URL) {
    super(
      'other_origin',
      say`The server points to another origin, ${nameOf(target)}, and the same path does not work on the configured one. Nothing was sent there. If you trust that host with your password, put it in CARDDAV_URL.`,
    );
    this.origin = hasValidHost(target) ? target.origin : undefined;
  }
}

/** Unlike `OtherOrigin`, this never advises a change of host: the sign-in page would get the password. */
export class SignInGate extends Failure {
  readonly origin: string;

  constructor(target: URL) {
    super(
      'other_origin',
      say`The server redirects to what looks like a sign-in page on another origin, ${nameOf(target)}, so a gate (such as single sign-on) stands before the server. Nothing was sent there, and this program cannot pass such a gate. Ask the administrator for a CardDAV address that bypasses it.`,
    );
    this.origin = target.origin;
  }
}

/**
 * The target cannot be asked, so its address has to tell. A service that has moved keeps its path, is the target
 * of the well-known path, or has "dav" in its address. Whatever else is in doubt counts as a sign-in page.
 */
export function isSignInRedirect(from: URL, target: URL): boolean {
  // A gate puts the way back into the query. A CardDAV address has none.
  if (target.search || target.hash) return true;
  const subdomains = target.hostname.split('.').slice(0, -2).join('.');
  if (SIGN_IN_WORD.test(subdomains)) return true;
  if (target.pathname.replace(/\/$/, '') === from.pathname.replace(/\/$/, '')) return false;
  if (SIGN_IN_WORD.test(target.pathname)) return true;
  return !from.pathname.endsWith(WELL_KNOWN) && !/dav(?![a-z])/i.test(subdomains + target.pathname);
}

function hasValidHost({ hostname }: URL): boolean {
  return hostname.length <= 253 && VALID_HOST.test(hostname);
}

function nameOf(target: URL): Message {
  return hasValidHost(target) ? trusted(target.origin) : say`an address with an invalid host name`;
}
