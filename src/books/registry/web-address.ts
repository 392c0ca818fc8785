// People paste what their browser shows. This finds the same server's DAV address, to name it and never to use it.
import type { HttpReader } from '../../dav/http/client.ts';
import { isWorthAnotherWay, unlessRefused } from '../../dav/http/failures.ts';
import { propfind } from '../../dav/reports.ts';
import { childNamed } from '../../dav/xml/elements.ts';
import { Failure, isFailure } from '../../messages/failure.ts';
import { say, trusted } from '../../messages/message.ts';
import { canonicalPath } from '../model/paths.ts';
import { HOME_SET, PRINCIPAL } from './homes.ts';
import { WELL_KNOWN } from './other-origin.ts';
import { probe } from './probe.ts';

/** Where a web interface's own part of a path begins, and the DAV root that stands in its place. */
const WEB_PAGES: readonly (readonly [RegExp, string])[] = [
  [/\/\.web(?:\/|$)/, '/'],
  [/\/SOGo\/(?!dav(?:\/|$))/, '/SOGo/dav/'],
  [/\/(?:index\.php(?:\/|$)|apps\/|login\/?$|settings\/(?:user|admin))/, '/remote.php/dav/'],
  [/\/admin(?:\/|\/index\.php|\/install\/?)?$/, '/dav.php/'],
  [/\/(?:index|admin|setup)\.php$/, '/caldav.php/'],
];
const OTHER_ROOTS = [WELL_KNOWN, ...WEB_PAGES.map(([, root]) => root), '/dav/'];
/** A redirect's target is the server's text, so only a plain path is repeated. */
const PLAIN_PATH = /^[\w./~-]{1,100}$/;

export class WebAddress extends Failure {
  /** The address that works. */
  readonly davRoot: URL;

  constructor(davRoot: URL) {
    super(
      'not_found',
      say`CARDDAV_URL is a web page of the server, not its CardDAV address. Set CARDDAV_URL to ${trusted(davRoot.href)} instead, which reaches all of the account's address books.`,
    );
    this.davRoot = davRoot;
  }
}

/** Whether CARDDAV_URL, at which discovery has met this failure, is a page of the server's web interface. */
export async function isWebPage(http: HttpReader, { code, status }: Failure): Promise<boolean> {
  if (rootsBeside(http.url).length > 0) return true;
  if (status === 403 || code === 'other_origin') return false;
  const servesHtml = http.read(
    { method: 'GET', path: http.url.pathname },
    async (reply) => reply.status === 200 && /^text\/html/i.test(reply.header('content-type') ?? ''),
  );
  return (await unlessRefused(servesHtml)) ?? false;
}

/** Another address on the configured origin from which discovery can start. */
export async function findDavRoot(http: HttpReader): Promise<URL | undefined> {
  for (const path of new Set([...rootsBeside(http.url), ...OTHER_ROOTS])) {
    const candidate = new URL(http.url.origin + path);
    const links = [PRINCIPAL, HOME_SET];
    let namesAccount = false;
    try {
      const { url } = await probe(http, candidate, propfind(0, links), ({ properties }) => {
        namesAccount ||= links.some((name) => childNamed(properties.get(name), 'd:href'));
      });
      if (!namesAccount) continue;
      if (canonicalPath(url.pathname) === canonicalPath(http.url.pathname)) return undefined;
      return PLAIN_PATH.test(url.pathname) ? url : candidate;
    } catch (error) {
      if (isFailure(error, 'other_origin')) continue;
      if (!isWorthAnotherWay(error)) throw error;
      // It may be the password that was refused.
      if (error.status === 403) return undefined;
    }
  }
  return undefined;
}

/** The DAV roots of the servers whose web pages have such a path. */
function rootsBeside({ pathname }: URL): string[] {
  return WEB_PAGES.flatMap(([page, root]) => {
    const start = pathname.search(page);
    return start < 0 ? [] : pathname.slice(0, start) + root;
  });
}
