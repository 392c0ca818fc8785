import { once } from 'node:events';
import { describe, expect, test } from 'vitest';
import { answer } from '../../src/demo/server/answer.ts';
import { reply } from '../../src/demo/server/replies.ts';
import { listen, send } from '../../src/demo/server/listen.ts';
import type { Handler } from '../servers/memory.ts';
import { reservePorts } from '../servers/ports.ts';
import { connect } from '../support/client.ts';
import { bookWith, CLOSING, entry, kindOf, LISTINGS, namesIn, on, open, PEOPLE, times } from './rig.ts';

const resetAtOnce: Handler = (_, { response }) => {
  response.socket?.resetAndDestroy();
  return 'handled';
};

function resetAfter(part: (body: string) => string): Handler {
  return (_, { answer, response }) => {
    const { status, body } = answer();
    response.writeHead(status, { 'content-length': body.length * 2 });
    response.write(part(body.toString()), () => response.destroy());
    return 'handled';
  };
}

const RESETS = [
  ['before the reply', resetAtOnce],
  ['in mid-body', resetAfter((body) => body.slice(0, body.length * 0.7))],
] as const;

describe.concurrent.each(RESETS)('a reset %s', (_, reset) => {
  test('is retried for every kind of read', async (context) => {
    const handlers = ['discovery', 'ctag', 'query', 'sync', 'GET'].map((kind) => on(kind, times(1, reset)));
    const { session, names } = await open(context, { handlers });
    expect(await names()).toEqual(PEOPLE);
    const { contact } = await session.call('get_contact', { id: await session.idOf('Ada') });
    expect(contact.name).toBe('Ada Lovelace');
  });

  test('that persists is an error, and the next call works', async (context) => {
    const { session, names, heal } = await open(context, { handlers: [on(LISTINGS, reset)] });
    expect(await session.fail('list_contacts')).toMatch(/connection to the server was lost/);
    heal();
    expect(await names()).toEqual(PEOPLE);
  });
});

test.concurrent('a reply that is read twice counts nothing twice', async (context) => {
  const stray = (body: string) => body.replace(CLOSING, entry('/elsewhere.vcf'));
  const whole: Handler = (_, { answer }) =>
    reply(207, {}, Buffer.from(stray(answer().body.toString()) + CLOSING));
  const handlers = ['query', 'etags'].flatMap((kind) => [
    on(kind, times(1, resetAfter(stray))),
    on(kind, whole),
  ]);
  const { session } = await open(context, { handlers });
  expect(await session.call('list_contacts')).toMatchObject({ total: 3, unreadable: 1 });
});

describe.concurrent.each([429, 503])('status %i', (status) => {
  test.for([
    ['seconds', (now: number) => ({ header: '1', until: now + 1000 })],
    [
      'a date',
      (now: number) => {
        const header = new Date(now + 2000).toUTCString();
        return { header, until: Date.parse(header) };
      },
    ],
  ] as const)('is retried no sooner than Retry-After in %s', async ([, wait], context) => {
    let asked: { header: string; until: number } | undefined;
    const busy: Handler = () => {
      asked ??= wait(Date.now());
      // A timer may fire a few milliseconds early by the wall clock.
      return Date.now() < asked.until - 20 ? reply(status, { 'retry-after': asked.header }) : undefined;
    };
    const { names, sentBy } = await open(context, { handlers: [on('etags', busy)] });
    const sent = await sentBy(async () => expect(await names()).toEqual(PEOPLE));
    expect(sent.map(kindOf).filter((kind) => kind === 'etags')).toHaveLength(2);
  });

  test('with a long Retry-After ends the call at once and names the wait, as does the next', async (context) => {
    const handlers = [() => reply(status, { 'retry-after': '3600' })];
    const { server, session, heal } = await open(context, { handlers });
    expect(await session.fail('list_contacts')).toMatch(/busy.*Try again in 3,600 seconds/);
    heal();
    expect(await session.fail('list_address_books')).toMatch(/busy.*Try again in 3,[56]\d\d seconds/);
    expect(server.requests).toHaveLength(1);
  });

  test('with Retry-After holds back the other calls too, until it has passed', async (context) => {
    const { server, session, names } = await open(context);
    const id = await session.idOf('Ada');
    let until = Infinity;
    const early: string[] = [];
    server.intercept(({ method }) => {
      if (method === 'PUT') {
        until = Date.now() + 2000;
        return reply(status, { 'retry-after': '2' });
      }
      if (until < Infinity && Date.now() < until - 20) early.push(method);
      return undefined;
    });
    await session.fail('update_contact', { id, title: 'Countess' });
    expect(await names()).toEqual(PEOPLE);
    expect([until < Infinity, early]).toEqual([true, []]);
  });

  test('that persists is tried four times and in no other way', async (context) => {
    const handlers = [on(LISTINGS, () => reply(status, { 'retry-after': 'soon' }))];
    const { server, session, names, heal } = await open(context, { handlers });
    expect(await session.fail('search_contacts', { query: 'Ada' })).toMatch(/busy.*Try again later/);
    const kinds = server.requests.map(kindOf);
    expect(kinds.filter((kind) => kind === 'etags')).toHaveLength(4);
    expect(kinds.filter((kind) => kind === 'sync' || kind === 'multiget')).toEqual([]);
    heal();
    expect(await names()).toEqual(PEOPLE);
  });
});

test.concurrent('an unreachable server is a clear error, and works once it is there', async (context) => {
  const { port, release } = await reservePorts();
  context.onTestFinished(release);
  const session = await connect({ CARDDAV_URL: `http://127.0.0.1:${port}/` });
  context.onTestFinished(() => session.close());
  expect(await session.fail('list_contacts')).toMatch(/refused the connection. Check CARDDAV_URL/);

  const books = [bookWith()];
  const { server, close } = await listen((request, response) => send(response, answer(books, request)));
  await close();
  await once(server.listen(port, '127.0.0.1'), 'listening');
  context.onTestFinished(close);
  expect(namesIn(await session.call('list_contacts'))).toEqual(PEOPLE);
});
