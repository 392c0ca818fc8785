// Discovery's PROPFIND: the one request that follows redirects, and only on the configured origin.
import { badReply, isWorthAnotherWay, statusFailure } from '../../dav/http/failures.ts';
import type { HttpReader } from '../../dav/http/client.ts';
import type { Resource } from '../../dav/xml/multistatus.ts';
import { type DavRequest, readResources } from '../../dav/reports.ts';
import { Failure, isFailure } from '../../messages/failure.ts';
import { say, trusted } from '../../messages/message.ts';
import { resolveLink } from '../model/paths.ts';

const MAX_REDIRECTS = 5;

export interface Probed {
  /** Where the answer came from, on the configured origin. */
  url: URL;
  /** The other origin that the server named for it, if any. */
  elsewhere?: URL;
  /** The reply's Date header. */
  date?: string;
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
  try {
    for (let next = target; ;) {
      if (next.origin !== http.url.origin) elsewhere = next;
      const url = new URL(http.url.origin);
      url.pathname = next.pathname.replace(/^\/+/, '/');
      if (asked.has(url.pathname) || asked.size > MAX_REDIRECTS) throw badReply(say`is an endless redirect`);
      asked.add(url.pathname);

      const answer = await ask(http, { url, elsewhere }, request, visit);
      if (!(answer instanceof URL)) return answer;
      next = answer;
    }
  } catch (error) {
    throw elsewhere && (isWorthAnotherWay(error) || isFailure(error, 'sign_in'))
      ? new OtherOrigin(elsewhere)
      : error;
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
    const from = { url, elsewhere, date: reply.header('date') };
    const { capped } = await readResources(reply, (resource) => visit(resource, from));
    if (capped) throw badReply(say`lists only some of the address books`);
    return from;
  });
}

export function refuseLink(): never {
  throw badReply(say`has a link that holds credentials or is not http(s), which was refused`);
}

/** The server names another origin, and the same path fails on the configured one. */
export class OtherOrigin extends Failure {
  /** Undefined when the host name is invalid. */
  readonly origin: string | undefined;

  constructor({ origin, hostname }: URL) {
    const valid =
      hostname.length <= 253 && /^(?:[a-z\d-]{1,63}\.)*[a-z\d-]{1,63}$|^\[[\da-f:]+\]$/.test(hostname);
    const named = valid ? trusted(origin) : say`an address with an invalid host name`;
    super(
      'other_origin',
      say`The server points to another origin, ${named}, and the same path does not work on the configured one. Nothing was sent there. If you trust that host with your password, put it in CARDDAV_URL.`,
    );
    this.origin = valid ? origin : undefined;
  }
}
