// HTTP Digest authentication (RFC 7616).
import { createHash, randomBytes } from 'node:crypto';

const HASHES = new Map([
  ['MD5', 'md5'],
  ['SHA-256', 'sha256'],
  ['SHA-512-256', 'sha512-256'],
]);

export interface DigestChallenge {
  parameters: ReadonlyMap<string, string>;
  hash: string;
  uses: number;
  /** The server has accepted a request made with it, so a later 401 means that the nonce has expired. */
  proven: boolean;
}

interface Challenge {
  scheme: string;
  parameters: Map<string, string>;
}

export function parseChallenges(header: string): Challenge[] {
  const challenges: Challenge[] = [];
  for (const [, name = '', quoted, bare] of header.matchAll(
    /([\w-]+)(?: ?= ?(?:"((?:[^"\\]|\\.)*)"|([^\s,"]*)))?/g,
  )) {
    const value = quoted?.replace(/\\(.)/g, '$1') ?? bare;
    if (value === undefined) challenges.push({ scheme: name.toLowerCase(), parameters: new Map() });
    else challenges.at(-1)?.parameters.set(name.toLowerCase(), value);
  }
  return challenges;
}

/** The first Digest challenge that we can answer. */
export function chooseDigest(challenges: readonly Challenge[]): DigestChallenge | undefined {
  for (const { scheme, parameters } of challenges) {
    const hash = HASHES.get((parameters.get('algorithm') ?? 'MD5').toUpperCase().replace(/-SESS$/, ''));
    const protections = (parameters.get('qop') ?? 'auth').split(',').map((qop) => qop.trim());
    if (scheme === 'digest' && hash && parameters.has('nonce') && protections.includes('auth')) {
      return { parameters, hash, uses: 0, proven: false };
    }
  }
  return undefined;
}

export function digestHeader(
  challenge: DigestChallenge,
  login: { username: string; password: string },
  request: { method: string; path: string },
): string {
  const { realm = '', nonce = '', opaque, algorithm, qop } = Object.fromEntries(challenge.parameters);
  // Header text is one byte a character, so the login is turned into its UTF-8 bytes first.
  const username = Buffer.from(login.username).toString('latin1');
  const password = Buffer.from(login.password).toString('latin1');
  const digest = (...parts: string[]): string =>
    createHash(challenge.hash).update(parts.join(':'), 'latin1').digest('hex');
  const quote = (text: string): string => `"${text.replace(/["\\]/g, '\\$&')}"`;

  const count = (++challenge.uses).toString(16).padStart(8, '0');
  const clientNonce = randomBytes(12).toString('hex');
  const account = digest(username, realm, password);
  const secret = /-sess$/i.test(algorithm ?? '') ? digest(account, nonce, clientNonce) : account;
  const protection = qop ? [count, clientNonce, 'auth'] : [];
  const response = digest(secret, nonce, ...protection, digest(request.method, request.path));
  const fields = [
    `username=${quote(username)}`,
    `realm=${quote(realm)}`,
    `nonce=${quote(nonce)}`,
    `uri=${quote(request.path)}`,
    `response="${response}"`,
    algorithm && `algorithm=${algorithm}`,
    opaque !== undefined && `opaque=${quote(opaque)}`,
    qop && `qop=auth, nc=${count}, cnonce="${clientNonce}"`,
  ];
  return `Digest ${fields.filter(Boolean).join(', ')}`;
}
