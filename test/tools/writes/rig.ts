import assert from 'node:assert/strict';
import { afterAll, afterEach, beforeAll, beforeEach, expect } from 'vitest';
import { reply } from '../../../src/demo/server/replies.ts';
import type { DavRequest } from '../../../src/demo/server/replies.ts';
import { MemoryBook } from '../../../src/demo/server/store.ts';
import { type Handler, type MemoryServer, startMemoryServer } from '../../servers/memory.ts';
import { connect, type Session, YES } from '../../support/client.ts';
import { loginOf } from '../../support/program.ts';

export const status =
  (code: number): Handler =>
  () =>
    reply(code);

export const reset: Handler = (_request, { response }) => {
  response.destroy();
  return 'handled';
};

/** The request takes effect, and the client gets this instead of its answer. */
export const afterEffect =
  (fault: Handler): Handler =>
  (request, context) => {
    context.answer();
    return fault(request, context);
  };

/** Another client acts, and then the request goes on. */
export const meanwhile =
  (act: (request: DavRequest) => unknown): Handler =>
  (request) => {
    act(request);
    return undefined;
  };

export const on =
  (method: string, fault: Handler): Handler =>
  (request, context) =>
    request.method === method ? fault(request, context) : undefined;

export function textsOf(book: MemoryBook) {
  return book.names().map((name) => String(book.get(name)?.bytes));
}

/** Only single cards are ever written, and never without a precondition that names what was read. */
function expectGuarded({ method, path, headers }: DavRequest) {
  if (['GET', 'OPTIONS', 'PROPFIND', 'REPORT'].includes(method)) return;
  expect(`${method} ${path}`).toMatch(/^(?:PUT|DELETE) \/dav\/books\/demo\/[^/]+\/[^/]+$/);
  if (method === 'PUT' && headers['if-none-match'] === '*') expect(headers['if-match']).toBeUndefined();
  else expect(headers['if-match']).toMatch(/^"[^"]+"$/);
}

/** One in-memory account and one client for a suite. Each test starts with empty books and no fault. */
export function useAccount(...further: MemoryBook[]) {
  const [home, away] = [new MemoryBook('home'), new MemoryBook('away')];
  const books = [home, away, ...further];
  const faults: (() => void)[] = [];
  let server: MemoryServer;
  let session: Session;

  const heal = () => faults.splice(0).forEach((remove) => remove());
  const forgetRequests = () => server.requests.splice(0).forEach(expectGuarded);
  const clear = () => {
    heal();
    forgetRequests();
    for (const book of books) for (const name of book.names()) book.delete(name);
    session.questions.length = 0;
    session.answerWith(() => YES);
  };
  beforeAll(async () => {
    server = await startMemoryServer(books);
    session = await connect(loginOf(server));
  });
  beforeEach(clear);
  afterEach(() => server.requests.forEach(expectGuarded));
  afterAll(async () => {
    await session.close();
    await server.stop();
  });

  return {
    home,
    away,
    heal,
    clear,
    forgetRequests,
    session: () => session,
    call: (tool: string, args = {}) => session.call(tool, args),
    fail: (tool: string, args = {}) => session.fail(tool, args),
    questions: () => session.questions,
    inject: (fault: Handler) => void faults.push(server.intercept(fault)),
    /** The methods of the writes so far. */
    writes: () => server.requests.map(({ method }) => method).filter((method) => /PUT|DELETE/.test(method)),
    /** Stores a card, and gives its id. */
    add: async (card: string, book = home) => {
      book.put(`${book.names().length}.vcf`, card);
      const { vcards, too_large } = await session.call('export_contacts', { address_book: book.segment });
      const id = too_large?.[0] ?? vcards.find(({ vcard }: { vcard: string }) => vcard === card)?.id;
      assert.ok(id);
      return String(id);
    },
  };
}
