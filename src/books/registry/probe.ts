// Discovery's PROPFIND: the one request that follows redirects, and only on the configured origin.
import { badReply, isWorthAnotherWay, statusFailure } from '../../dav/http/failures.ts';
import type { HttpReader } from '../../dav/http/client.ts';
import type { Resource } from '../../dav/xml/multistatus.ts';
import { type DavRequest, readResources } from '../../dav/reports.ts';
import { isFailure } from '../../messages/failure.ts';
import { say } from '../../messages/message.ts';
import { resolveLink } from '../model/paths.ts';
import { isSignInRedirect, OtherOrigin, SignInGate } from './other-origin.ts';

const MAX_REDIRECTS = 5;

export interface Probed {
  /** Where the answer came from, on the configured origin. */
  url: URL;
  /** The other origin that the server named for it, if any. */
  elsewhere?: URL;
}

/**
 * Asks `target`, or the same path on the configured origin when the server has named another, as iCloud
 * and misconfigured proxies do.
 */
export async function probe(
  http: HttpReader,
  target: URL,
  request: DavRequest,
  visit: (resource: Resource, from: Probed) => void,
): Promise<Probed> {
  const asked = new Set<string>();
  let elsewhere: URL | undefined;
  let signInPage: URL | undefined;
  try {
    for (let next = target; ;) {
      if (next.origin !== http.url.origin) elsewhere = next;
      const url = new URL(http.url.origin);
      url.pathname = next.pathname.replace(/^\/+/, '/');
      if (asked.has(url.pathname) || asked.size > MAX_REDIRECTS) throw badReply(say`is an endless redirect`);
      asked.add(url.pathname);

      const answer = await ask(http, { url, elsewhere }, request, visit);
      if (!(answer instanceof URL)) return answer;
      if (answer.origin !== url.origin && isSignInRedirect(url, answer)) signInPage ??= answer;
      next = answer;
    }
  } catch (error) {
    if (!elsewhere || !(isWorthAnotherWay(error) || isFailure(error, 'sign_in'))) throw error;
    throw signInPage ? new SignInGate(signInPage) : new OtherOrigin(elsewhere);
  }
}

/** Gives the target of a redirect, or where the answer came from. */
function ask(
  http: HttpReader,
  { url, elsewhere }: Probed,
  request: DavRequest,
  visit: (resource: Resource, from: Probed) => void,
): Promise<URL | Probed> {
  return http.read({ ...request, path: url.pathname }, async (reply) => {
    if (reply.status >= 300 && reply.status < 400) {
      const location = reply.header('location');
      if (!location) throw statusFailure(reply.status);
      return resolveLink(location, url.href) ?? refuseLink();
    }
    const from = { url, elsewhere };
    const { capped } = await readResources(reply, (resource) => visit(resource, from));
    if (capped) throw badReply(say`lists only some of the address books`);
    return from;
  });
}

export function refuseLink(): never {
  throw badReply(say`has a link that holds credentials or is not http(s), which was refused`);
}
