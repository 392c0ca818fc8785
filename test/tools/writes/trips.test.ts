/** @module-tag slow */
import { test } from 'vitest';
import { bookOf, openServer, vcard } from '../../support/account.ts';
import { expectTripsOfWrites } from './trips.ts';

test.for([
  ['two books', ['home', 'away'], undefined],
  ['six books and a server that converts', ['home', 'away', 'c', 'd', 'e', 'f'], 'nextcloud'],
] as const)(
  'a create takes 3 trips, an update or a delete 4 and a move 8, with %s',
  { timeout: 180_000 },
  async ([, segments, imitate]) => {
    const books = segments.map((segment) =>
      bookOf(segment, { 'ada.vcf': vcard(`Ada ${segment}`).replace('3.0', '4.0') }),
    );
    const server = await openServer(books, { imitate });
    await expectTripsOfWrites(server);
  },
);
