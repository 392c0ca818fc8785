import { checkToken, type Credentials, type Secret } from '../../config/credentials.ts';
import { runSecretCommand } from '../../config/secret-command.ts';
import { Failure } from '../../messages/failure.ts';
import { say, type Message } from '../../messages/message.ts';
import { chooseDigest, type DigestChallenge, digestHeader, parseChallenges } from './digest.ts';

/** Servers lock an account after a few wrong passwords. */
const PAUSE_MS = 30_000;

/** How one request was signed, so that its answer is judged against what it really carried. */
export interface Signature {
  header?: string;
  secret?: Promise<string>;
  digest?: DigestChallenge;
}

export class SignIn {
  readonly #credentials: Credentials;
  #secret?: Promise<string>;
  #digest?: DigestChallenge;
  #pausedUntil = 0;
  #proven = false;

  constructor(credentials: Credentials) {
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

  async sign(request: { method: string; path: string }): Promise<Signature> {
    const credentials = this.#credentials;
    if (Date.now() < this.#pausedUntil) throw this.#rejection();
    if (credentials.kind === 'none') return {};

    const secret = (this.#secret ??= this.#fetch(credentials.secret));
    const password = await secret;
    if (credentials.kind === 'token') return { header: `Bearer ${password}`, secret };
    const { username } = credentials;
    const digest = this.#digest;
    if (digest) return { header: digestHeader(digest, { username, password }, request), secret, digest };
    return { header: `Basic ${Buffer.from(`${username}:${password}`).toString('base64')}`, secret };
  }

  accepted({ digest }: Signature, status: number): void {
    if (digest) digest.proven = true;
    // A success during the pause answers a request from before the rejection.
    if (status < 300 && Date.now() >= this.#pausedUntil) this.#proven = true;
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
    this.#secret = undefined;
    this.#proven = false;
    if (credentials.kind !== 'none') this.#pausedUntil = Date.now() + PAUSE_MS;
    throw this.#rejection();
  }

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

  #rejection(): Failure {
    if (this.#credentials.kind === 'none') return signInNeeded();
    const seconds = Math.ceil((this.#pausedUntil - Date.now()) / 1000);
    const what: Message =
      this.#credentials.kind === 'token'
        ? say`the token (401). Check CARDDAV_TOKEN or CARDDAV_TOKEN_COMMAND; the token may have expired`
        : say`the user name or password (401). Check CARDDAV_USERNAME and CARDDAV_PASSWORD; many providers need an app password, not the account password`;
    return new Failure(
      'sign_in',
      say`The server rejected ${what}. To keep the account from being locked, no request is sent for the next ${seconds} seconds.`,
    );
  }
}

export function signInNeeded(): Failure {
  return new Failure(
    'sign_in',
    say`The server needs a sign-in. Set CARDDAV_USERNAME and CARDDAV_PASSWORD, or CARDDAV_TOKEN.`,
  );
}
