/** @module-tag slow */
// Which way a first load takes, on servers that need opposite treatment.
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { reply } from '../../../src/demo/server/replies.ts';
import type { MemoryBook } from '../../../src/demo/server/store.ts';
import { bookWith, crowd, edited, kindOf, latch, LISTINGS, on, stream } from '../../faults/rig.ts';
import type { Product } from '../../imitations/sabre.ts';
import { untilIdle } from '../../servers/idle.ts';
import { startLink } from '../../servers/link.ts';
import { bookOf, openServer, openSession, vcard } from '../../support/account.ts';
import { eventually, startClock } from '../../support/clock.ts';
import { loginOf, type Variables } from '../../support/program.ts';
import { PHOTO } from '../../tools/undo/rig.ts';

const PATIENT = { CARDDAV_STRUCTURED_OUTPUT: 'true' };

async function open(book: MemoryBook, imitate?: Product, variables: Variables = {}) {
  const server = await openServer([book], { imitate });
  const link = await startLink(server.url);
  onTestFinished(() => link.stop());
  const clock = await startClock();
  const session = await openSession({
    ...loginOf({ ...server, url: link.url }),
    ...clock.variables,
    ...variables,
  });
  const sent = (kind: string) => server.requests.filter((request) => kindOf(request) === kind);
  return { server, link, session, sent, clock };
}

/** Every second card has a photo. */
function bookWithPhotos(size: number) {
  const cards = crowd(size).map((name, index) => [
    `${index}.vcf`,
    index % 2 ? vcard(name) : vcard(name, PHOTO),
  ]);
  return bookOf('main', Object.fromEntries(cards));
}

test("Baikal's book comes by multiget, and it is asked no query", async () => {
  const { session, sent } = await open(bookWith(crowd(1000)), 'baikal');
  expect(await session.call('list_contacts')).toMatchObject({ total: 1000, unreadable: 0 });
  expect([sent('query').length, sent('multiget').length]).toEqual([0, 5]);
});

test("Nextcloud's book comes by query, which leaves the photos out", async () => {
  const { session, link } = await open(bookWithPhotos(600), 'nextcloud');
  expect(await session.call('list_contacts')).toMatchObject({ total: 600, unreadable: 0 });
  expect(link.traffic().bytes).toBeLessThan((300 * PHOTO.length) / 10);
});

test('a server that drops grouped lines from a part of a card is asked for whole cards', async () => {
  const labelled = (name: string, index: number) =>
    vcard(name, `item1.EMAIL:guest${index}@example.org`, 'item1.X-ABLabel:Club');
  const book = bookOf(
    'main',
    Object.fromEntries(crowd(30).map((name, at) => [`${at}.vcf`, labelled(name, at)])),
  );
  const { server, session } = await open(book);
  const trim = (xml: string) => xml.replace(/^(?:item1\.|VERSION:).*\r?\n/gm, '');
  server.intercept(
    on(
      LISTINGS,
      edited((xml, { body }) => (body.includes('<card:prop ') ? trim(xml) : xml)),
    ),
  );
  const found = async (query: string) => (await session.call('search_contacts', { query })).total;

  expect(await found('guest7@example.org')).toBe(1);
  book.put('new.vcf', labelled('Zoe Quinn', 99));
  expect(await found('guest99@example.org')).toBe(1);
});

test('small cards come first, an early page has them, and its cursor leads to the rest', async () => {
  const { server, session, sent, clock } = await open(bookWithPhotos(600), 'baikal');
  const { release, released } = latch();
  onTestFinished(release);
  const hasPhoto = /\/\d*[02468]\.vcf/;
  server.intercept(
    on('multiget', ({ body }) => (hasPhoto.test(String(body)) ? released.then(() => undefined) : undefined)),
  );

  const asked = session.call('list_contacts', { limit: 500, show: ['name'] });
  // A fifth batch starts when the first has ended.
  await eventually(() => sent('multiget').length).toBe(5);
  await clock.skip(21);
  const early = await asked;
  expect(early).toMatchObject({ loading: true, count: 200 });
  expect(early.total).toBeUndefined();

  release();
  const rest = await session.pages('list_contacts', {
    limit: 500,
    show: ['name'],
    cursor: early.next_cursor,
  });
  const names = [early, ...rest].flatMap(({ contacts }) =>
    contacts.map(({ name }: { name: string }) => name),
  );
  expect(names.toSorted((a, b) => a.localeCompare(b))).toEqual(crowd(600));
});

/** Every card is held back, in replies that never fall silent. */
async function openHeldBack() {
  const opened = await open(bookWith());
  const held = { released: false };
  onTestFinished(() => void (held.released = true));
  opened.server.intercept(
    on(['query', 'multiget'], (_, { response, answer }) => {
      const [declaration, rest] = String(answer().body).split(/(?<=\?>)/);
      async function* padded() {
        yield declaration;
        while (!held.released) yield await sleep(100, ' ');
        yield rest;
      }
      return stream(response, padded());
    }),
  );
  return { ...opened, held };
}

test("an early search has what the server's filter finds", async () => {
  const { session, sent, clock } = await openHeldBack();
  const asked = session.call('search_contacts', { query: 'Grace' });
  await eventually(() => sent('query').length).toBe(1);
  await clock.skip(8);
  await eventually(() => sent('filter').length).toBe(1);
  await untilIdle(() => sent('filter').length);
  await clock.skip(13);
  expect(await asked).toMatchObject({
    loading: true,
    search_path: 'mixed',
    contacts: [{ name: 'Grace Hopper' }],
  });
});

test('a filter that was too slow for an early search is not asked again', async () => {
  const { server, session, sent, held, clock } = await openHeldBack();
  server.intercept(on('filter', () => new Promise(() => {})));
  const first = session.call('search_contacts', { query: 'Grace' });
  await eventually(() => sent('query').length).toBe(1);
  await clock.skip(8);
  await eventually(() => sent('filter').length).toBe(1);
  await clock.skip(13);
  expect(await first).toMatchObject({ loading: true, count: 0 });

  const second = session.call('search_contacts', { query: 'Grace' });
  // The filter would be asked after seven seconds.
  await eventually(() => sent('sync').length).toBe(1);
  await clock.skip(8);
  await session.client.ping();
  held.released = true;
  expect(await second).toMatchObject({ total: 1 });
  expect(sent('filter')).toHaveLength(1);
});

test('a query that is never answered gives way to multigets', async () => {
  const { server, session, sent, clock } = await open(bookWith(), undefined, PATIENT);
  server.intercept(on('query', () => 'handled'));
  const asked = session.call('list_contacts');
  await eventually(() => sent('query').length).toBe(1);
  await clock.skip(32);
  expect(await asked).toMatchObject({ total: 3 });
});

test('many books and requests at once cause no warning on standard error', async () => {
  const server = await openServer(Array.from({ length: 12 }, (_, at) => bookWith(crowd(20), `book${at}`)));
  server.intercept(on(['query', 'multiget'], () => reply(501)));
  const session = await openSession(loginOf(server), { ownProcess: true });
  expect(await session.call('list_contacts')).toMatchObject({ total: 240, unreadable: 0 });
  await session.close();
  expect(session.stderr()).toBe('');
});
