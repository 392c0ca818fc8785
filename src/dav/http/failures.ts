// Network errors and HTTP statuses, put into our own words.
import { MAX_STALL_MS } from '../../limits.ts';
import { Failure, isFailure } from '../../messages/failure.ts';
import { say, type Message } from '../../messages/message.ts';

export function cancelled(): Failure {
  return new Failure('cancelled', say`The call was cancelled.`);
}

function codeOf(error: unknown): string {
  return error instanceof Error && 'code' in error ? String(error.code) : '';
}

function unreachable(cause: Message): Failure {
  return new Failure(
    'unreachable',
    say`The server cannot be reached: ${cause}. Check CARDDAV_URL and the network.`,
  );
}

/** Takes the error of the host name's look-up, or one for each of its addresses. */
export function connectFailure(errors: readonly unknown[]): Failure {
  const codes = errors.map(codeOf);
  if (codes.some((code) => /^(ENOTFOUND|EAI_)/.test(code)))
    return unreachable(say`its host name does not resolve`);
  if (codes.includes('ECONNREFUSED')) return unreachable(say`it refused the connection`);
  return unreachable(say`nothing answers there`);
}

/** `unreachable` and `certificate` mean that the request was never sent. */
export function networkFailure(error: unknown): Failure {
  if (error instanceof Failure) return error;
  const code = codeOf(error);
  if (code === 'UND_ERR_CONNECT_TIMEOUT') return unreachable(say`it does not complete the TLS handshake`);
  if (/^ERR_SSL_(WRONG_VERSION|PACKET_LENGTH)/.test(code))
    return unreachable(say`that port does not speak TLS`);
  if (code === 'ERR_TLS_CERT_ALTNAME_INVALID' || code === 'CERT_HAS_EXPIRED') {
    return new Failure(
      'certificate',
      say`The server's TLS certificate ${code === 'CERT_HAS_EXPIRED' ? 'has expired' : 'is for another host name'}. Check CARDDAV_URL, or have the certificate renewed. CARDDAV_INSECURE_TLS=true skips the check.`,
    );
  }
  if (/CERT|UNABLE_TO_VERIFY|INVALID_CA/.test(code)) {
    return new Failure(
      'certificate',
      say`The server's TLS certificate is not trusted; it may be self-signed. Point NODE_EXTRA_CA_CERTS at the certificate's file, or set CARDDAV_INSECURE_TLS=true to skip the check.`,
    );
  }
  if (/^UND_ERR_(HEADERS|BODY)_TIMEOUT$/.test(code)) {
    return new Failure(
      'stalled',
      say`The server sent nothing for ${MAX_STALL_MS / 1000} seconds. Try again later.`,
    );
  }
  if (/^(Z_|HPE_|UND_ERR_HEADERS_OVERFLOW)/.test(code)) return badReply(say`could not be decoded`);
  return new Failure('connection_lost', say`The connection to the server was lost. Try again.`);
}

export function badReply(fault: Message): Failure {
  return new Failure('bad_reply', say`The server's reply ${fault}. Try again, or run carddav-mcp doctor.`);
}

export function webPage(): Failure {
  return new Failure(
    'bad_reply',
    say`The server answered with a web page, not with CardDAV. Check that CARDDAV_URL is the DAV address and that no login page stands in front of it; carddav-mcp doctor helps.`,
  );
}

/** For a status that the caller has no better use for. */
export function statusFailure(status: number, retryAfterMs?: number): Failure {
  if (status === 404 || status === 410) {
    return new Failure(
      'not_found',
      say`The server has nothing at that address (${status}); it may have been deleted.`,
    );
  }
  if (status === 429 || status === 503) {
    const when = retryAfterMs ? say`in ${Math.ceil(retryAfterMs / 1000)} seconds` : say`later`;
    return new Failure(
      'busy',
      say`The server is busy or limits requests (${status}). Try again ${when}.`,
      status,
    );
  }
  if (status >= 300 && status < 400) {
    return new Failure(
      'refused',
      say`The server answered with a redirect (${status}), which only discovery follows. Check CARDDAV_URL with carddav-mcp doctor.`,
      status,
    );
  }
  if (status === 403) {
    return new Failure(
      'refused',
      say`The server refused the request (403). Check this account's rights there.`,
      status,
    );
  }
  if (status === 200) return webPage();
  return new Failure(
    'refused',
    say`The server answered with status ${status}. Try again, or look at its log.`,
    status,
  );
}

/** For a 429 that comes before any sign-in has worked. */
export function possibleLockOut(): Failure {
  return new Failure(
    'busy',
    say`The server limits requests (429), and no sign-in has worked yet. It may have locked out this network address after too many wrong passwords. Check the password, also in your other apps, and try again later.`,
  );
}

/** Whether another kind of request might get what this one did not. */
export function isWorthAnotherWay(error: unknown): error is Failure {
  return isFailure(error, 'refused', 'not_found', 'bad_reply', 'too_large', 'connection_lost');
}

/** The answer to a request that the server is free to turn down. */
export async function unlessRefused<T>(request: Promise<T>): Promise<T | undefined> {
  try {
    return await request;
  } catch (error) {
    if (isWorthAnotherWay(error)) return undefined;
    throw error;
  }
}
