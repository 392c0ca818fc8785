import type { Socket } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test, type TestContext } from 'vitest';
import { reply } from '../../src/demo/server/replies.ts';
import type { Handler } from '../servers/memory.ts';
import { bookWith, on, open, PEOPLE } from './rig.ts';

/** An account whose server notes its connections, and can treat those that it has so far as dead. */
async function watched(context: TestContext, books = [bookWith()]) {
  const sockets = new Set<Socket | null>();
  let dead = new Set<Socket | null>();
  let silent = false;
  const watch: Handler = (_, { response: { socket } }) => {
    sockets.add(socket);
    if (!dead.has(socket)) return undefined;
    if (!silent) socket?.resetAndDestroy();
    return 'handled';
  };
  const kill = (how: 'reset' | 'silence') => {
    dead = new Set(sockets);
    silent = how === 'silence';
  };
  return { ...(await open(context, { books, handlers: [watch] })), sockets, kill };
}

test.concurrent('connections outlast reports, refusals and a pause', async (context) => {
  const { server, session, names, sockets } = await watched(context);
  await session.call('get_server_info');
  await names();
  const heal = server.intercept(on('sync', () => reply(403, {}, Buffer.alloc(30_000))));
  await session.fail('list_changes');
  heal();
  const opened = sockets.size;
  await sleep(6000);
  expect(await names()).toEqual(PEOPLE);
  expect([...sockets].map((socket) => socket?.destroyed)).toEqual(Array(opened).fill(false));
});

test.concurrent.for(['reset', 'silence'] as const)(
  'reads that meet dead connections (%s) are tried on new ones',
  async (how, context) => {
    const books = ['a', 'b', 'c', 'd', 'e', 'f'].map((segment) => bookWith([`Only ${segment}`], segment));
    const { names, kill } = await watched(context, books);
    const before = await names();
    kill(how);
    await sleep(1100);
    expect(await names()).toEqual(before);
  },
);

test.concurrent.for(['reset', 'silence'] as const)(
  'a write after connections have died (%s) during the question is made once',
  async (how, context) => {
    const { server, session, book, kill } = await watched(context);
    const id = await session.idOf('Ada');
    session.answerWith(async () => {
      kill(how);
      return sleep(1100, { action: 'accept', content: { confirm: true } } as const);
    });
    await session.call('update_contact', { id, title: 'Countess' });
    expect(server.requests.filter(({ method }) => method === 'PUT')).toHaveLength(1);
    expect(String(book.get('0.vcf')?.bytes)).toContain('TITLE:Countess');
  },
);

test.concurrent('a server that drops every connection unannounced loses no write', async (context) => {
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
