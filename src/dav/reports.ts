// The PROPFIND and REPORT requests of RFC 4918, 6352 and 6578.
import { statusFailure } from './http/failures.ts';
import type { HttpReader, Reply } from './http/client.ts';
import { type MultistatusEnd, readMultistatus, type Resource } from './xml/multistatus.ts';
import { escapeXml, NAMESPACES } from './xml/elements.ts';

export interface DavRequest {
  method: 'PROPFIND' | 'REPORT';
  headers: Record<string, string>;
  body: string;
  patienceMs?: number;
}

export interface TextCondition {
  property: string;
  text: string;
}

/** The names of some vCard properties, or the whole card with its stored size (`d:getcontentlength`). */
export type WantedCard = readonly string[] | { whole: true; version?: '4.0' };

function request(method: DavRequest['method'], depth: 0 | 1, root: string, content: string): DavRequest {
  const namespaces = [...NAMESPACES].map(([uri, prefix]) => ` xmlns:${prefix}="${uri}"`).join('');
  return {
    method,
    headers: { depth: String(depth), 'content-type': 'application/xml; charset=utf-8' },
    body: `<?xml version="1.0" encoding="utf-8"?><${root}${namespaces}>${content}</${root}>`,
  };
}

/** The ETag, and of the card what is asked for. An empty list asks for no card at all. */
function cardProperties(wanted: WantedCard): string {
  if ('whole' in wanted) {
    const version = wanted.version ? ` content-type="text/vcard" version="${wanted.version}"` : '';
    return `<d:prop><d:getetag/><d:getcontentlength/><card:address-data${version}/></d:prop>`;
  }
  const names = wanted.map((name) => `<card:prop name="${escapeXml(name)}"/>`).join('');
  return `<d:prop><d:getetag/>${names && `<card:address-data>${names}</card:address-data>`}</d:prop>`;
}

export function propfind(depth: 0 | 1, properties: readonly string[]): DavRequest {
  return request(
    'PROPFIND',
    depth,
    'd:propfind',
    `<d:prop>${properties.map((name) => `<${name}/>`).join('')}</d:prop>`,
  );
}

/**
 * The cards that contain any of the texts, or all cards. An empty filter is the one form that every server
 * takes for "all": testing for FN fails on Xandikos and DAViCal, and finds nothing on mailbox.org.
 */
export function addressbookQuery(
  wanted: WantedCard,
  anyOf: readonly TextCondition[] = [],
  depth: 0 | 1 = 1,
  maxResults?: number,
): DavRequest {
  const conditions = anyOf.map(
    ({ property, text }) =>
      `<card:prop-filter name="${escapeXml(property)}"><card:text-match collation="i;unicode-casemap" match-type="contains">${escapeXml(text)}</card:text-match></card:prop-filter>`,
  );
  const filter =
    anyOf.length > 0 ? `<card:filter test="anyof">${conditions.join('')}</card:filter>` : '<card:filter/>';
  const limit = maxResults ? `<card:limit><card:nresults>${maxResults}</card:nresults></card:limit>` : '';
  return request('REPORT', depth, 'card:addressbook-query', cardProperties(wanted) + filter + limit);
}

export function addressbookMultiget(wanted: WantedCard, paths: readonly string[]): DavRequest {
  const hrefs = paths.map((path) => `<d:href>${escapeXml(path)}</d:href>`).join('');
  return request('REPORT', 1, 'card:addressbook-multiget', cardProperties(wanted) + hrefs);
}

export function syncCollection(token: string, depth: 0 | 1): DavRequest {
  const since = `<d:sync-token>${escapeXml(token)}</d:sync-token><d:sync-level>1</d:sync-level>`;
  // A first sync is a listing, and sizes decide how its cards are fetched.
  const properties = `<d:prop><d:getetag/>${token ? '' : '<d:getcontentlength/>'}</d:prop>`;
  return request('REPORT', depth, 'd:sync-collection', since + properties);
}

export function readResources(reply: Reply, visit: (resource: Resource) => void): Promise<MultistatusEnd> {
  // A few servers send their multistatus with 200. A login page sent that way fails as what it is.
  if (reply.status !== 207 && reply.status !== 200) throw statusFailure(reply.status);
  return readMultistatus(reply.body, visit);
}

/** Sends the request. After a reset it is sent again, so `visit` may see a resource twice. */
export function streamResources(
  http: HttpReader,
  path: string,
  davRequest: DavRequest,
  signal: AbortSignal | undefined,
  visit: (resource: Resource) => void,
): Promise<MultistatusEnd> {
  return http.read({ ...davRequest, path, signal }, (reply) => readResources(reply, visit));
}

/** The one resource that a request of depth 0 is about. */
export async function readResource(
  http: HttpReader,
  path: string,
  davRequest: DavRequest,
  signal: AbortSignal | undefined,
): Promise<Resource | undefined> {
  let first: Resource | undefined;
  await streamResources(http, path, davRequest, signal, (resource) => (first ??= resource));
  if (first && first.status >= 300) throw statusFailure(first.status);
  return first;
}

/** The text of one property of one resource. */
export async function readProperty(
  http: HttpReader,
  path: string,
  name: string,
  signal: AbortSignal | undefined,
): Promise<string | undefined> {
  const resource = await readResource(http, path, propfind(0, [name]), signal);
  return resource?.properties.get(name)?.text || undefined;
}
