import { describe, expect, test } from 'vitest';
import { MemoryBook } from '../../../src/demo/server/store.ts';
import { bookOf, openAccount, vcard } from '../../support/account.ts';
import { textsOf, useAccount } from './rig.ts';

const NAME = 'Ada Lovelace';
const ADA = vcard(NAME, 'TITLE:Countess', 'EMAIL:ada@example.org');
const HOME = { address_book: 'home' };

const locked = new MemoryBook('locked', { readOnly: true });
const generated = new MemoryBook('z-app-generated--contactsinteraction--recent');
const { home, add, call, fail, writes, questions } = useAccount(locked, generated);

describe('a bad argument is refused before anyone is asked, with its name and the rule', () => {
  async function expectRefusal(tool: string, args: object, words: RegExp) {
    expect(await fail(tool, args)).toMatch(words);
    expect([questions(), writes()]).toEqual([[], []]);
  }

  test.for([
    ['31 February', { birthday: '1990-02-31' }, /birthday.*(?:day|date)/],
    ['31 February in parts', { anniversary: { month: 2, day: 31 } }, /anniversary.*(?:day|date)/],
    ['a control character', { title: 'a\u0007b' }, /title.*control/],
    ['a line break in a line', { title: 'a\r\nTEL:1' }, /title.*line/],
  ] as const)('%s', async ([, fields, words]) => {
    await expectRefusal('create_contact', { ...HOME, given_name: 'Bo', ...fields }, words);
    await expectRefusal('update_contact', { id: await add(ADA), ...fields }, words);
  });

  test.for([
    ['two cards in raw_vcard', { raw_vcard: vcard('Bo One') + vcard('Cy Two') }, /raw_vcard.*one/],
    ['a UID that the book has', { raw_vcard: ADA }, /raw_vcard.*already has.*UID/],
    ['raw_vcard beside fields', { raw_vcard: vcard('Bo One'), title: 'Chief' }, /raw_vcard.*combined/],
    ['a read-only book', { address_book: 'locked', given_name: 'Bo' }, /address_book.*read-only/],
    ['a generated book', { address_book: generated.segment, given_name: 'Bo' }, /address_book.*read-only/],
    ['no book among several', { address_book: null, given_name: 'Bo' }, /address_book is required/],
  ] as const)('%s', async ([, args, words]) => {
    await add(ADA);
    await expectRefusal('create_contact', { ...HOME, ...args }, words);
  });

  test('a value to remove that the card lacks', async () => {
    const args = { id: await add(ADA), title: 'Chief', remove: { emails: ['bo@example.org'] } };
    await expectRefusal('update_contact', args, /remove\.emails.*match/);
  });

  test('a card in a read-only book, or a move to one', async () => {
    const args = { id: await add(ADA, locked), expected_name: NAME };
    await expectRefusal('update_contact', { ...args, title: 'Chief' }, /id.*read-only/);
    await expectRefusal('delete_contact', args, /id.*read-only/);
    await expectRefusal('move_contact', { ...args, destination: 'away' }, /id.*read-only/);
    const movable = { id: await add(ADA), expected_name: NAME };
    await expectRefusal('move_contact', { ...movable, destination: 'locked' }, /destination.*read-only/);
    await expectRefusal('move_contact', { ...movable, destination: 'home' }, /destination.*already in/);
  });
});

test('an update that changes nothing asks nobody and sends no PUT', async () => {
  const args = { id: await add(ADA), title: 'Countess', add: { emails: [{ value: 'ada@example.org' }] } };
  const result = await call('update_contact', args);
  expect(result.changed_fields).toBeUndefined();
  expect([questions(), writes(), textsOf(home)]).toEqual([[], [], [ADA]]);
});

test('two simultaneous creates with one UID make one card', async () => {
  const creates = [1, 2].map(() => call('create_contact', { ...HOME, raw_vcard: ADA }));
  const outcomes = await Promise.allSettled(creates);
  expect(outcomes.map(({ status }) => status).sort()).toEqual(['fulfilled', 'rejected']);
  expect(textsOf(home)).toEqual([ADA]);
});

test('possible_duplicates never come from a read-only or generated book', async () => {
  const [writable] = [await add(ADA), await add(ADA, locked), await add(ADA, generated)];
  const created = await call('create_contact', {
    address_book: 'away',
    emails: [{ value: 'ADA@example.org' }],
  });
  expect(created.possible_duplicates).toEqual([writable]);
});

test('a read-only or generated book is never the default target', async () => {
  const only = bookOf('contacts');
  const { session } = await openAccount([locked, generated, bookOf('z-server-generated--system'), only]);
  await session.call('create_contact', { given_name: 'Bo' });
  expect(only.names()).toHaveLength(1);

  const { session: without } = await openAccount([locked, generated]);
  expect(await without.fail('create_contact', { given_name: 'Bo' })).toMatch(/no book in reach is writable/);
});

describe('the question before a deletion', () => {
  const bulk = 'A'.repeat(60_000);
  const remove = async (card: string) => call('delete_contact', { id: await add(card), expected_name: NAME });

  test('has no warning for a card that comes back whole', async () => {
    expect((await remove(ADA)).vcard).toBe(ADA);
    expect(questions()).toEqual([expect.not.stringMatching(/too large/)]);
  });

  test('warns when the photo is too large to be handed back', async () => {
    const result = await remove(vcard(NAME, `PHOTO;ENCODING=b:${bulk}`));
    expect(questions()).toEqual([expect.stringMatching(/too large.*photo/)]);
    expect(result).toMatchObject({ vcard: vcard(NAME), notes: [expect.stringMatching(/photo/)] });
  });

  test('warns when the card is too large to be handed back at all', async () => {
    expect((await remove(vcard(NAME, `NOTE:${bulk}`))).vcard).toBeUndefined();
    expect(questions()).toEqual([expect.stringMatching(/too large.*only until this server stops/)]);
  });
});

test('the seven write tools send no MKCOL, MOVE or DELETE of a collection, and never If-Match: *', async () => {
  const { server, session } = await openAccount([bookOf('home'), bookOf('away')]);
  const { contact } = await session.call('create_contact', { ...HOME, formatted_name: NAME });
  const { group } = await session.call('create_group', { name: 'Chess', members: [contact.id] });
  await session.call('update_contact', { id: contact.id, title: 'Chief' });
  await session.call('update_group', { id: group.id, note: 'Mondays' });
  await session.call('delete_group', { id: group.id, expected_name: 'Chess' });
  const moved = await session.call('move_contact', {
    id: contact.id,
    destination: 'away',
    expected_name: NAME,
  });
  await session.call('delete_contact', { id: moved.contact.id, expected_name: NAME });

  const sent = server.requests
    .filter(({ method }) => !/^(?:GET|PROPFIND|REPORT)$/.test(method))
    .map(({ method, path, headers }) => {
      const guard = headers['if-match']?.replace(/^".+"$/, 'etag') ?? `none ${headers['if-none-match']}`;
      return `${method} ${path.replace(/^\/dav\/books\/demo\/(\w+)\/[\da-f-]{36}\.vcf$/, '$1/card')} ${guard}`;
    });
  expect(sent).toEqual([
    'PUT home/card none *',
    'PUT home/card none *',
    'PUT home/card etag',
    'PUT home/card etag',
    'DELETE home/card etag',
    'PUT away/card none *',
    'DELETE home/card etag',
    'DELETE away/card etag',
  ]);
});
