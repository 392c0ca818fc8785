// A first load on Radicale, with faults and delays that the real server does not make to order.
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test, type TestContext } from 'vitest';
import { reply } from '../../src/demo/server/replies.ts';
import {
  bookWith,
  cappedAt,
  CLOSING,
  crowd,
  edited,
  kindOf,
  latch,
  namesIn,
  on,
  open,
  OPENING,
  PEOPLE,
  stream,
  times,
  withCtag,
} from '../faults/rig.ts';
import { untilIdle } from '../servers/idle.ts';
import type { Handler } from '../servers/memory.ts';
import { vcard } from '../support/account.ts';
import { eventually, startClock } from '../support/clock.ts';

const TOKEN_PREFIX = 'http://radicale.org/ns/sync/';

/** Gives the token and the ctag the forms by which Radicale is known. */
const asRadicale: Handler = (request, { answer }) => {
  const truth = answer({ ...request, body: Buffer.from(String(request.body).replace(TOKEN_PREFIX, '')) });
  const xml = String(truth.body).replace('<d:sync-token>', `$&${TOKEN_PREFIX}`);
  return { ...truth, body: Buffer.from(withCtag(`"${'ab'.repeat(32)}"`)(xml)) };
};

async function openRadicale(context: TestContext, book = bookWith()) {
  const isSlow = { token: false };
  const clock = await startClock();
  const rig = await open(context, { books: [book], variables: clock.variables });
  rig.server.intercept(
    on(['token', 'ctag', 'sync'], (request, tools) =>
      isSlow.token && kindOf(request) === 'token' ? 'handled' : asRadicale(request, tools),
    ),
  );
  await rig.session.call('list_address_books');
  const before = rig.server.requests.length;
  const sent = () => rig.server.requests.slice(before).map(kindOf);
  /** Lets time pass, once the program has made so many requests and read what was sent to it. */
  async function pass(seconds: number, requests: number) {
    await eventually(() => sent().length).toBe(requests);
    await untilIdle(() => sent().length);
    await clock.skip(seconds);
  }
  return { ...rig, sent, pass, isSlow };
}

test('a first load is the token and one query, and what changes in between shows later', async (context) => {
  const { server, book, names, sent } = await openRadicale(context);
  server.intercept(on('query', () => void book.put('new.vcf', vcard('Zoe Quinn'))));
  expect(await names()).toEqual([...PEOPLE, 'Zoe Quinn']);
  book.delete('new.vcf');
  expect(await names()).toEqual(PEOPLE);
  expect(sent()).toEqual(['token', 'query', 'sync']);
});

test('an empty book takes one request more', async (context) => {
  const { names, sent } = await openRadicale(context, bookWith([]));
  expect(await names()).toEqual([]);
  expect(sent()).toEqual(['token', 'query', 'etags']);
});

test.for<[string, Handler]>([
  ['capped', edited(cappedAt(4))],
  ['cut short', edited((xml) => xml.slice(0, xml.length / 2))],
  ['empty', edited(() => OPENING + CLOSING)],
  ['refused', () => reply(500)],
])('a first query that is %s does not pass for the book', async ([, fault], context) => {
  const { server, names, sent } = await openRadicale(context, bookWith(crowd(10)));
  server.intercept(on('query', fault));
  expect(await names()).toEqual(crowd(10));
  expect(sent()).toContain('etags');
});

test('a call that joins a first load gets an early page, and no card from before it', async (context) => {
  const { server, session, book, names, pass } = await openRadicale(context, bookWith(crowd(5)));
  const { release, released } = latch();
  context.onTestFinished(release);
  const holdLastTwo: Handler = (_, { answer, response }) => {
    const parts = String(answer().body).split(/(?=<d:response>)/);
    async function* held() {
      yield parts.slice(0, -2).join('');
      // A reply that falls silent is given up.
      while (await Promise.race([released, sleep(50, true)])) yield ' ';
      yield parts.slice(-2).join('');
    }
    return stream(response, held());
  };
  server.intercept(on('query', times(1, holdLastTwo)));
  const first = session.call('list_contacts');
  await pass(20, 2);
  expect(namesIn(await first)).toEqual(crowd(3));

  for (const name of ['0.vcf', '3.vcf']) book.delete(name);
  book.put('4.vcf', vcard('Zoe Quinn'));
  const second = session.call('list_contacts');
  await pass(20, 4);
  expect(await second).toMatchObject({ loading: true });
  expect(namesIn(await second)).toEqual(crowd(3).slice(1));
  release();
  expect(await names()).toEqual([...crowd(3).slice(1), 'Zoe Quinn']);
});

test('an imported book, whose first token takes minutes, is read without it meanwhile', async (context) => {
  const { book, names, sent, sentBy, pass, isSlow } = await openRadicale(context);
  isSlow.token = true;
  const first = names();
  await pass(5, 1);
  expect(await first).toEqual(PEOPLE);
  book.delete('0.vcf');
  expect(await names()).toEqual(PEOPLE.slice(1));
  expect(sent()).toEqual(['token', 'ctag', 'query', 'query']);

  isSlow.token = false;
  await pass(60, 4);
  await names();
  expect((await sentBy(names)).map(kindOf)).toEqual(['sync']);
});
