import { describe, expect, test } from 'vitest';
import { multistatus } from '../../../src/demo/server/replies.ts';
import type { Handler } from '../../servers/memory.ts';
import { vcard } from '../../support/account.ts';
import { YES } from '../../support/client.ts';
import { afterEffect, meanwhile, on, reset, status, textsOf, useAccount } from './rig.ts';

const NAME = 'Ada Lovelace';
const ADA = vcard(NAME, 'TITLE:Countess');
const THEIRS = vcard(NAME, 'TITLE:Theirs');

const { home, away, add, call, fail, inject, writes, session } = useAccount();

const refusalIn207: Handler = ({ path }) =>
  multistatus([`<d:response><d:href>${path}</d:href><d:status>HTTP/1.1 412 No</d:status></d:response>`]);

describe.for([
  ['create_contact', 'PUT', () => ({ address_book: 'home', given_name: 'Ours' }), 2],
  ['update_contact', 'PUT', (id: string) => ({ id, title: 'Ours' }), 1],
  ['delete_contact', 'DELETE', (id: string) => ({ id, expected_name: NAME }), 0],
] as const)('%s', ([tool, method, argsFor, cardsAfter]) => {
  test.for([
    ['a reset', reset],
    ['a 502', status(502)],
  ] as const)('is a success, with no second write, when %s follows the effect', async ([, fault]) => {
    const id = await add(ADA);
    inject(on(method, afterEffect(fault)));
    expect((await call(tool, argsFor(id))).notes).toEqual([expect.stringMatching(/reply.*was lost/)]);
    expect(writes()).toEqual([method]);
    expect(home.names()).toHaveLength(cardsAfter);
    expect(textsOf(home).join().includes('Ours')).toBe(method === 'PUT');
  });

  test.for([
    ['a reset', reset, /no reply/],
    ['a 403', status(403), /403/],
    ['a 412', status(412), /Conflict|412/],
    ['a 429', status(429), /429/],
    ['a 503', status(503), /503/],
    ['a 507', status(507), /storage is full/],
    ['a redirect', status(307), /redirect/],
    ['a refusal inside a 207', refusalIn207, /207/],
    ['a 204 that does nothing', status(204), /reported success/],
  ] as const)('is no success, and is not repeated, after %s', async ([, fault, cause]) => {
    const id = await add(ADA);
    inject(on(method, fault));
    const text = await fail(tool, argsFor(id));
    expect(text).toMatch(cause);
    expect(text).toMatch(/nothing was (?:written|deleted)/i);
    expect([writes(), textsOf(home)]).toEqual([[method], [ADA]]);
  });

  test('says that the end is unknown when the reply is lost and the card cannot be read', async () => {
    const id = await add(ADA);
    inject(on(method, afterEffect(reset)));
    inject(
      on('GET', (request, context) => (writes().length > 0 ? status(500)(request, context) : undefined)),
    );
    const text = await fail(tool, argsFor(id));
    expect(text).toMatch(/not known whether it took effect/);
    expect(text).not.toMatch(/nothing was/i);
    expect(writes()).toEqual([method]);
  });
});

test("a lost reply is no success when the change that shows is another client's", async () => {
  const id = await add(ADA);
  inject(
    on(
      'PUT',
      meanwhile(() => home.put('0.vcf', THEIRS)),
    ),
  );
  inject(on('PUT', reset));
  expect(await fail('update_contact', { id, title: 'Ours' })).toMatch(/not as asked/);
  expect([writes(), textsOf(home)]).toEqual([['PUT'], [THEIRS]]);
});

test('server_changed names a removal that the server did not carry out', async () => {
  const id = await add(ADA);
  inject(
    on('PUT', (request, { answer }) =>
      answer({ ...request, body: Buffer.from(String(request.body).replace('REV', 'TITLE:Countess\r\nREV')) }),
    ),
  );
  expect((await call('update_contact', { id, clear: ['title'] })).server_changed).toEqual(['TITLE']);
});

test('server_changed names a line that the server added, and not a parameter', async () => {
  const id = await add(ADA);
  inject(
    on('PUT', (request, { answer }) => {
      const body = String(request.body).replace(
        'TITLE',
        'PRODID:Server\r\nCATEGORIES:All\r\nTITLE;LANGUAGE=en',
      );
      return answer({ ...request, body: Buffer.from(body) });
    }),
  );
  expect((await call('update_contact', { id, title: 'Ours' })).server_changed).toEqual(['CATEGORIES']);
});

describe.for([
  ['update_contact', { title: 'Ours' }],
  ['delete_contact', {}],
  ['move_contact', { destination: 'away' }],
] as const)('%s', ([tool, extra]) => {
  test('keeps an edit that another client makes just before the write', async () => {
    const id = await add(ADA);
    inject(
      meanwhile(({ headers, path }) => {
        if (headers['if-match'] && path.includes('/home/')) home.put('0.vcf', THEIRS);
      }),
    );
    expect(await fail(tool, { id, expected_name: NAME, ...extra })).toMatch(/Conflict/);
    expect([textsOf(home), textsOf(away)]).toEqual([[THEIRS], []]);
  });

  test("keeps another client's edit on a server that ignores If-Match, as Google does", async () => {
    const id = await add(ADA);
    inject((request, { answer }) =>
      answer({ ...request, headers: { ...request.headers, 'if-match': undefined } }),
    );
    session().answerWith(() => {
      home.put('0.vcf', THEIRS);
      return YES;
    });
    expect(await fail(tool, { id, expected_name: NAME, ...extra })).toMatch(/Conflict/);
    expect([writes(), textsOf(home)]).toEqual([[], [THEIRS]]);
  });
});

test('a card that the server files under a name and UID of its own, as Google does, gets that id', async () => {
  inject(
    on('PUT', (request, { answer }) => {
      const location = request.path.replace(/[^/]+$/, 'c0ffee');
      const body = Buffer.from(String(request.body).replace(/UID:.*/, 'UID:c0ffee'));
      return { ...answer({ ...request, path: location, body }), headers: { location } };
    }),
  );
  const { contact, server_changed } = await call('create_contact', {
    address_book: 'home',
    given_name: 'Ada',
  });
  expect(server_changed).toEqual(['UID']);
  expect((await call('get_contact', { id: contact.id })).contact).toMatchObject({
    name: 'Ada',
    uid: 'c0ffee',
  });
  expect([writes(), home.names()]).toEqual([['PUT'], ['c0ffee']]);
});

describe('a data: photo', () => {
  const photo = 'PHOTO:data:image/gif;base64,R0lGODlhAQABAAAAACw=';
  const args = { address_book: 'home', raw_vcard: vcard(NAME, photo).replace('3.0', '4.0') };
  const cutAtComma = on('PUT', (request, { answer }) =>
    answer({ ...request, body: Buffer.from(String(request.body).replace(/(?<!\\),.*/g, '')) }),
  );

  test('is sent once and unescaped to a server that keeps it', async () => {
    await call('create_contact', args);
    expect([writes(), textsOf(home)]).toEqual([['PUT'], [args.raw_vcard]]);
  });

  test('is saved again, escaped, where the server cuts it at the comma', async () => {
    inject(cutAtComma);
    const result = await call('create_contact', args);
    expect(result.server_changed).toBeUndefined();
    expect(result.notes).toEqual([expect.stringMatching(/saved again/)]);
    expect(textsOf(home)).toEqual([args.raw_vcard.replace(',', '\\,')]);
  });

  test('is reported as lost when saving it again fails', async () => {
    inject((request, context) => (request.headers['if-match'] ? status(403)(request, context) : undefined));
    inject(cutAtComma);
    const result = await call('create_contact', args);
    expect(result.server_changed).toEqual(['PHOTO']);
    expect(result.notes).toContainEqual(expect.stringMatching(/did not keep the photo/));
  });
});
