// Simulated from public reports.
import { describe, expect, test } from 'vitest';
import { reply } from '../../src/demo/server/replies.ts';
import { BOOK_PATH, bookWith, edited, kindOf, on, open, PEOPLE } from '../faults/rig.ts';
import type { Handler } from '../servers/memory.ts';
import { vcard } from '../support/account.ts';

const jsonError = (code: number) =>
  reply(
    code,
    { 'content-type': 'application/json' },
    Buffer.from(`{"error":{"code":${code},"message":"usageLimits"}}`),
  );

const GOOGLE: Handler[] = [
  ({ path }) => {
    if (path === '/.well-known/carddav') return reply(301, { location: BOOK_PATH });
    return path.startsWith(BOOK_PATH) ? undefined : jsonError(404);
  },
  on('sync', ({ headers, body }, { answer }) => {
    if (body.includes('<d:sync-token><')) return jsonError(400);
    if (headers.depth === '1') return undefined;
    const truth = answer();
    return { ...truth, body: Buffer.from(String(truth.body).replace(/<d:response>.*<\/d:response>/s, '')) };
  }),
  on(
    'discovery',
    edited((xml) =>
      xml.replace(
        /<d:(resourcetype|current-user-principal|current-user-privilege-set|supported-report-set)>.*?<\/d:\1>/g,
        '',
      ),
    ),
  ),
];

describe.concurrent('Google', () => {
  test.for([
    ['with cards', PEOPLE],
    ['that is empty', []],
  ] as const)('the well-known path leads straight to an untyped book %s', async ([, people], context) => {
    const { session, names } = await open(context, {
      books: [bookWith(people)],
      handlers: GOOGLE,
      path: '/.well-known/carddav',
    });
    expect((await session.call('list_address_books')).address_books).toMatchObject([
      { path: BOOK_PATH, read_only: false },
    ]);
    expect(await names()).toEqual(people);
  });

  test('sync misses nothing though an empty token is refused and Depth 0 reports no changes, at one request a check', async (context) => {
    const { session, book, names, sentBy } = await open(context, { handlers: GOOGLE, path: '/' });
    const [ada, all] = [await session.idOf('Ada'), await session.call('list_changes')];
    expect(all.changed).toHaveLength(3);
    book.delete('0.vcf');
    book.put('new', vcard('Zoe Quinn'));
    expect(await session.call('list_changes', { sync_token: all.sync_token })).toMatchObject({
      changed: [await session.idOf('Zoe')],
      removed: [ada],
    });
    expect((await sentBy(names)).map(kindOf)).toEqual(['sync']);
  });

  test('a refused token is not tried with Depth 0 and taken for "no changes"', async (context) => {
    let expired = false;
    const expiry = on('sync', ({ headers }) =>
      expired && headers.depth === '1' ? jsonError(400) : undefined,
    );
    const { session, book, names } = await open(context, { handlers: [expiry, ...GOOGLE], path: '/' });
    await names();
    const { sync_token } = await session.call('list_changes');
    expired = true;
    book.delete('0.vcf');
    expect(await session.fail('list_changes', { sync_token })).toMatch(/rejected sync_token/);
    expect(await names()).toEqual(PEOPLE.slice(1));
  });

  test('a JSON error is reported by its status alone', async (context) => {
    const { server, session, names } = await open(context, { handlers: GOOGLE, path: '/' });
    await names();
    for (const status of [400, 403, 500]) {
      const heal = server.intercept(() => jsonError(status));
      const text = await session.fail('list_contacts');
      expect(text).toContain(String(status));
      expect(text).not.toMatch(/usageLimits|password/);
      heal();
    }
    expect(await names()).toEqual(PEOPLE);
  });
});
