import { createHash } from 'node:crypto';

const CHECK_CHARS = 8;

/** Its own inverse. The mask depends on the text, so nobody can choose a text that comes out as words. */
function mask(bytes: Buffer, check: string): Buffer {
  const stream = createHash('shake256', { outputLength: bytes.length }).update(check).digest();
  return Buffer.from(bytes.map((byte, index) => byte ^ (stream[index] ?? 0)));
}

/**
 * Makes text opaque and ties it to a scope, so that a mistyped or misplaced token is noticed. It keeps no
 * secret. Users store sync tokens made this way, so the format is fixed.
 */
export function encodeToken(scope: string, text: string): string {
  const check = createHash('sha256').update(`${scope}\n${text}`).digest('hex').slice(0, CHECK_CHARS);
  return check + mask(Buffer.from(text), check).toString('base64url');
}

export function decodeToken(scope: string, token: string): string | undefined {
  const text = mask(
    Buffer.from(token.slice(CHECK_CHARS), 'base64url'),
    token.slice(0, CHECK_CHARS),
  ).toString();
  return encodeToken(scope, text) === token ? text : undefined;
}
