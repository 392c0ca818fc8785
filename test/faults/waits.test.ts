// These wait out the real 30 seconds, all at the same time.
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test, vi } from 'vitest';
import { reply } from '../../src/demo/server/replies.ts';
import type { Handler } from '../servers/memory.ts';
import { bookWith, kindOf, LISTINGS, on, open, OPENING, PEOPLE, stream } from './rig.ts';

vi.setConfig({ maxConcurrency: 10, testTimeout: 120_000 });

/** A program gets no early page, so its call lasts as long as the request. */
const PATIENT = { CARDDAV_STRUCTURED_OUTPUT: 'true' };

const silence: Handler = () => 'handled';
const silenceInMidBody: Handler = (_, { response }) => {
  response.writeHead(207).write(OPENING);
  return 'handled';
};

test.concurrent.for([
  ['before the reply', silence],
  ['in mid-body', silenceInMidBody],
] as const)('a stall of 30 seconds %s is an error, and the next call works', async ([, stall], context) => {
  const { server, session, names, heal } = await open(context, {
    handlers: [on(LISTINGS, stall)],
    variables: PATIENT,
  });
  expect(await session.fail('list_contacts')).toMatch(/sent nothing for 30 seconds/);
  expect(
    server.requests
      .map(kindOf)
      .filter((kind) => LISTINGS.includes(kind))
      .toSorted(),
  ).toEqual(['etags', 'query']);
  heal();
  expect(await names()).toEqual(PEOPLE);
});

test.concurrent.for([
  ['after a pause of 26 seconds', 1, 26_000],
  ['over 33 seconds of steady progress', 11, 3000],
] as const)('a slow reply is read whole %s', async ([, pieces, pauseMs], context) => {
  async function* drip(body: Buffer) {
    const size = Math.ceil(body.length / pieces);
    for (let piece = 0; piece < pieces; piece++)
      yield sleep(pauseMs, body.subarray(piece * size, (piece + 1) * size));
  }
  const slow = on('etags', (_, { answer, response }) => stream(response, drip(answer().body)));
  const { session } = await open(context, { handlers: [slow], variables: PATIENT });
  const onprogress = vi.fn();
  expect(await session.call('list_contacts', {}, { onprogress })).toMatchObject({ total: 3 });
  expect(onprogress).toHaveBeenCalled();
});

test.concurrent('a rejected password costs one request, then none for 30 seconds, however many calls come', async (context) => {
  const { server, session, names, heal } = await open(context, { handlers: [() => reply(401)] });
  const crowd = () => Promise.all(Array.from({ length: 20 }, () => session.fail('list_contacts')));
  for (const text of await crowd()) expect(text).toMatch(/rejected the user name or password.*app password/);
  heal();
  await sleep(20_000);
  await crowd();
  expect(server.requests).toHaveLength(1);
  await sleep(10_500);
  expect(await names()).toEqual(PEOPLE);
});

test.concurrent('a password revoked under load is not sent again by waiting calls, and after the pause once', async (context) => {
  const books = ['a', 'b', 'c', 'd'].map((segment) => bookWith([`Only ${segment}`], segment));
  const { server, session, sentBy } = await open(context, { books });
  const id = await session.idOf('Only');
  server.intercept(() => sleep(500, reply(401)));
  const crowd = () =>
    Promise.all([
      session.fail('list_contacts'),
      ...Array.from({ length: 50 }, () => session.fail('get_contact', { id })),
    ]);
  // Only the requests already on their way, one a connection, can carry it.
  expect((await sentBy(crowd)).length).toBeLessThanOrEqual(18);
  await sleep(31_000);
  expect(await sentBy(crowd)).toHaveLength(1);
});
