import { createHash } from 'node:crypto';

const CHECK_CHARS = 8;

function checkOf(scope: string, packed: string): string {
  return createHash('sha256').update(`${scope}\n${packed}`).digest('hex').slice(0, CHECK_CHARS);
}

/**
 * Makes text opaque and ties it to a scope, so that a mistyped or misplaced token is noticed. It keeps no
 * secret. Users store sync tokens made this way, so the format is fixed.
 */
export function seal(scope: string, text: string): string {
  const packed = Buffer.from(text).toString('base64url');
  return checkOf(scope, packed) + packed;
}

export function unseal(scope: string, token: string): string | undefined {
  const packed = token.slice(CHECK_CHARS);
  return token.slice(0, CHECK_CHARS) === checkOf(scope, packed)
    ? Buffer.from(packed, 'base64url').toString()
    : undefined;
}
