import { checkToken, type Credentials, type Secret } from '../../config/credentials.ts';
import { runSecretCommand } from '../../config/secret-command.ts';
import { Failure } from '../../messages/failure.ts';
import { say, type Message } from '../../messages/message.ts';
import { chooseDigest, type DigestChallenge, digestHeader, parseChallenges } from './digest.ts';

/** Servers lock an account after a few wrong passwords. */
const PAUSE_MS = 30_000;
/** The exception that Nextcloud's 429 names once it has locked out an address. */
const LOCK_OUT = /TooManyRequests|MaxDelayReached/;

/** What one request was signed with. By the time of its 401, another may have renewed the token or the nonce. */
export interface Signature {
  header?: string;
  secret?: Promise<string>;
  digest?: DigestChallenge;
}

interface Pause {
  until: number;
  cause: Message;
}

/** Signs requests, and keeps a rejected password from being sent again and again. */
export class SignIn {
  readonly #credentials: Credentials;
  readonly #onProven?: (proven: boolean) => void;
  #secret?: Promise<string>;
  #digest?: DigestChallenge;
  #pause?: Pause;
  #proven = false;
  /** A 403 has come while no sign-in had worked. */
  #forbidden = false;

  /** `onProven` is told each time that `proven` is set. */
  constructor(credentials: Credentials, onProven?: (proven: boolean) => void) {
    this.#onProven = onProven;
    this.#credentials = credentials;
  }

  get scheme(): 'none' | 'bearer' | 'basic' | 'digest' {
    if (this.#credentials.kind === 'password') return this.#digest ? 'digest' : 'basic';
    return this.#credentials.kind === 'token' ? 'bearer' : 'none';
  }

  /** A request has succeeded since the last rejection. */
  get proven(): boolean {
    return this.#proven;
  }

  get #paused(): boolean {
    return Date.now() < (this.#pause?.until ?? 0);
  }

  async sign(request: { method: string; path: string }): Promise<Signature> {
    const credentials = this.#credentials;
    if (this.#pause && this.#paused) throw pauseFailure(this.#pause);
    if (credentials.kind === 'none') return {};

    const secret = (this.#secret ??= this.#fetch(credentials.secret));
    const password = await secret;
    if (credentials.kind === 'token') return { header: `Bearer ${password}`, secret };
    const { username } = credentials;
    const digest = this.#digest;
    if (digest) return { header: digestHeader(digest, { username, password }, request), secret, digest };
    return { header: `Basic ${Buffer.from(`${username}:${password}`).toString('base64')}`, secret };
  }

  /** Takes any answer but a 401. */
  answered({ digest }: Signature, status: number, contentType = ''): void {
    if (digest) digest.proven = true;
    if (status === 403 && !this.#proven) this.#forbidden = true;
    // A web page proves nothing, as anybody gets it. Nor does a late reply to a request from before the pause.
    const webPage = status === 200 && /html/i.test(contentType);
    if (status < 300 && !webPage && !this.#paused) this.#setProven(true);
  }

  /**
   * Some servers answer a wrong password with 403. Others give that for a path that is merely closed, so it
   * counts as a rejection only once discovery has run out of paths, with no sign-in having worked.
   */
  pauseIfForbidden(): void {
    if (!this.#forbidden || this.#proven || this.#paused || this.scheme === 'none') return;
    this.#startPause(
      say`The server refused access (403). CARDDAV_URL must be the DAV address. ${this.#remedy()}.`,
    );
  }

  /** Takes the body of a 429 that names no wait, and gives a failure if that is a lock-out. */
  pauseIfLockedOut(body: string): Failure | undefined {
    const afterRejection = this.#pause !== undefined && !this.#proven;
    if (!afterRejection && !LOCK_OUT.test(body)) return undefined;
    return this.#startPause(
      say`The server has locked out this network address after too many failed sign-ins (429). ${this.#remedy()}. Look for another app that still has an old password, then wait half an hour or ask the administrator to lift the block.`,
    );
  }

  /** Takes a 401. Returns when the request is worth sending again, and throws when it is not. */
  rejected(signature: Signature, challengeHeader: string, repeats: number): void {
    const credentials = this.#credentials;
    if (credentials.kind === 'token' && typeof credentials.secret !== 'string' && repeats === 0) {
      // Requests that failed together share one new token.
      if (this.#secret === signature.secret) this.#secret = undefined;
      return;
    }
    if (credentials.kind === 'password' && repeats < 2 && this.#renewDigest(signature, challengeHeader))
      return;
    if (credentials.kind === 'none') throw signInNeeded();
    const what = credentials.kind === 'token' ? 'the token' : 'the user name or password';
    throw this.#startPause(say`The server rejected ${what} (401). ${this.#remedy()}.`);
  }

  /** Adopts the server's Digest challenge, unless the 401 means that the password is wrong. */
  #renewDigest({ digest: used }: Signature, challengeHeader: string): boolean {
    const challenges = parseChallenges(challengeHeader);
    const offered = chooseDigest(challenges);
    if (!offered) return false;
    const worthTrying = used
      ? used.proven || offered.parameters.get('stale')?.toLowerCase() === 'true'
      : // A server that also takes Basic has just judged the password.
        !challenges.some(({ scheme }) => scheme === 'basic');
    if (worthTrying) this.#digest = offered;
    return worthTrying;
  }

  async #fetch(secret: Secret): Promise<string> {
    if (typeof secret === 'string') return secret;
    try {
      const printed = await runSecretCommand(secret);
      return this.#credentials.kind === 'token' ? checkToken(printed, secret.variable) : printed;
    } catch (error) {
      this.#secret = undefined;
      throw error;
    }
  }

  #remedy(): Message {
    const credentials = this.#credentials;
    if (credentials.kind === 'token')
      return say`Check CARDDAV_TOKEN or CARDDAV_TOKEN_COMMAND; the token may have expired`;
    const remedy = say`Check CARDDAV_USERNAME and CARDDAV_PASSWORD; many providers need an app password, not the account password`;
    return credentials.kind === 'password' && credentials.mayBeAltered
      ? say`${remedy}. A likely cause: the bundle's loader turns $$ in a password into $. Type $$$$ for each $$, or use carddav-mcp setup`
      : remedy;
  }

  #setProven(proven: boolean): void {
    this.#proven = proven;
    this.#onProven?.(proven);
  }

  #startPause(cause: Message): Failure {
    this.#secret = undefined;
    this.#forbidden = false;
    this.#setProven(false);
    this.#pause = { until: Date.now() + PAUSE_MS, cause };
    return pauseFailure(this.#pause);
  }
}

function pauseFailure({ until, cause }: Pause): Failure {
  const seconds = Math.ceil((until - Date.now()) / 1000);
  return new Failure(
    'sign_in',
    say`${cause} To keep the account from being locked, no request is sent for the next ${seconds} seconds.`,
  );
}

export function signInNeeded(): Failure {
  return new Failure(
    'sign_in',
    say`The server needs a sign-in. Set CARDDAV_USERNAME and CARDDAV_PASSWORD, or CARDDAV_TOKEN.`,
  );
}
