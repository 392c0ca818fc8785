import { bookAt } from '../../src/books/registry/book-properties.ts';

/** A book as discovery would describe it. No request is made. */
export function sampleBook(origin: string, href: string) {
  return bookAt(origin, new URL(href, origin), { href, status: 200, properties: new Map() }, []);
}
