import { describe, expect, test } from 'vitest';
import { reply } from '../../../src/demo/server/replies.ts';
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

describe('only_if_new', () => {
  const known = vcard('Zoë Müller', 'EMAIL:zoe@example.org', 'TEL:+49 151 12345678');
  const phones = [{ value: '0151 / 123 456 78' }];
  const create = { ...HOME, only_if_new: true };

  test.for([
    ['the same e-mail', { given_name: 'Bo', emails: [{ value: 'Z <ZOE@example.org>' }] }],
    ['the same name and number', { given_name: 'zoe', family_name: 'Mueller', phones }],
    ['the same e-mail in raw_vcard', { raw_vcard: vcard('Bo One', 'EMAIL:zoe@example.org') }],
    ['the same e-mail in another book', { address_book: 'away', emails: [{ value: 'zoe@example.org' }] }],
  ] as const)('%s writes nothing, and the error has the id and no card text', async ([, fields]) => {
    const id = await add(known);
    const text = await fail('create_contact', { ...create, ...fields });
    expect(text).toMatch(new RegExp(`^only_if_new.*${id}.*Nothing was written`));
    expect([/Zoë|Müller|zoe@/.test(text), writes()]).toEqual([false, []]);
  });

  test.for([
    ['a namesake', { formatted_name: 'Zoë Müller', phones: [{ value: '+49 30 901820' }] }],
    ['somebody else with that number', { formatted_name: 'Max Müller', phones }],
  ] as const)('%s is new', async ([, fields]) => {
    await add(known);
    await call('create_contact', { ...create, ...fields });
    expect(writes()).toEqual(['PUT']);
  });

  test('of four simultaneous creates, one is written', async () => {
    const args = { ...create, emails: [{ value: 'bo@example.org' }] };
    await Promise.allSettled([1, 2, 3, 4].map(() => call('create_contact', args)));
    expect(writes()).toEqual(['PUT']);
  });

  test('a book that cannot be read stops it, though not a plain create', async () => {
    const { server, session } = await openAccount([bookOf('home'), bookOf('away', { known })]);
    server.intercept(({ path }) => (path.includes('/away/') ? reply(500) : undefined));
    const args = { ...HOME, emails: [{ value: 'zoe@example.org' }] };
    expect(await session.fail('create_contact', { ...args, only_if_new: true })).toMatch(
      /Nothing was written/,
    );
    expect((await session.call('create_contact', args)).notes).toEqual([expect.stringMatching(/not known/)]);
  });
});

describe('CARDDAV_DEFAULT_ADDRESSBOOK', () => {
  test('takes new cards, unless the call, its members or its undo decide the book', async () => {
    const [first, second] = [bookOf('first'), bookOf('second')];
    const { session } = await openAccount([first, second], { CARDDAV_DEFAULT_ADDRESSBOOK: 'second' });
    await session.call('create_contact', { given_name: 'Bo' });
    await session.call('create_group', { name: 'Empty' });
    const { contact } = await session.call('create_contact', { address_book: 'first', given_name: 'Cy' });
    await session.call('create_group', { name: 'Chess', members: [contact.id] });
    const { undo_token } = await session.call('delete_contact', { id: contact.id, expected_name: 'Cy' });
    await session.call('create_contact', { undo: undo_token });
    expect(textsOf(first).join()).toMatch(/^(?=.*FN:Cy)(?=.*FN:Chess)/s);
    expect(textsOf(second).join()).toMatch(/^(?=.*FN:Bo)(?=.*FN:Empty)/s);
  });

  test.for(['missing', 'locked', 'withheld'])('%s is refused, and no other book stands in', async (entry) => {
    const books = [bookOf('open'), locked, bookOf('withheld')];
    const variables = { CARDDAV_DEFAULT_ADDRESSBOOK: entry, CARDDAV_ADDRESSBOOKS: 'open,locked' };
    const { session } = await openAccount(books, variables);
    expect(await session.fail('create_contact', { given_name: 'Bo' })).toMatch(
      /^CARDDAV_DEFAULT_ADDRESSBOOK/,
    );
    expect(books.flatMap(textsOf)).toEqual([]);
  });
});

describe('photo_from', () => {
  const photo = 'PHOTO;ENCODING=b;TYPE=GIF:R0lGODlhAQABAAAAACwAAAAAAQABAAA=';

  test('copies the photo of a card in any permitted book, and clear takes it away', async () => {
    const [id, source] = [await add(ADA), await add(vcard('Bo One', photo), locked)];
    expect((await call('update_contact', { id, photo_from: source })).changed_fields).toEqual(['photo']);
    expect(textsOf(home)).toEqual([expect.stringContaining(photo)]);
    expect(questions()[0]).toContain('- photo (set): copied from B. O.');
    expect((await call('update_contact', { id, clear: ['photo'] })).changed_fields).toEqual(['photo']);
    expect(textsOf(home)).toEqual([expect.not.stringContaining('PHOTO')]);
  });

  test('is refused for a card without a photo, a group, a card that is gone and a URL', async () => {
    const id = await add(ADA);
    const group = await add(vcard('Club', 'X-ADDRESSBOOKSERVER-KIND:group', photo));
    const gone = await add(vcard('Cy Two', photo), locked);
    locked.delete('0.vcf');
    for (const photo_from of [await add(vcard('Bo One')), group, gone, 'http://127.0.0.1/a.gif'])
      expect(await fail('update_contact', { id, photo_from })).toContain('photo_from');
    expect([questions(), writes()]).toEqual([[], []]);
  });

  test('does not reach a withheld book', async () => {
    const books = [bookOf('open', { ada: ADA }), bookOf('withheld', { bo: vcard('Bo One', photo) })];
    const photo_from = await (await openAccount(books)).session.idOf('bo');
    const { server, session } = await openAccount(books, { CARDDAV_ADDRESSBOOKS: 'open' });
    const args = { id: await session.idOf('ada'), photo_from };
    expect(await session.fail('update_contact', args)).toMatch(/^photo_from.*allowlist/);
    expect(server.requests.filter(({ path }) => path.includes('withheld'))).toEqual([]);
  });
});

test('an update of placeholders alone, or of undo and more, is refused', async () => {
  const id = await add(ADA);
  const placeholders = { title: '', clear: [], add: { emails: [] }, photo_from: '', undo: '' };
  expect(await fail('update_contact', { id, ...placeholders })).toMatch(/^Nothing to change.*clear/);
  const { undo_token } = await call('update_contact', { id, title: 'Chief' });
  expect(await fail('update_contact', { id, undo: undo_token, role: 'Lead' })).toMatch(
    /^undo cannot be combined/,
  );
  const undone = await call('update_contact', { id, ...placeholders, undo: undo_token });
  expect(undone).toMatchObject({ changed_fields: ['title'], previous: { title: 'Chief' } });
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
