// Who may use the review page. Other users of the machine, and any web site, can reach a loopback port.
import { randomBytes } from 'node:crypto';
import type { IncomingMessage } from 'node:http';

export const LOOPBACK = '127.0.0.1';

export const SECURITY_HEADERS = {
  'content-security-policy': [
    "default-src 'none'",
    "script-src 'self'",
    "style-src 'self'",
    "connect-src 'self'",
    "img-src 'self' blob:",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
    "require-trusted-types-for 'script'",
  ].join('; '),
  'cache-control': 'no-store',
  'cross-origin-opener-policy': 'same-origin',
  'cross-origin-resource-policy': 'same-origin',
  'referrer-policy': 'same-origin',
  'x-content-type-options': 'nosniff',
  'x-frame-options': 'DENY',
};

/** Checking `Host` stops DNS rebinding. A browser adds the other two headers, and no page can forge them. */
export function isSameOrigin({ headers, socket }: IncomingMessage): boolean {
  const host = `${LOOPBACK}:${socket.localPort}`;
  const { origin = `http://${host}`, 'sec-fetch-site': site = 'none' } = headers;
  return headers.host === host && origin === `http://${host}` && (site === 'none' || site === 'same-origin');
}

/**
 * Other users can read the browser's command line, so the secret in the address works once: the tab trades
 * it for a session secret. Both come as a header, because browsers send a cookie to every port of a host.
 */
export class Secrets {
  readonly #oneTime = new Set<string>();
  readonly #sessions = new Set<string>();

  issueOneTime(): string {
    const secret = randomSecret();
    this.#oneTime.add(secret);
    return secret;
  }

  revokeOneTime(): void {
    this.#oneTime.clear();
  }

  /** A new session's secret, if the request has the one-time secret. */
  startSession(request: IncomingMessage): string | undefined {
    if (!this.#oneTime.delete(secretOf(request))) return undefined;
    const session = randomSecret();
    this.#sessions.add(session);
    return session;
  }

  hasSession(request: IncomingMessage): boolean {
    return this.#sessions.has(secretOf(request));
  }
}

function randomSecret(): string {
  return randomBytes(32).toString('base64url');
}

function secretOf({ headers }: IncomingMessage): string {
  return headers.authorization?.replace(/^Bearer /, '') ?? '';
}
