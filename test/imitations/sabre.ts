// sabre/dav 4 over the in-memory books. Baikal and Nextcloud share it, and differ in what a query costs.
import { setTimeout as sleep } from 'node:timers/promises';
import { answer } from '../../src/demo/server/answer.ts';
import { passes } from '../../src/demo/server/filter.ts';
import { locate } from '../../src/demo/server/layout.ts';
import { type DavReply, type DavRequest, reply } from '../../src/demo/server/replies.ts';
import { MemoryBook, type StoredCard } from '../../src/demo/server/store.ts';
import { childrenNamed, type Element, escapeXml, parseXml } from '../../src/demo/server/xml.ts';
import { isParsable, objectionTo, repaired, served } from './sabre-cards.ts';

export type Product = 'baikal' | 'nextcloud';

type TimedReply = DavReply & { delayMs?: number };

const TOKEN_PREFIX = 'http://sabre.io/ns/sync/';
/** Baikal scans its whole table for each card of a query: 9 s for 3,000 cards. Nextcloud has an index. */
const QUERY_MS_PER_CARD: Record<Product, (cardsInBook: number) => number> = {
  baikal: (cardsInBook) => cardsInBook / 1000,
  nextcloud: () => 0.18,
};
const NEXTCLOUD_MAX_CARD_BYTES = 5 * 1024 * 1024;

const prunedAt = new WeakMap<MemoryBook, number>();

/** Forgets the book's changes so far, as Nextcloud's clean-up job does. Older tokens are still accepted. */
export function pruneChanges(book: MemoryBook): void {
  prunedAt.set(book, book.ctag);
}

interface Reading {
  render?: (card: Buffer) => Buffer;
  names?: string[];
}

/** A book as one request sees it. */
class View extends MemoryBook {
  readonly #book: MemoryBook;
  readonly #reading: Reading;

  constructor(book: MemoryBook, reading: Reading = {}) {
    super(book.segment, book);
    this.#book = book;
    this.#reading = reading;
  }

  override get ctag(): number {
    return this.#book.ctag + 1;
  }

  override get syncToken(): string {
    return TOKEN_PREFIX + this.ctag;
  }

  override get(name: string): StoredCard | undefined {
    const card = this.#book.get(name);
    return card && { ...card, bytes: this.#reading.render?.(card.bytes) ?? card.bytes };
  }

  override names(): string[] {
    return this.#reading.names ?? this.#book.names();
  }

  override changedSince(token: string): string[] | undefined {
    if (!token.startsWith(TOKEN_PREFIX)) return undefined;
    const ctag = Number(token.slice(TOKEN_PREFIX.length)) - 1;
    return this.#book.changedAfter(Math.max(ctag, prunedAt.get(this.#book) ?? 0));
  }
}

class Unparsable extends Error {}

function failure(status: number, message: string): DavReply {
  const body = `<?xml version="1.0" encoding="utf-8"?><d:error xmlns:d="DAV:" xmlns:s="http://sabredav.org/ns"><s:message>${escapeXml(message)}</s:message></d:error>`;
  return reply(status, { 'content-type': 'application/xml; charset=utf-8' }, Buffer.from(body, 'latin1'));
}

function renderer(asksFor4: boolean, properties?: readonly string[]): Reading['render'] {
  return (card) => {
    if (!isParsable(card)) throw new Unparsable();
    return served(card, asksFor4 ? '4.0' : '3.0', properties);
  };
}

function descendant(parent: Element | undefined, ...names: string[]): Element | undefined {
  return names.reduce((element, name) => childrenNamed(element, name)[0], parent);
}

/** sabre/dav gives the size of the stored card, also beside a converted one. */
function withStoredSizes(book: MemoryBook, request: DavRequest, result: DavReply): DavReply {
  if (!request.body.includes('getcontentlength')) return result;
  const xml = result.body
    .toString('latin1')
    .replace(
      /(<d:href>[^<]*\/([^</]+)<\/d:href>(?:(?!<d:href>).){0,300}?<d:getcontentlength>)\d+/g,
      (_, start: string, name: string) => start + String(book.get(decodeURIComponent(name))?.bytes.length),
    );
  return { ...result, body: Buffer.from(xml, 'latin1') };
}

/** The reply, and how many cards a query had to look at for it. */
function report(book: MemoryBook, request: DavRequest): { result: DavReply; examined: number } {
  const xml = parseXml(request.body);
  const data = descendant(xml, 'd:prop', 'card:address-data');
  const asksFor4 = data?.attributes.get('version') === '4.0';
  if (xml?.name !== 'card:addressbook-query')
    return { result: answer([new View(book, { render: data && renderer(asksFor4) })], request), examined: 0 };

  const limit = Number(descendant(xml, 'card:limit', 'card:nresults')?.text ?? Infinity);
  const names: string[] = [];
  let examined = 0;
  for (const name of request.headers.depth === '1' ? book.names() : []) {
    if (names.length >= limit) break;
    examined++;
    if (passes(book.get(name)?.bytes, descendant(xml, 'card:filter'))) names.push(name);
  }
  const properties = childrenNamed(data, 'card:prop').map(({ attributes }) => String(attributes.get('name')));
  const view = new View(book, { names, render: data && renderer(asksFor4, properties) });
  // The filter has run on the stored cards, and must not run again on the trimmed ones.
  const body = Buffer.from(request.body.toString().replace(/<(\w+:)?prop-filter\b.*<\/\1prop-filter>/s, ''));
  return { result: answer([view], { ...request, body }), examined };
}

function put(product: Product, books: readonly MemoryBook[], request: DavRequest): DavReply {
  if (product === 'nextcloud' && request.body.length > NEXTCLOUD_MAX_CARD_BYTES)
    return failure(403, 'VCard object exceeds 5242880 bytes');
  const objection = objectionTo(request.body);
  if (objection) return failure(415, `Validation error in vCard: ${objection}`);
  const body = repaired(request.body);
  const result = answer(books, { ...request, body });
  return body === request.body ? result : { ...result, headers: { ...result.headers, etag: undefined } };
}

/** The reply, and how long the product would take before it sends the first byte of it. */
export function answerAsSabre(
  product: Product,
  books: readonly MemoryBook[],
  request: DavRequest,
): TimedReply {
  if (product === 'baikal') return answerAtRoot(product, books, request);
  // Nextcloud names everything under /remote.php.
  const isXml = request.method === 'PROPFIND' || request.method === 'REPORT';
  const result = answerAtRoot(product, books, {
    ...request,
    path: request.path.replace(/^\/remote\.php/, ''),
    body: isXml ? replaced(request.body, '>/remote.php/', '>/') : request.body,
  });
  return isXml ? { ...result, body: replaced(result.body, 'href>/dav/', 'href>/remote.php/dav/') } : result;
}

function replaced(body: Buffer, text: string, replacement: string): Buffer {
  return Buffer.from(body.toString('latin1').replaceAll(text, replacement), 'latin1');
}

function answerAtRoot(product: Product, books: readonly MemoryBook[], request: DavRequest): TimedReply {
  if (request.method === 'DELETE') return answer(books, request);
  if (request.method === 'PUT') return put(product, books, request);
  try {
    const resource = locate(books, request.path);
    if (request.method === 'REPORT' && resource?.kind === 'book') {
      const { result, examined } = report(resource.book, request);
      return {
        ...withStoredSizes(resource.book, request, result),
        delayMs: examined * QUERY_MS_PER_CARD[product](resource.book.names().length),
      };
    }
    // A PROPFIND gives the text and the size as stored.
    const asksFor4 = /version=4\.0/.test(request.headers.accept ?? '');
    const render = request.method === 'GET' ? renderer(asksFor4) : undefined;
    return answer(
      books.map((book) => new View(book, { render })),
      request,
    );
  } catch (error) {
    if (!(error instanceof Unparsable)) throw error;
    return failure(500, 'Invalid VObject. Document ended prematurely.');
  }
}

/** As `answerAsSabre`, after the time that the product takes. */
export async function answerInTime(...args: Parameters<typeof answerAsSabre>): Promise<DavReply> {
  const start = performance.now();
  const { delayMs = 0, ...result } = answerAsSabre(...args);
  const left = delayMs - (performance.now() - start);
  if (left > 0) await sleep(left, undefined, { ref: false });
  return result;
}
