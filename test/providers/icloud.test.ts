// Simulated from public reports.
import { describe, expect, test } from 'vitest';
import { HOME_PATH } from '../../src/demo/server/layout.ts';
import { reply } from '../../src/demo/server/replies.ts';
import {
  bookWith,
  bystander,
  cappedAt,
  crowd,
  edited,
  kindOf,
  namesIn,
  on,
  open,
  pagedSync,
  PEOPLE,
} from '../faults/rig.ts';
import type { Handler } from '../servers/memory.ts';
import { vcard } from '../support/account.ts';

const homeOn = (origin: string) => edited((xml) => xml.replaceAll(`>${HOME_PATH}`, `>${origin}${HOME_PATH}`));

describe.concurrent('iCloud', () => {
  test('a home set on another host is used on the configured one', async (context) => {
    const other = await bystander(context);
    const { session, book, names } = await open(context, { handlers: [homeOn(other.origin)] });
    expect(await names()).toEqual(PEOPLE);
    book.delete('1.vcf');
    await session.call('update_contact', { id: await session.idOf('Ada'), formatted_name: 'Ada King' });
    expect(await names()).toEqual(['Ada King', 'Karl Müller']);
    expect(other.requests).toEqual([]);
  });

  test.for([401, 403, 404, 500])(
    'a home set that gets %i on the configured host has its own host named',
    async (status, context) => {
      const other = await bystander(context);
      const handlers: Handler[] = [
        ({ path }) => (path === HOME_PATH ? reply(status) : undefined),
        homeOn(other.origin),
      ];
      const { session } = await open(context, { handlers });
      expect(await session.fail('list_contacts')).toMatch(
        new RegExp(`${other.origin},.*put it in CARDDAV_URL`),
      );
      expect(other.requests).toEqual([]);
    },
  );

  test('a book with no name goes by its path segment', async (context) => {
    const { session } = await open(context, { books: [bookWith(PEOPLE, 'card')] });
    expect((await session.call('list_address_books')).address_books).toMatchObject([
      { name: 'card', read_only: false },
    ]);
  });

  test('a query capped at 5,000 is completed', async (context) => {
    const handlers = [pagedSync(5000), on('query', edited(cappedAt(5000)))];
    const { session } = await open(context, { books: [bookWith(crowd(5003))], handlers });
    const listing = await session.call('list_contacts');
    expect([listing.total, listing.unreadable, listing.notes]).toEqual([5003, 0, undefined]);
  });

  test('a filter is one anyof query in upper case, and its surplus is dropped', async (context) => {
    const { server, session, book } = await open(context, { variables: { CARDDAV_SEARCH: 'server' } });
    book.put('new.vcf', vcard('Grace Kelly'));
    const found = await session.call('search_contacts', { query: 'hopper grace' });
    expect([namesIn(found), found.search_path]).toEqual([['Grace Hopper'], 'server_filter']);
    const [filter, ...others] = server.requests.filter((request) => kindOf(request) !== 'discovery');
    expect(others).toEqual([]);
    expect(filter?.body.toString()).toContain('<card:filter test="anyof">');
    expect(filter?.body.toString()).not.toMatch(/allof|param-filter|name="[^"]*[a-z]/);
  });

  test('a linked photo is shown as a link and never fetched, on either host', async (context) => {
    const other = await bystander(context);
    const { server, session, book } = await open(context);
    const id = await session.idOf('Ada');
    for (const uri of [`${other.origin}/photo`, `${server.origin}/photo`]) {
      book.put('0.vcf', vcard('Ada Lovelace', `PHOTO;VALUE=uri:${uri}`));
      expect((await session.call('get_contact', { id })).contact.photo).toMatchObject({
        storage: 'uri',
        uri,
      });
      expect(await session.fail('get_contact_photo', { id })).toMatch(/link/);
    }
    expect([...other.requests, ...server.requests.filter(({ path }) => path === '/photo')]).toEqual([]);
  });

  test('a bare 403 on a write is not called a wrong password, and pauses nothing', async (context) => {
    const { session, names } = await open(context, { handlers: [on('PUT', () => reply(403))] });
    const text = await session.fail('update_contact', { id: await session.idOf('Ada'), title: 'Countess' });
    expect(text).toMatch(/refused the write \(403\).*Nothing was written/);
    expect(text).not.toMatch(/password|sign-in/i);
    expect(await names()).toEqual(PEOPLE);
  });
});
