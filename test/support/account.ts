import { onTestFinished } from 'vitest';
import { MemoryBook } from '../../src/demo/server/store.ts';
import { startMemoryServer } from '../servers/memory.ts';
import { connect, type SessionOptions } from './client.ts';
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

/** An in-memory server and a client connected to it, both ended with the test. */
export async function openAccount(books: MemoryBook[], variables: Variables = {}, options?: SessionOptions) {
  const server = await startMemoryServer(books);
  onTestFinished(() => server.stop());
  const session = await connect({ ...loginOf(server), ...variables }, options);
  onTestFinished(() => session.close());
  return { server, session };
}
