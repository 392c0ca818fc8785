// An account on the in-memory server, with ways to bend its replies and to count requests.
import type { ServerResponse } from 'node:http';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';
import type { TestContext } from 'vitest';
import { HOME_PATH } from '../../src/demo/server/layout.ts';
import { reply } from '../../src/demo/server/replies.ts';
import type { DavReply, DavRequest } from '../../src/demo/server/replies.ts';
import type { MemoryBook } from '../../src/demo/server/store.ts';
import { type Handler, startMemoryServer } from '../servers/memory.ts';
import { bookOf, vcard } from '../support/account.ts';
import { connect } from '../support/client.ts';
import { IN_WORKER } from '../support/launch.ts';
import { loginOf, type Variables } from '../support/program.ts';

export const PEOPLE = ['Ada Lovelace', 'Grace Hopper', 'Karl Müller'];
export const BOOK_PATH = `${HOME_PATH}main/`;
export const OPENING = '<d:multistatus xmlns:d="DAV:" xmlns:card="urn:ietf:params:xml:ns:carddav">';
export const CLOSING = '</d:multistatus>';
/** The requests whose replies name a book's cards. */
export const LISTINGS = ['query', 'etags', 'sync', 'multiget'];
const MEMORY_CAP = IN_WORKER ? undefined : ['--max-old-space-size=96'];

export function bookWith(names: readonly string[] = PEOPLE, segment = 'main') {
  return bookOf(segment, Object.fromEntries(names.map((name, index) => [`${index}.vcf`, vcard(name)])));
}

/** Names that sort as they are numbered. */
export function crowd(size: number) {
  return Array.from({ length: size }, (_, index) => `Guest N${String(index).padStart(6, '0')}`);
}

export function kindOf({ method, path, headers, body }: DavRequest) {
  const asks = (text: string) => body.includes(text);
  if (method === 'REPORT') {
    if (asks('sync-collection')) return 'sync';
    if (asks('addressbook-multiget')) return 'multiget';
    return asks('prop-filter') ? 'filter' : 'query';
  }
  if (method !== 'PROPFIND') return method;
  if (asks('supported-report-set')) return 'discovery';
  if (headers.depth === '1' && path.endsWith('/')) return 'etags';
  if (asks('sync-token')) return 'token';
  return asks('getctag') ? 'ctag' : 'properties';
}

/** The handler, for requests of these kinds only. */
export function on(kinds: string | readonly string[], handler: Handler): Handler {
  return (request, context) =>
    [kinds].flat().includes(kindOf(request)) ? handler(request, context) : undefined;
}

export function times(count: number, handler: Handler): Handler {
  return (request, context) => (count-- > 0 ? handler(request, context) : undefined);
}

/** The true reply with its body, read as one character a byte, edited. */
export function edited(...edits: ((body: string, request: DavRequest) => string)[]): Handler {
  return (request, { answer }) => {
    const truth = answer();
    const body = edits.reduce((text, edit) => edit(text, request), truth.body.toString('latin1'));
    return { ...truth, body: Buffer.from(body, 'latin1') };
  };
}

export function withoutSync(xml: string) {
  return xml.replaceAll('<d:sync-collection/>', '').replace(/<d:sync-token>[^<]*<\/d:sync-token>/g, '');
}

export function withCtag(ctag: string | undefined) {
  return (xml: string) =>
    xml.replace(/<cs:getctag>[^<]*<\/cs:getctag>/g, ctag ? `<cs:getctag>${ctag}</cs:getctag>` : '');
}

export function entry(href: string, card = '') {
  const properties = `<d:getetag>"1"</d:getetag>${card && `<card:address-data>${card}</card:address-data>`}`;
  return `<d:response><d:href>${href}</d:href><d:propstat><d:prop>${properties}</d:prop><d:status>HTTP/1.1 200 OK</d:status></d:propstat></d:response>`;
}

export function entriesIn(xml: string) {
  return xml.match(/<d:response>.*?<\/d:response>/gs) ?? [];
}

export const CAP_ENTRY = `<d:response><d:href>${BOOK_PATH}</d:href><d:status>HTTP/1.1 507 Insufficient Storage</d:status><d:error><d:number-of-matches-within-limits/></d:error></d:response>`;

/** Ends a reply that reaches `limit` entries with a 507 entry. */
export function cappedAt(limit: number) {
  return (xml: string) => {
    const entries = entriesIn(xml);
    if (entries.length < limit) return xml;
    return xml.slice(0, xml.indexOf('<d:response>')) + entries.slice(0, limit).join('') + CAP_ENTRY + CLOSING;
  };
}

/** sync-collection in pages of `limit`, each with a 507 entry and a token to go on from. */
export function pagedSync(limit: number): Handler {
  return on('sync', (request, { answer }) => {
    const asked = request.body.toString();
    const [, since = '', skipped = '0'] = /<d:sync-token>([^<~]*)(?:~(\d+))?</.exec(asked) ?? [];
    const truth = answer({ ...request, body: Buffer.from(asked.replace(/~\d+</, '<')) });
    if (truth.status !== 207) return truth;
    const xml = truth.body.toString();
    const page = entriesIn(xml).slice(Number(skipped), Number(skipped) + limit);
    const end =
      page.length < limit
        ? xml.slice(xml.indexOf('<d:sync-token>'))
        : `${CAP_ENTRY}<d:sync-token>${since}~${Number(skipped) + limit}</d:sync-token>${CLOSING}`;
    return reply(207, {}, Buffer.from(OPENING + page.join('') + end));
  });
}

export function webPage(
  html = '<!DOCTYPE html>\n<html><body><form>Sign in<br></form></body></html>',
): DavReply {
  return reply(200, { 'content-type': 'text/html' }, Buffer.from(html));
}

/** Sends the parts for as long as the client reads them. */
export async function stream(
  response: ServerResponse,
  parts: Iterable<string | Uint8Array> | AsyncIterable<string | Uint8Array>,
  { status = 207, gzip = false } = {},
) {
  response.writeHead(status, gzip ? { 'content-encoding': 'gzip' } : {});
  const stages = [Readable.from(parts), ...(gzip ? [createGzip({ level: 4 })] : []), response];
  await pipeline(stages).catch(() => {});
  return 'handled' as const;
}

interface Setup {
  books?: MemoryBook[];
  handlers?: Handler[];
  /** Where CARDDAV_URL points on the server. */
  path?: string;
  variables?: Variables;
  nodeArgs?: string[];
}

/** Takes the test's context, so that concurrent tests each end their own server and client. */
export async function open({ onTestFinished }: Pick<TestContext, 'onTestFinished'>, setup: Setup = {}) {
  const book = setup.books?.[0] ?? bookWith();
  const books = setup.books ?? [book];
  const server = await startMemoryServer(books);
  onTestFinished(() => server.stop());
  const removers = (setup.handlers ?? []).map((handler) => server.intercept(handler));
  const url = setup.path ? server.origin + setup.path : server.url;
  const session = await connect(
    { ...loginOf({ ...server, url }), ...setup.variables },
    { nodeArgs: setup.nodeArgs ?? MEMORY_CAP },
  );
  onTestFinished(() => session.close());

  return {
    server,
    session,
    book,
    books,
    /** Removes the handlers given at the start. */
    heal: () => removers.forEach((remove) => remove()),
    /** Everybody, from a listing that must admit to no gap. */
    names: async () => {
      const pages = await session.pages('list_contacts', { limit: 500 });
      const gap = pages.find(admitsGap);
      if (gap) throw new Error(`The listing has a gap: ${gap.unreadable} unreadable. ${gap.notes}`);
      return pages.flatMap(namesIn);
    },
    /** The requests that an action causes. */
    sentBy: async (action: () => Promise<unknown>) => {
      const before = server.requests.length;
      await action();
      return server.requests.slice(before);
    },
  };
}

/** The advice that comes with an empty listing is no gap. */
export function admitsGap({ notes = [], unreadable }: { notes?: string[]; unreadable?: number }) {
  return Boolean(unreadable) || notes.some((note) => !note.includes('hold no contacts'));
}

export function namesIn({ contacts = [] }: { contacts?: { name: string }[] }) {
  return contacts.map(({ name }) => name);
}

/** A second server, for a test to show that nothing reaches it. */
export async function bystander({ onTestFinished }: Pick<TestContext, 'onTestFinished'>) {
  const server = await startMemoryServer([bookWith(['Other Origin'])], { auth: 'none' });
  onTestFinished(() => server.stop());
  return server;
}

/** A promise and the function that fulfils it. */
export function latch() {
  let release = () => {};
  const released = new Promise<void>((resolve) => (release = resolve));
  return { release, released };
}
