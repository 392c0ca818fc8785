import { expect, test } from 'vitest';
import { CardLocation } from '../../../src/books/model/location.ts';
import { sampleBook } from '../sample-book.ts';

const book = sampleBook('https://contacts.example', 'https://p123-contacts.example:443/1/card/');

test.for([
  'https://contacts.example:443/1/card/a.vcf',
  'https://p123-contacts.example/1/card/a.vcf',
  'https://P123-contacts.example:443/1/card/a.vcf',
  '/1/%63ard/a.vcf',
  'a.vcf',
])('%s is a card on the configured origin', (href) => {
  const location = CardLocation.at(book, href);
  expect(location).toMatchObject({
    path: '/1/card/a.vcf',
    book: { url: new URL('https://contacts.example/1/card/') },
  });
});

test.for([
  'https://contacts.example:8443/1/card/a.vcf',
  'http://contacts.example:443/1/card/a.vcf',
  'https://p9-contacts.example/1/card/a.vcf',
])('%s is on another origin', (href) => expect(CardLocation.at(book, href)).toBeUndefined());

test('a book keeps its id whatever the origin and the spelling of its path', () => {
  expect(sampleBook('https://a.example', '/u/a@b/c').id).toBe(
    sampleBook('https://b.example:443', '/u/a%40b/c/').id,
  );
});
