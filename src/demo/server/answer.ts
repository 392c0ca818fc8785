import { type CardResource, cardsAt, locate, type Resource, ROOT_PATH } from './layout.ts';
import { describer, VCARD_TYPE } from './properties.ts';
import { type DavReply, type DavRequest, forbidden, multistatus, reply } from './replies.ts';
import { report } from './reports.ts';
import type { MemoryBook, StoredCard } from './store.ts';
import { parseXml } from './xml.ts';

/** Does no I/O and no sign-in; its only effect is on the books. */
export function answer(books: readonly MemoryBook[], request: DavRequest): DavReply {
  if (request.path === '/.well-known/carddav') return reply(301, { location: ROOT_PATH });
  const resource = locate(books, request.path);
  if (!resource) return reply(404);

  const methods = methodsOf(resource);
  const allow = methods.join(', ');
  if (!methods.includes(request.method)) return reply(405, { allow });
  if (request.method === 'OPTIONS') return reply(200, { allow, dav: '1, 3, addressbook' });

  if (resource.kind === 'card') {
    if (request.method === 'PUT' || request.method === 'DELETE') return write(resource, request);
    const card = resource.book.get(resource.name);
    if (!card) return reply(404);
    if (request.method === 'GET') return read(card, request);
  }

  const xml = parseXml(request.body);
  if (resource.kind === 'book' && request.method === 'REPORT')
    return xml ? report(resource.book, xml) : reply(400);
  if (request.body.length > 0 && xml?.name !== 'd:propfind') return reply(400);
  const { depth } = request.headers;
  if (depth !== '0' && depth !== '1') return forbidden('d:propfind-finite-depth');
  return multistatus([resource, ...(depth === '1' ? membersOf(books, resource) : [])].map(describer(xml)));
}

function methodsOf({ kind }: Resource): string[] {
  if (kind === 'card') return ['OPTIONS', 'PROPFIND', 'GET', 'PUT', 'DELETE'];
  return kind === 'book' ? ['OPTIONS', 'PROPFIND', 'REPORT'] : ['OPTIONS', 'PROPFIND'];
}

function membersOf(books: readonly MemoryBook[], resource: Resource): Resource[] {
  if (resource.kind === 'home') return books.map((book) => ({ kind: 'book', book }));
  return resource.kind === 'book' ? cardsAt(resource.book, resource.book.names()) : [];
}

function read({ bytes, etag }: StoredCard, { headers }: DavRequest): DavReply {
  if (failsIfMatch(headers, etag)) return reply(412);
  if (failsIfNoneMatch(headers, etag)) return reply(304, { etag });
  return reply(200, { etag, 'content-type': VCARD_TYPE }, bytes);
}

function write({ book, name }: CardResource, { method, headers, body }: DavRequest): DavReply {
  if (book.readOnly) return forbidden('d:need-privileges');
  const etag = book.get(name)?.etag;
  if (method === 'DELETE' && !etag) return reply(404);
  if (failsIfMatch(headers, etag) || failsIfNoneMatch(headers, etag)) return reply(412);
  if (method === 'PUT') return reply(etag ? 204 : 201, { etag: book.put(name, body) });
  book.delete(name);
  return reply(204);
}

// RFC 9110 section 13.1: If-Match compares strongly, If-None-Match weakly.
function failsIfMatch({ 'if-match': list }: DavRequest['headers'], etag: string | undefined): boolean {
  return list !== undefined && !includesTag(list, etag);
}

function failsIfNoneMatch(
  { 'if-none-match': list }: DavRequest['headers'],
  etag: string | undefined,
): boolean {
  return list !== undefined && includesTag(list.replaceAll('W/"', '"'), etag);
}

function includesTag(list: string, etag: string | undefined): boolean {
  return etag !== undefined && (list === '*' || list.split(',').some((each) => each.trim() === etag));
}
