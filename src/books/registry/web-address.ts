// People paste what their browser shows. This finds the same server's DAV address, to name it and never to use it.
import type { HttpReader } from '../../dav/http/client.ts';
import { isWorthAnotherWay, unlessRefused } from '../../dav/http/failures.ts';
import { propfind } from '../../dav/reports.ts';
import { Failure, isFailure } from '../../messages/failure.ts';
import { say, trusted } from '../../messages/message.ts';
import { canonicalPath } from '../model/paths.ts';
import { probe } from './probe.ts';

/** Where a web interface's own part of a path begins, and the DAV root that stands in its place. */
const WEB_PAGES: readonly (readonly [RegExp, string])[] = [
  [/\/\.web(?:\/|$)/, '/'],
  [/\/SOGo\/(?!dav(?:\/|$))/, '/SOGo/dav/'],
  [/\/(?:index\.php(?:\/|$)|apps\/|login\/?$|settings\/(?:user|admin))/, '/remote.php/dav/'],
  [/\/admin(?:\/|\/index\.php|\/install\/?)?$/, '/dav.php/'],
  [/\/(?:index|admin|setup)\.php$/, '/caldav.php/'],
];
const OTHER_ROOTS = ['/.well-known/carddav', ...WEB_PAGES.map(([, root]) => root), '/dav/'];
const LEADS = ['d:current-user-principal', 'card:addressbook-home-set'];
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

/** What to throw for a failed discovery: the address that works if CARDDAV_URL is a web page, else `error`. */
export async function explainWebAddress(http: HttpReader, error: unknown): Promise<unknown> {
  if (!isFailure(error, 'refused', 'not_found', 'bad_reply', 'other_origin')) return error;
  if (http.url.pathname === '/') return error;
  // A 403 elsewhere may be a rejected password, which is not to be tried again.
  const mayAsk = error.status !== 403 && error.code !== 'other_origin';
  const isPage = rootsBeside(http.url).length > 0 || (mayAsk && (await servesHtml(http)));
  const davRoot = isPage && (await findDavRoot(http));
  return davRoot ? new WebAddress(davRoot) : error;
}

/** Another address on the configured origin from which discovery can start. */
export async function findDavRoot(http: HttpReader): Promise<URL | undefined> {
  for (const path of new Set([...rootsBeside(http.url), ...OTHER_ROOTS])) {
    const candidate = new URL(http.url.origin + path);
    let leadsOn = false;
    try {
      const { url } = await probe(http, candidate, propfind(0, LEADS), ({ properties }) => {
        leadsOn ||= LEADS.some((name) => properties.get(name)?.children.length);
      });
      if (!leadsOn) continue;
      if (canonicalPath(url.pathname) === canonicalPath(http.url.pathname)) return undefined;
      return PLAIN_PATH.test(url.pathname) ? url : candidate;
    } catch (error) {
      if (isFailure(error, 'other_origin')) continue;
      if (!isWorthAnotherWay(error)) throw error;
      if (error.status === 403) return undefined;
    }
  }
  return undefined;
}

function rootsBeside({ pathname }: URL): string[] {
  return WEB_PAGES.flatMap(([page, root]) => {
    const start = pathname.search(page);
    return start < 0 ? [] : pathname.slice(0, start) + root;
  });
}

function servesHtml(http: HttpReader): Promise<boolean | undefined> {
  return unlessRefused(
    http.read(
      { method: 'GET', path: http.url.pathname },
      async (reply) => reply.status === 200 && /^text\/html/i.test(reply.header('content-type') ?? ''),
    ),
  );
}
