import { unescape } from 'node:querystring';
import type { MemoryBook } from './store.ts';

export const USERNAME = 'demo';
export const ROOT_PATH = '/dav/';
export const PRINCIPAL_PATH = `/dav/principals/${USERNAME}/`;
export const HOME_PATH = `/dav/books/${USERNAME}/`;

/** A place in a book; there may be no card at it. */
export interface CardResource {
  readonly kind: 'card';
  readonly book: MemoryBook;
  readonly name: string;
}

export type Resource =
  | { readonly kind: 'folder' | 'principal' | 'home'; readonly path: string }
  | { readonly kind: 'book'; readonly book: MemoryBook }
  | CardResource;

const FIXED: readonly Resource[] = [
  { kind: 'folder', path: '/' },
  { kind: 'folder', path: ROOT_PATH },
  { kind: 'principal', path: PRINCIPAL_PATH },
  { kind: 'home', path: HOME_PATH },
];

export function bookPath(book: MemoryBook): string {
  return `${HOME_PATH}${encodeURIComponent(book.segment)}/`;
}

export function pathOf(resource: Resource): string {
  if (resource.kind === 'card') return bookPath(resource.book) + encodeURIComponent(resource.name);
  return resource.kind === 'book' ? bookPath(resource.book) : resource.path;
}

export function cardsAt(book: MemoryBook, names: readonly string[]): CardResource[] {
  return names.map((name) => ({ kind: 'card', book, name }));
}

/** Takes a path or a full URL, as a request line or an href may hold either. */
export function locate(books: readonly MemoryBook[], href: string): Resource | undefined {
  const path = URL.parse(href, 'http://localhost')?.pathname ?? href;
  const fixed = FIXED.find((resource) => [path, `${path}/`].includes(pathOf(resource)));
  if (fixed || !path.startsWith(HOME_PATH)) return fixed;

  const [segment, name, ...deeper] = path
    .slice(HOME_PATH.length)
    .split('/')
    .map((part) => unescape(part));
  const book = books.find((candidate) => candidate.segment === segment);
  if (!book || deeper.length > 0) return undefined;
  return name ? { kind: 'card', book, name } : { kind: 'book', book };
}
