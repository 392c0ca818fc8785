import type { Socket } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test, type TestContext } from 'vitest';
import { reply } from '../../src/demo/server/replies.ts';
import { untilIdle } from '../servers/idle.ts';
import type { Handler } from '../servers/memory.ts';
import { YES } from '../support/client.ts';
import { startClock } from '../support/clock.ts';
import { bookWith, on, open, PEOPLE, times } from './rig.ts';

/** An account whose server notes its connections, and can treat those that it has so far as dead. */
async function watched(context: TestContext, books = [bookWith()]) {
  const sockets = new Set<Socket | null>();
  let dead = new Set<Socket | null>();
  let silent = false;
  let swallowed = 0;
  const watch: Handler = (_, { response: { socket } }) => {
    sockets.add(socket);
    if (!dead.has(socket)) return undefined;
    if (silent) swallowed++;
    else socket?.resetAndDestroy();
    return 'handled';
  };
  const kill = (how: 'reset' | 'silence') => {
    dead = new Set(sockets);
    silent = how === 'silence';
  };
  const clock = await startClock();
  // A program gets no early page, so its call lasts as long as the request.
  const variables = { ...clock.variables, CARDDAV_STRUCTURED_OUTPUT: 'true' };

  /** Lets the limit pass for each request that a dead connection swallows, until the call has ended. */
  async function outwait<T>(call: Promise<T>) {
    const ended = call.then(
      () => true,
      () => true,
    );
    while (!(await Promise.race([ended, sleep(20, false)]))) {
      if (swallowed === 0) continue;
      await untilIdle(() => swallowed);
      swallowed = 0;
      await clock.skip(32);
    }
    return call;
  }
  return { ...(await open(context, { books, handlers: [watch], variables })), sockets, kill, clock, outwait };
}

test('connections outlast reports, refusals and a pause', async (context) => {
  const { server, session, names, sockets, clock } = await watched(context);
  await session.call('get_server_info');
  await names();
  const heal = server.intercept(on('sync', () => reply(403, {}, Buffer.alloc(30_000))));
  await session.fail('list_changes');
  heal();
  const opened = sockets.size;
  await clock.skip(40);
  expect(await names()).toEqual(PEOPLE);
  expect([...sockets].map((socket) => socket?.destroyed)).toEqual(Array(opened).fill(false));
});

test.for(['reset', 'silence'] as const)(
  'reads that meet dead connections (%s) are tried on new ones',
  async (how, context) => {
    const books = ['a', 'b', 'c', 'd', 'e', 'f'].map((segment) => bookWith([`Only ${segment}`], segment));
    const { names, kill, clock, outwait } = await watched(context, books);
    const before = await names();
    kill(how);
    await clock.skip(2);
    expect(await outwait(names())).toEqual(before);
  },
);

test.for(['reset', 'silence'] as const)(
  'a write after connections have died (%s) during the question is made once',
  async (how, context) => {
    const { server, session, book, kill, clock, outwait } = await watched(context);
    const id = await session.idOf('Ada');
    session.answerWith(async () => {
      kill(how);
      await clock.skip(2);
      return YES;
    });
    await outwait(session.call('update_contact', { id, title: 'Countess' }));
    expect(server.requests.filter(({ method }) => method === 'PUT')).toHaveLength(1);
    expect(String(book.get('0.vcf')?.bytes)).toContain('TITLE:Countess');
  },
);

test('a slow reply after a pause is waited for, and not asked for again', async (context) => {
  const { server, session, clock, sentBy } = await watched(context);
  const listBooks = () => session.call('list_address_books');
  const usual = await sentBy(listBooks);
  await clock.skip(2);
  server.intercept(times(1, (_, { answer }) => clock.skip(20).then(() => answer())));
  expect(await sentBy(listBooks)).toHaveLength(usual.length);
});

test('after a sleep, no read waits for a connection from before it', async (context) => {
  const { names, kill, clock, sentBy } = await watched(context);
  await names();
  kill('silence');
  await clock.sleep(3600);
  expect(await sentBy(names)).toHaveLength(1);
});

test('requests that follow each other share one connection', async (context) => {
  const { session, sockets } = await watched(context);
  await session.call('list_address_books');
  await session.call('list_address_books');
  expect(sockets.size).toBe(1);
});

test('a server that drops every connection unannounced loses no write', async (context) => {
  const used = new Set<Socket | null>();
  const oneRequestEach: Handler = (_, { response: { socket } }) => {
    if (!used.has(socket)) return void used.add(socket);
    socket?.resetAndDestroy();
    return 'handled';
  };
  const { server, session, names } = await open(context, { handlers: [oneRequestEach] });
  await session.call('create_contact', { formatted_name: 'Zoe Quinn' });
  expect(await names()).toEqual([...PEOPLE, 'Zoe Quinn']);
  expect(server.requests.filter(({ method }) => method === 'PUT')).toHaveLength(1);
});
