// The limits of 30 seconds, with the program's clock moved forward.
import { expect, test, type TestContext, vi } from 'vitest';
import { reply } from '../../src/demo/server/replies.ts';
import { untilIdle } from '../servers/idle.ts';
import type { Handler } from '../servers/memory.ts';
import { eventually, startClock } from '../support/clock.ts';
import { bookWith, latch, on, open, OPENING, PEOPLE, stream } from './rig.ts';

async function openWithClock(context: TestContext, setup: Parameters<typeof open>[1] = {}) {
  const clock = await startClock();
  // A program gets no early page, so its call lasts as long as the request.
  const variables = { ...clock.variables, CARDDAV_STRUCTURED_OUTPUT: 'true' };
  const account = await open(context, { ...setup, variables });
  /** Lets time pass, once the program has read what was sent to it. */
  const pass = (seconds: number) =>
    untilIdle(() => account.server.requests.length).then(() => clock.skip(seconds));
  return { ...account, pass };
}

const silence: Handler = () => 'handled';
const silenceInMidBody: Handler = (_, { response }) => {
  response.writeHead(207).write(OPENING);
  return 'handled';
};

test.for([
  ['before the reply', silence],
  ['in mid-body', silenceInMidBody],
] as const)('a stall of 30 seconds %s is an error, and the next call works', async ([, stall], context) => {
  const { server, session, names, heal, pass } = await openWithClock(context, { handlers: [stall] });
  const failure = session.fail('list_contacts');
  await eventually(() => server.requests.length).toBe(1);
  await pass(32);
  expect(await failure).toMatch(/sent nothing for 30 seconds/);
  expect(server.requests).toHaveLength(1);
  heal();
  expect(await names()).toEqual(PEOPLE);
});

test.for([
  ['after a pause of 26 seconds', 1, 26],
  ['over 60 seconds of steady progress', 3, 20],
] as const)('a slow reply is read whole %s', async ([, pieces, pauseSeconds], context) => {
  const { server, session, pass } = await openWithClock(context);
  async function* drip(body: Buffer) {
    const size = Math.ceil(body.length / pieces);
    for (let piece = 0; piece < pieces; piece++) {
      await pass(pauseSeconds);
      yield body.subarray(piece * size, (piece + 1) * size);
    }
  }
  server.intercept(on('query', (_, { answer, response }) => stream(response, drip(answer().body))));
  const onprogress = vi.fn();
  expect(await session.call('list_contacts', {}, { onprogress })).toMatchObject({ total: 3 });
  expect(onprogress).toHaveBeenCalled();
});

test('a rejected password costs one request, then none for 30 seconds, however many calls come', async (context) => {
  const { server, session, names, heal, pass } = await openWithClock(context, {
    handlers: [() => reply(401)],
  });
  const crowd = () => Promise.all(Array.from({ length: 20 }, () => session.fail('list_contacts')));
  for (const text of await crowd()) expect(text).toMatch(/rejected the user name or password.*app password/);
  heal();
  await pass(20);
  await crowd();
  expect(server.requests).toHaveLength(1);
  await pass(11);
  expect(await names()).toEqual(PEOPLE);
});

test('a password revoked under load is not sent again by waiting calls, and after the pause once', async (context) => {
  const books = ['a', 'b', 'c', 'd'].map((segment) => bookWith([`Only ${segment}`], segment));
  const { server, session, sentBy, pass } = await openWithClock(context, { books });
  const id = await session.idOf('Only');
  const { release, released } = latch();
  server.intercept(() => released.then(() => reply(401)));
  const crowd = () =>
    Promise.all([
      session.fail('list_contacts'),
      ...Array.from({ length: 50 }, () => session.fail('get_contact', { id })),
    ]);
  // Only the requests already on their way, one a connection, can carry it.
  const sent = await sentBy(() => Promise.all([crowd(), pass(0).then(release)]));
  expect(sent.length).toBeLessThanOrEqual(18);
  await pass(31);
  expect(await sentBy(crowd)).toHaveLength(1);
});
