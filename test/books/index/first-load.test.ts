// Which way a first load takes, on servers that need opposite treatment.
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { reply } from '../../../src/demo/server/replies.ts';
import type { MemoryBook } from '../../../src/demo/server/store.ts';
import {
  BOOK_PATH,
  bookWith,
  crowd,
  edited,
  kindOf,
  latch,
  LISTINGS,
  on,
  open as openRig,
  stream,
  withCtag,
} from '../../faults/rig.ts';
import type { Product } from '../../imitations/sabre.ts';
import { clockWithJumps, eventually, jump } from '../../mcp/clock.ts';
import { startLink } from '../../servers/link.ts';
import { type Handler, startMemoryServer } from '../../servers/memory.ts';
import { bookOf, vcard } from '../../support/account.ts';
import { connect } from '../../support/client.ts';
import { loginOf } from '../../support/program.ts';
import { PHOTO } from '../../tools/undo/rig.ts';

const PATIENT = { CARDDAV_STRUCTURED_OUTPUT: 'true' };

async function open(book: MemoryBook, imitate?: Product, jumpSeconds = 21) {
  const server = await startMemoryServer([book], { imitate });
  onTestFinished(() => server.stop());
  const link = await startLink(server.url);
  onTestFinished(() => link.stop());
  const session = await connect(loginOf({ ...server, url: link.url }), {
    nodeArgs: clockWithJumps(jumpSeconds),
  });
  onTestFinished(() => session.close());
  const sent = (kind: string) => server.requests.filter((request) => kindOf(request) === kind);
  return { server, link, session, sent };
}

/** Every second card has a photo. */
function bookWithPhotos(size: number) {
  const cards = crowd(size).map((name, index) => [
    `${index}.vcf`,
    index % 2 ? vcard(name) : vcard(name, PHOTO),
  ]);
  return bookOf('main', Object.fromEntries(cards));
}

test('Baikal is asked no query beyond the sample, and the book comes by multiget', async () => {
  const { session, sent } = await open(bookWith(crowd(6000)), 'baikal');
  expect(await session.call('list_contacts')).toMatchObject({ total: 6000, unreadable: 0 });
  expect(sent('query').map(({ body }) => body.includes('nresults'))).toEqual([true]);
  expect(sent('multiget').length).toBeGreaterThan(25);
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
  const book = bookWithPhotos(600);
  const { server, session, sent } = await open(book);
  let release = () => {};
  const released = new Promise<undefined>((resolve) => (release = () => resolve(undefined)));
  onTestFinished(release);
  server.intercept(on('query', () => released));
  server.intercept(
    on('multiget', ({ body }) => (/\/\d*[02468]\.vcf/.test(String(body)) ? released : undefined)),
  );

  const asked = session.call('list_contacts', { limit: 500, show: ['name'] });
  // A fifth batch starts when the first has ended.
  await eventually(() => sent('multiget').length).toBe(5);
  await jump(session);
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
  const opened = await open(bookWith(), undefined, 13);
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
  const { session } = await openHeldBack();
  expect(await session.call('search_contacts', { query: 'Grace' })).toMatchObject({
    loading: true,
    search_path: 'mixed',
    contacts: [{ name: 'Grace Hopper' }],
  });
});

test('a filter that was too slow for an early search is not asked again', async () => {
  const { server, session, sent, held } = await openHeldBack();
  server.intercept(on('filter', () => new Promise(() => {})));
  const first = session.call('search_contacts', { query: 'Grace' });
  await eventually(() => sent('filter').length).toBe(1);
  await jump(session);
  expect(await first).toMatchObject({ loading: true, count: 0 });

  const second = session.call('search_contacts', { query: 'Grace' });
  // The filter would be asked after seven seconds.
  await sleep(8000);
  held.released = true;
  expect(await second).toMatchObject({ total: 1 });
  expect(sent('filter')).toHaveLength(1);
});

test.for([
  ['is slow to begin', 12_000, 0, 0],
  ['is long and keeps its pace', 0, 60, 0],
  ['trickles', 0, 1000, 1],
] as const)(
  'where a listing is costly, and the query %s',
  { retry: 2 },
  async ([, silentMs, gapMs, listings]) => {
    const { server, session, sent } = await open(bookWith(crowd(10_000)));
    server.intercept(on(['discovery', 'ctag'], edited(withCtag('a'.repeat(64)))));
    server.intercept(
      on('query', async (_, { response, answer }) => {
        const entries = String(answer().body).split(/(?<=<\/d:response>)/);
        async function* slowly() {
          await sleep(silentMs);
          while (entries.length > 0)
            yield await sleep(sent('etags').length > 0 ? 0 : gapMs, entries.splice(0, 100).join(''));
        }
        return stream(response, slowly());
      }),
    );
    const { total } = await session.call('list_contacts');
    expect([total, sent('etags').length]).toEqual([10_000, listings]);
  },
);

/** A book whose listing is costly, on a server that never answers one kind of request. */
async function openDeafTo(kind: 'query' | 'etags') {
  const givenUp = latch();
  const handlers = [
    on(['discovery', 'ctag'], edited(withCtag('a'.repeat(64)))),
    on(kind, (_, { response }) => {
      response.on('close', givenUp.release);
      return 'handled';
    }),
  ];
  const { server, session } = await openRig({ onTestFinished }, { handlers, variables: PATIENT });
  return { server, session, givenUp: givenUp.released.then(() => sleep(300, true)) };
}

test('a costly listing that is never answered leaves a slow query to finish', async () => {
  const { server, session, givenUp } = await openDeafTo('etags');
  server.intercept(
    on('query', (_, { response, answer }) => {
      const entries = String(answer().body).split(/(?<=<\/d:response>)/);
      async function* slowly() {
        yield entries.splice(0, 2).join('');
        while (!(await Promise.race([givenUp, sleep(100)]))) yield ' ';
        yield entries.join('');
      }
      return stream(response, slowly());
    }),
  );
  expect(await session.call('list_contacts')).toMatchObject({ total: 3 });
});

test('a query that is never answered leaves a costly listing to finish', async () => {
  const { server, session, givenUp } = await openDeafTo('query');
  server.intercept(on('etags', () => givenUp.then(() => undefined)));
  expect(await session.call('list_contacts')).toMatchObject({ total: 3 });
});

/** A book whose date never changes, by its own URL. */
async function openDated(type: string, ctag: string, watch: Handler) {
  const date = `<d:getlastmodified>${new Date(0).toUTCString()}</d:getlastmodified>`;
  const dated = (xml: string) =>
    xml.replace('<d:prop>', `<d:prop>${date}<d:getcontenttype>${type}</d:getcontenttype>`);
  const handlers = [watch, on(['discovery', 'ctag'], edited(dated, withCtag(ctag)))];
  const { server, book, session } = await openRig(
    { onTestFinished },
    { handlers, path: BOOK_PATH, variables: PATIENT, nodeArgs: clockWithJumps(26) },
  );
  return { book, session, sent: () => server.requests.map(kindOf) };
}

test.for([
  ['is no vCard document', 'httpd/unix-directory', 'a'.repeat(64), 'ctag'],
  ["has a ctag unlike Radicale's", 'text/vcard', '17', 'query'],
])('the old date of a book that %s vouches for nothing', async ([, type, ctag, first]) => {
  const addZoe = () => void book.put('new.vcf', vcard('Zoe Quinn'));
  const { book, session, sent } = await openDated(type, ctag, on('ctag', addZoe));
  expect(await session.call('search_contacts', { query: 'zoe' })).toMatchObject({ total: 1 });
  expect(sent().slice(0, 2)).toEqual(['discovery', first]);
});

test('the ctag that follows a small book takes the same connection', async () => {
  const sockets = new Set();
  const note: Handler = (_, { response }) => void sockets.add(response.socket);
  const { session, sent } = await openDated('text/vcard', 'a'.repeat(64), note);
  await session.call('list_contacts');
  expect([sent(), sockets.size]).toEqual([['discovery', 'query', 'ctag'], 1]);
});

test('the ctag of a large book is asked for while its cards still come', async () => {
  const asked = latch();
  const holdEnd: Handler = (request, { response, answer }) => {
    if (kindOf(request) === 'ctag') asked.release();
    if (kindOf(request) !== 'query') return undefined;
    async function* held() {
      yield answer().body.subarray(0, -100);
      yield await asked.released.then(() => answer().body.subarray(-100));
    }
    return stream(response, held());
  };
  const { book, session, sent } = await openDated('text/vcard', 'a'.repeat(64), holdEnd);
  for (const name of crowd(300)) book.put(`${name.slice(-6)}.vcf`, vcard(name));
  expect(await session.call('list_contacts')).toMatchObject({ total: 303 });
  expect(sent()).toEqual(['discovery', 'query', 'ctag']);
});

test('a query that fails while the ctag is asked for ends that request, and not the program', async () => {
  const [asked, dropped] = [latch(), latch()];
  const breakOff: Handler = async (request, { response, answer }) => {
    if (kindOf(request) === 'ctag') {
      response.on('close', dropped.release);
      asked.release();
      return 'handled';
    }
    if (kindOf(request) !== 'query') return reply(401);
    response.writeHead(207).write(answer().body.subarray(0, -100));
    await asked.released;
    response.end();
    return 'handled';
  };
  const watch = on(['query', 'ctag', 'etags'], breakOff);
  const { book, session } = await openDated('text/vcard', 'a'.repeat(64), watch);
  for (const name of crowd(300)) book.put(`${name.slice(-6)}.vcf`, vcard(name));
  expect(await session.fail('list_contacts')).toContain('CARDDAV_PASSWORD');
  await dropped.released;
  await session.client.ping();
});

test('the cards of a first load that failed are checked by the next', async () => {
  let absent = 0;
  const vanish: Handler = (request) =>
    (absent > 0 || kindOf(request) === 'ctag') && absent++ < 2 ? reply(404) : undefined;
  const { book, session } = await openDated('text/vcard', 'a'.repeat(64), vanish);
  await session.fail('list_contacts');
  book.delete('0.vcf');
  expect(await session.call('list_contacts')).toMatchObject({ total: 2 });
});

test('a server that is slow over the query is not asked for its ctag as well', async () => {
  const events: string[] = [];
  const busy: Handler = async (request) => {
    const kind = kindOf(request);
    if (kind === 'query') return 'handled';
    if (kind === 'etags') await sleep(500);
    events.push(kind);
    return undefined;
  };
  const { session, sent } = await openDated('text/vcard', 'a'.repeat(64), busy);
  const asked = session.call('list_contacts');
  await eventually(sent).toContain('query');
  await jump(session);
  expect(await asked).toMatchObject({ total: 3 });
  expect(events).toEqual(['discovery', 'etags', 'ctag', 'multiget']);
});
