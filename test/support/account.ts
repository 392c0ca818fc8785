import { afterAll, onTestFinished } from 'vitest';
import { MemoryBook } from '../../src/demo/server/store.ts';
import { type MemoryServer, startMemoryServer } from '../servers/memory.ts';
import { connect, type Session, type SessionOptions, YES } from './client.ts';
import { loginOf, type Variables } from './program.ts';

/** A 3.0 card whose UID and N follow from its name. */
export function vcard(name: string, ...lines: string[]) {
  const [given = '', family = ''] = name.split(' ');
  const head = ['BEGIN:VCARD', 'VERSION:3.0', `UID:${uidOf(name)}`, `FN:${name}`, `N:${family};${given};;;`];
  return [...head, ...lines, 'END:VCARD', ''].join('\r\n');
}

export function uidOf(name: string) {
  return `uid-${Buffer.from(name).toString('hex')}`;
}

/** A book with these cards, by resource name. */
export function bookOf(segment: string, cards: Record<string, string> = {}) {
  const book = new MemoryBook(segment);
  for (const [name, card] of Object.entries(cards)) book.put(name, card);
  return book;
}

/** An in-memory server, ended with the test. */
export async function openServer(...args: Parameters<typeof startMemoryServer>) {
  const server = await startMemoryServer(...args);
  onTestFinished(() => server.stop());
  return server;
}

/** A new process of the program and its client, ended with the test. */
export async function openSession(variables: Variables, options?: SessionOptions) {
  const session = await connect(variables, options);
  onTestFinished(() => session.close());
  return session;
}

/** Both, with the one signed in to the other. */
export async function openAccount(books: MemoryBook[], variables: Variables = {}, options?: SessionOptions) {
  const server = await openServer(books);
  return { server, session: await openSession({ ...loginOf(server), ...variables }, options) };
}

/**
 * Gives an `openAccount` under which the tests of a file share a process, if they name the same books and settings.
 * Starting one costs more than most tests. To the program it looks as if another client had made the books anew, so
 * this is not for tests of loading, faults or the history.
 */
export function useSharedProcesses(): typeof openAccount {
  const accounts = new Map<string, { served: MemoryBook[]; server: MemoryServer; session: Session }>();
  afterAll(async () => {
    for (const { server, session } of accounts.values()) await session.close().then(() => server.stop());
  });

  async function start(variables: Variables, options?: SessionOptions) {
    const served: MemoryBook[] = [];
    const server = await startMemoryServer(served);
    return { served, server, session: await connect({ ...loginOf(server), ...variables }, options) };
  }

  return async (books, variables = {}, options = {}) => {
    // A book's cards are private, so only its path, name and rights count here.
    const key = JSON.stringify([books, variables, options]);
    const account = accounts.get(key) ?? (await start(variables, options));
    accounts.set(key, account);
    const { served, server, session } = account;
    served.splice(0, served.length, ...books);
    server.requests.length = session.questions.length = 0;
    session.answerWith(() => YES);
    return { server, session };
  };
}
