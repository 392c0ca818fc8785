import fc from 'fast-check';
import { expect, test } from 'vitest';
import { cardId, parseCardId } from '../../../src/books/model/ids.ts';
import { CardLocation } from '../../../src/books/model/location.ts';
import { sampleBook } from '../sample-book.ts';

const book = sampleBook('https://dav.example', '/books/a%40b/main/');

const PIECES = [
  '/',
  '//',
  '\\',
  '.',
  '..',
  '%2e',
  '%2E%2e',
  '%2f',
  '%2F',
  '%5c',
  '%00',
  '%25',
  '%',
  '\0',
  '\t',
  '\n',
  ' ',
  '?',
  '#',
  ';',
  ':',
  '@',
  'x',
  '.vcf',
  'ü',
  'main',
];
const STARTS = [
  '',
  '/books/a@b/main/',
  book.url.href,
  '//other.example/books/a@b/main/',
  'https://u:p@dav.example/books/a@b/main/',
];
const tricky = fc.string({ unit: fc.constantFrom(...PIECES), maxLength: 6 });
const bytes = fc.uint8Array({ maxLength: 40 }).map((array) => Buffer.from(array).toString('latin1'));
const uuidName = fc
  .tuple(fc.uuid(), fc.boolean())
  .map(([uuid, upper]) => `${upper ? uuid.toUpperCase() : uuid}.vcf`);
const name = fc.oneof(
  bytes,
  bytes.map((stem) => `${stem}.vcf`),
  tricky,
  uuidName,
);

/** A server that decodes the path before it resolves dots must still arrive at a child of the book. */
function expectInsideBook(location: CardLocation | 'book' | undefined) {
  if (!(location instanceof CardLocation)) return;
  expect(new URL(location.path, book.url).href).toBe(book.url.origin + location.path);
  const [, child = ''] = /^\/books\/a@b\/main\/([^/\\\0]+)$/.exec(unescape(location.path)) ?? [];
  expect(['', '.', '..']).not.toContain(child);
}

test('no href resolves to a location outside the book', () => {
  const href = fc.tuple(fc.constantFrom(...STARTS), fc.oneof(tricky, fc.string({ unit: 'binary' })));
  fc.assert(fc.property(href, ([start, rest]) => expectInsideBook(CardLocation.at(book, start + rest))));
});

test('no id decodes to a location outside the book, and no two ids to one name', () => {
  const packed = fc.oneof(
    name.map((text) => Buffer.from(text, 'latin1').toString('base64url')),
    name.map((text) => Buffer.from(text, 'latin1').toString('hex')),
    fc.string(),
  );
  fc.assert(
    fc.property(fc.constantFrom('u', 'U', 'v', 'n', 'x', ''), packed, (form, rest) => {
      const id = `${book.id}-${form}${rest}`;
      const parsed = parseCardId(id);
      const location = parsed && CardLocation.named(book, parsed.name);
      expectInsideBook(location);
      if (location) expect(location.id).toBe(id);
    }),
  );
});

test('a name survives the round trip through its id and through its path', () => {
  fc.assert(
    fc.property(name, (original) => {
      expect(parseCardId(cardId(book.id, original))).toEqual({ book: book.id, name: original });
      const location = CardLocation.named(book, original);
      if (location) expect(CardLocation.at(book, location.path)).toMatchObject({ id: location.id });
    }),
  );
});

test('@ and %40, and every other spelling of a name, give one id', () => {
  const letters = fc.array(
    fc.tuple(fc.constantFrom('@', 'a', '+', ' ', 'ü', '&', '=', '#', '?', '~'), fc.boolean()),
  );
  fc.assert(
    fc.property(letters, fc.constantFrom('a@b', 'a%40b'), (spelling, user) => {
      const encoded = (letter: string) => Buffer.from(letter).toString('hex').replace(/../g, '%$&');
      const spelled = spelling.map(([letter, encode]) => (encode ? encoded(letter) : letter)).join('');
      const decoded = Buffer.from(spelling.map(([letter]) => letter).join('')).toString('latin1');
      expect(CardLocation.at(book, `/books/${user}/main/${spelled}.vcf`)).toMatchObject({
        id: cardId(book.id, `${decoded}.vcf`),
      });
    }),
  );
});

test('a UUID name gives an id of at most 40 characters', () => {
  fc.assert(fc.property(uuidName, (uuid) => cardId(book.id, uuid).length <= 40));
});
