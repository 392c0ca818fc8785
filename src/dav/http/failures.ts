// HTTP statuses and unusable replies, put into our own words.
import { Failure, isFailure } from '../../messages/failure.ts';
import { say, type Message } from '../../messages/message.ts';

export function cancelled(): Failure {
  return new Failure('cancelled', say`The call was cancelled.`);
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
