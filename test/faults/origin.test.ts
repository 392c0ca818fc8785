import { describe, expect, test } from 'vitest';
import { HOME_PATH } from '../../src/demo/server/layout.ts';
import { reply } from '../../src/demo/server/replies.ts';
import type { Handler } from '../servers/memory.ts';
import { vcard } from '../support/account.ts';
import {
  BOOK_PATH,
  bystander,
  CLOSING,
  edited,
  entry,
  kindOf,
  LISTINGS,
  namesIn,
  on,
  open,
  PEOPLE,
} from './rig.ts';

const redirect = (location: string, status = 302) => reply(status, { location });
const homeAt = (href: string) =>
  on(
    'discovery',
    edited((xml) => xml.replace(/(<card:addressbook-home-set><d:href>)[^<]*/, `$1${href}`)),
  );

describe.concurrent('discovery', () => {
  test.for<[string, Handler]>([
    ['to itself', ({ path }) => redirect(path)],
    ['between two paths', ({ path }) => redirect(path === '/a' ? '/b' : '/a')],
    ['to ever new paths', ({ path }) => redirect(`${path}x`)],
  ])('gives up on redirects %s, and the next call works', async ([, loop], context) => {
    const { server, session, names, heal } = await open(context, { handlers: [loop] });
    expect(await session.fail('list_contacts')).toMatch(/endless redirect/);
    expect(server.requests.length).toBeLessThan(40);
    heal();
    expect(await names()).toEqual(PEOPLE);
  });

  test.for([301, 302, 307, 308])('follows a %i on the same origin', async (status, context) => {
    const handlers: Handler[] = [({ path }) => (path === '/old/' ? redirect('../dav/', status) : undefined)];
    expect(await (await open(context, { handlers, path: '/old/' })).names()).toEqual(PEOPLE);
  });

  test.for([
    ['/dav/', '/?rd=https%3A%2F%2Fdav.example.org%2Fdav%2F'],
    ['/dav/', '/portal/start'],
    ['/', '/realms/staff/protocol/openid-connect/auth'],
    ['/', '/'],
  ])('from %s, a redirect to the sign-in page %s is called a gate', async ([path, page], context) => {
    const other = await bystander(context);
    const { session } = await open(context, { path, handlers: [() => redirect(other.origin + page)] });
    const text = await session.fail('list_contacts');
    expect(text).toMatch(/a gate .*stands before the server/);
    expect(text).not.toContain('CARDDAV_URL');
    expect(other.requests).toEqual([]);
  });

  test.for<[string, (path: string) => string | undefined]>([
    ['every path', (path) => path],
    ['the well-known path', (path) => (path.startsWith('/.well-known') ? '/contacts/' : undefined)],
  ])('a redirect of %s to a server that has moved gives its host', async ([, targetOf], context) => {
    const other = await bystander(context);
    const moved: Handler = ({ path }) =>
      targetOf(path) ? redirect(other.origin + targetOf(path)) : reply(404);
    const { session } = await open(context, { path: '/', handlers: [moved] });
    expect(await session.fail('list_contacts')).toMatch(/another origin.*put it in CARDDAV_URL/);
  });

  const POINTERS: [string, (link: string) => Handler][] = [
    [
      'a redirect',
      (link) =>
        ({ path }) =>
          path === '/dav/' ? redirect(link) : undefined,
    ],
    ['a home set', homeAt],
  ];

  describe.each(POINTERS)('given %s', (_, pointTo) => {
    test('on another origin, tries the path on the configured one and sends nothing there', async (context) => {
      const other = await bystander(context);
      const { server, session, names, heal } = await open(context, {
        handlers: [pointTo(`${other.origin}/far/`)],
      });
      expect(await session.fail('list_contacts')).toContain(`another origin, ${other.origin},`);
      expect(server.requests.map(({ path }) => path)).toContain('/far/');
      heal();
      server.intercept(pointTo(other.origin.replace('http:', '') + HOME_PATH));
      expect(await names()).toEqual(PEOPLE);
      expect(other.requests).toEqual([]);
    });

    test('with credentials or another scheme, refuses it without repeating it', async (context) => {
      const { server, session } = await open(context);
      const { host } = new URL(server.origin);
      const starts = [
        `http://eve:hunter2@${host}`,
        `http://hunter2@${host}`,
        `ftp://${host}`,
        `ws://${host}`,
        'data:,',
      ];
      for (const start of starts) {
        const heal = server.intercept(pointTo(start + HOME_PATH));
        const text = await session.fail('list_address_books');
        expect(text).toMatch(/holds credentials or is not http\(s\)/);
        expect(text).not.toContain('hunter2');
        heal();
      }
      expect(server.requests.map(({ path }) => path)).not.toContain(HOME_PATH);
    });
  });
});

test.concurrent.for([
  ['GET', 'get_contact', {}],
  ['PUT', 'update_contact', { title: 'Countess' }],
  ['DELETE', 'delete_contact', { expected_name: 'Ada Lovelace' }],
] as const)("a card's %s follows no redirect", async ([method, tool, args], context) => {
  const other = await bystander(context);
  const { server, session, book, names, sentBy } = await open(context);
  const id = await session.idOf('Ada');
  for (const status of [301, 302, 303, 307, 308]) {
    for (const origin of ['', other.origin]) {
      const heal = server.intercept(on(method, () => redirect(`${origin}${BOOK_PATH}1.vcf`, status)));
      const sent = await sentBy(async () =>
        expect(await session.fail(tool, { id, ...args })).toContain(`redirect (${status})`),
      );
      // The index may ask for any card's ETag.
      expect(
        sent.filter((request) => request.path.endsWith('/1.vcf') && kindOf(request) !== 'properties'),
      ).toEqual([]);
      heal();
    }
  }
  expect(other.requests).toEqual([]);
  expect(book.ctag).toBe(3);
  expect(await names()).toEqual(PEOPLE);
});

test.concurrent('a listing follows no redirect', async (context) => {
  const other = await bystander(context);
  const { session } = await open(context, {
    handlers: [on(LISTINGS, () => redirect(other.origin + BOOK_PATH, 307))],
  });
  expect(await session.fail('list_contacts')).toContain('redirect (307)');
  expect(other.requests).toEqual([]);
});

test.concurrent.for([
  ['with the card', vcard('Eve Outside')],
  ['without it', ''],
])('hrefs outside the book, %s, are counted and never listed or requested', async ([, card], context) => {
  const other = await bystander(context);
  const { server, session, book } = await open(context);
  const names = [
    '../other/x.vcf',
    '%2e%2e/x.vcf',
    '..',
    '..%2Fother%2fx.vcf',
    'sub/x.vcf',
    '..\\x.vcf',
    '%5Cx.vcf',
    'x%00.vcf',
    'x\0.vcf',
  ];
  const hrefs = [
    ...names.map((name) => BOOK_PATH + name),
    `${HOME_PATH}main2/x.vcf`,
    `${other.origin}${BOOK_PATH}x.vcf`,
    `${other.origin.replace('http:', '')}${BOOK_PATH}x.vcf`,
    `${server.origin.replace('//', '//eve:pw@')}${BOOK_PATH}x.vcf`,
    `${server.origin.replace('http', 'ftp')}${BOOK_PATH}x.vcf`,
  ];
  const strays = hrefs.map((href) => entry(href, card)).join('');
  server.intercept(
    on(
      LISTINGS,
      edited((xml) => xml.replace(CLOSING, strays + CLOSING)),
    ),
  );

  expect(await session.call('list_contacts')).toMatchObject({ total: 3, unreadable: hrefs.length });
  book.put('new.vcf', vcard('Zoe Quinn'));
  const listing = await session.call('list_contacts');
  expect([namesIn(listing), listing.unreadable]).toEqual([[...PEOPLE, 'Zoe Quinn'], hrefs.length]);
  expect(await session.call('export_contacts')).toMatchObject({ total: 4, unreadable: hrefs.length });

  const later = server.requests.filter((request) => kindOf(request) !== 'discovery');
  for (const { path, body } of later) {
    expect(path.replace(/(?:\d|new)\.vcf$/, '')).toBe(BOOK_PATH);
    expect(body.toString()).not.toContain('x.vcf');
  }
  expect(other.requests).toEqual([]);
});
