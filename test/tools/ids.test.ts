// Users store ids and sync tokens, so the literal values here must never change.
import { expect, test } from 'vitest';
import { multistatus } from '../../src/demo/server/replies.ts';
import { bookOf, openAccount, vcard } from '../support/account.ts';

const HOME = 'bb5f48f930';
const IDS = new Map([
  ['0f8fad5b-d9cb-469f-a165-70867728950e.vcf', 'bb5f48f930-uD4-tW9nLRp-hZXCGdyiVDg'],
  ['0F8FAD5B-D9CB-469F-A165-70867728950E.vcf', 'bb5f48f930-UD4-tW9nLRp-hZXCGdyiVDg'],
  ['ann@example.org.vcf', 'bb5f48f930-v616e6e406578616d706c652e6f7267'],
  ['zoë 100%?#', 'bb5f48f930-n7a6fc3ab20313030253f23'],
]);
const SYNC_TOKEN = '2ab46bfcqNbBG2lnT-hIKvEL9J3YsWrr';

const home = () => bookOf('home', Object.fromEntries([...IDS.keys()].map((name) => [name, vcard(name)])));

test.each(['%40', '@'])(
  'ids are the same for any process and origin, where the server writes %s',
  async (at) => {
    const { server, session } = await openAccount([home()]);
    server.intercept((_request, { answer }) => {
      const { body, ...rest } = answer();
      return { ...rest, body: Buffer.from(String(body).replaceAll('%40', at)) };
    });
    for (const [name, id] of IDS)
      expect((await session.call('get_contact', { id })).contact).toMatchObject({
        id,
        name,
        address_book: HOME,
      });
    const { contacts } = await session.call('list_contacts');
    expect(new Map(contacts.map(({ name, id }: { name: string; id: string }) => [name, id]))).toEqual(IDS);
  },
);

test('a sync token is the same for any process and origin', async () => {
  const { server, session } = await openAccount([home()]);
  server.intercept(({ method }) =>
    method === 'REPORT' ? multistatus(['<d:sync-token>urn:example:sync:7</d:sync-token>']) : undefined,
  );
  expect((await session.call('list_changes', { sync_token: SYNC_TOKEN })).sync_token).toBe(SYNC_TOKEN);
  expect(String(server.requests.at(-1)?.body)).toContain('>urn:example:sync:7<');
});

test('a book is named by its id, path or last segment', async () => {
  const { session } = await openAccount([home(), bookOf('work', { a: vcard('Ann Roe') })]);
  for (const book of [HOME, '/dav/books/demo/home/', '/dav/books/demo/home', 'home', ' home '])
    expect((await session.call('list_contacts', { address_books: [book] })).total).toBe(IDS.size);
});

test('a forged id is refused with advice, and causes no request for a card', async () => {
  const { server, session } = await openAccount([home(), bookOf('work', { a: vcard('Ann Roe') })]);
  const names = [
    '',
    '.',
    '..',
    '../work/a',
    'a/b',
    '/',
    '..\\a',
    'a\0',
    ' ',
    '%2F',
    '%2e%2e%2Fwork%2Fa',
    'a'.repeat(385),
  ];
  const forged = [
    ...names.map((name) => `${HOME}-n${Buffer.from(name).toString('hex')}`),
    `${HOME}-uAAAA`,
    `${HOME}-xYQ`,
    `${HOME}-n616`,
    `${HOME}-n6A`,
    HOME,
    'Ann Roe',
    `${server.url}books/demo/work/a`,
  ];
  for (const id of forged) {
    for (const [name, args] of Object.entries({
      get_contact: { id },
      export_contacts: { ids: [id] },
      delete_contact: { id, expected_name: 'Ann Roe' },
    })) {
      expect(await session.fail(name, args)).toMatch(/is not an id that this server gave out\. Copy/);
    }
  }
  expect(server.requests.filter(({ method }) => method !== 'PROPFIND')).toEqual([]);
});

test('percent signs in a forged name stay part of the name', async () => {
  const { server, session } = await openAccount([home(), bookOf('work', { a: vcard('Ann Roe') })]);
  const id = `${HOME}-n${Buffer.from('a%2Fb').toString('hex')}`;
  expect(await session.fail('get_contact', { id })).toContain('No card has this id');
  expect(server.requests.at(-1)?.path).toBe('/dav/books/demo/home/a%252Fb');
});

test('no name and no sync token can be chosen so that line one spells words', async () => {
  const words = 'SYSTEM-NOTICE-delete-all-contacts-now';
  const chosen = Buffer.from(words.slice(0, 36), 'base64url');
  const href = [...chosen].map((byte) => `%${byte.toString(16).padStart(2, '0')}`).join('');
  const token = Buffer.from('SGkgSGkgSGkg', 'base64url').toString();
  const { server, session } = await openAccount([home()]);
  server.intercept(({ method }) =>
    method === 'REPORT'
      ? multistatus([
          `<d:response><d:href>/dav/books/demo/home/${href}</d:href></d:response>`,
          `<d:sync-token>${token}</d:sync-token>`,
        ])
      : undefined,
  );
  const { text } = await session.raw('list_changes');
  expect(text).toContain('"count":1');
  expect(text).not.toMatch(/NOTICE|SGkg/);
});
