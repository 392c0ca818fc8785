/** @module-tag slow */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { buffer } from 'node:stream/consumers';
import { expect, it, onTestFinished } from 'vitest';
import { reply } from '../../../src/demo/server/replies.ts';
import { MemoryBook } from '../../../src/demo/server/store.ts';
import { edited, kindOf, on, times } from '../../faults/rig.ts';
import { untilIdle } from '../../servers/idle.ts';
import { startLink } from '../../servers/link.ts';
import type { Handler } from '../../servers/memory.ts';
import { openServer, vcard } from '../../support/account.ts';
import { eventually, startClock } from '../../support/clock.ts';
import { loginOf, PROGRAM, runProgram } from '../../support/program.ts';

const toVersion4 = (card: string) => card.replace('VERSION:3.0', 'VERSION:4.0');

/** Most convert to the other version without a change in size. */
function mixedCards(count: number) {
  return Array.from({ length: count }, (_, at) => {
    const card = vcard(`Guest N${at}`, ...(at % 5 === 0 ? ['TEL;PREF=2:555', 'BDAY:--0415'] : []));
    return at % 3 === 0 ? toVersion4(card) : card;
  });
}

async function serve(cards: readonly (string | Buffer)[], handlers: Handler[] = [], imitate?: 'nextcloud') {
  const book = new MemoryBook('home');
  for (const [at, card] of cards.entries()) book.put(`${at}.vcf`, card);
  const server = await openServer([book], { imitate });
  for (const handler of handlers) server.intercept(handler);
  return server;
}

const noTextInPropfind: Handler = ({ method, body }) =>
  method === 'PROPFIND' && body.includes('card:address-data') ? reply(403) : undefined;
const onlyVersion3 = on(
  'discovery',
  edited((xml) => xml.replace(/<card:address-data-type [^>]*"4.0"\/>/g, '')),
);
const foldsLineEnds = on(
  'multiget',
  edited((xml) => xml.replaceAll('&#13;', '')),
);

it.each<[string, Handler[], 'nextcloud'?]>([
  ['converts nothing', [onlyVersion3]],
  ['converts, and also gives the stored text in a PROPFIND', [], 'nextcloud'],
  ['converts, and filters on the stored text', [noTextInPropfind], 'nextcloud'],
  ['folds line ends in XML', [onlyVersion3, foldsLineEnds]],
  ['has no multiget', [onlyVersion3, on('multiget', () => reply(501))]],
])('gives 1,000 cards as stored in under 100 trips, from a server that %s', async (_, handlers, imitate) => {
  const cards = mixedCards(1000);
  const server = await serve(cards, handlers, imitate);
  const link = await startLink(server.url);
  onTestFinished(() => link.stop());
  const { result, trips } = await link.count(() =>
    runProgram(['export'], loginOf({ ...server, url: link.url })),
  );
  expect(result).toMatchObject({ status: 0, stderr: '' });
  expect(result.stdout).toBe(cards.join(''));
  expect(trips).toBeLessThan(100);
});

it('tells the stored version by its size where no filter works', async () => {
  const cards = [
    toVersion4(vcard('Ada L', 'BDAY:--0415')),
    vcard('Bob M', 'TEL;TYPE=PREF:555'),
    vcard('Cy N'),
  ];
  const server = await serve(cards, [noTextInPropfind, on('filter', () => reply(501))], 'nextcloud');
  expect((await runProgram(['export'], loginOf(server))).stdout).toBe(cards.join(''));
});

it('takes no card from XML that has replaced bytes by as many others', async () => {
  const card = Buffer.from(vcard('Ada L', 'NOTE:\xf0\x9f\x98'), 'latin1');
  const mended = edited((xml) => xml.replace('\xf0\x9f\x98', '\xef\xbf\xbd'));
  const server = await serve(
    [card],
    [(request, context) => (request.method === 'GET' ? undefined : mended(request, context))],
  );
  expect((await runProgram(['export'], loginOf(server))).bytes).toEqual(card);
});

it.each([
  ['a multiget', [onlyVersion3, noTextInPropfind], undefined],
  ['a PROPFIND', [], 'nextcloud'],
] as const)('has a card that GET refuses and %s gives', async (_, handlers, imitate) => {
  const cards = [vcard('Ada L'), 'BEGIN:VCARD\r\nFN:Cut short\r\n'];
  const server = await serve(cards, [...handlers, on('GET', () => reply(400))], imitate);
  expect(await runProgram(['export'], loginOf(server))).toMatchObject({ status: 0, stdout: cards.join('') });
});

it.each([
  ['Retry-After', { 'retry-after': '11' }, 1],
  ['a bare 429', {}, 5],
])('waits out %s that a tool call would give up on', async (_, headers, refusals) => {
  const cards = mixedCards(3);
  const clock = await startClock();
  const server = await serve(cards, [
    onlyVersion3,
    on(
      'multiget',
      times(refusals, () => reply(429, headers)),
    ),
  ]);
  const exported = runProgram(['export'], { ...loginOf(server), ...clock.variables });
  const asked = () => server.requests.filter((request) => kindOf(request) === 'multiget').length;
  await eventually(asked).toBe(1);
  await eventually(() => clock.skip(2).then(asked)).toBeGreaterThan(refusals);
  expect(await exported).toMatchObject({ status: 0, stdout: cards.join('') });
});

it("waits past the usual 30 seconds for Radicale's first token, and then needs no sizes", async () => {
  const card = vcard('Ada L');
  const clock = await startClock();
  const likeRadicale = edited((xml) =>
    xml
      .replace(/<d:sync-token>[^<]*/, '<d:sync-token>http://radicale.org/ns/sync/1')
      .replace(/<d:getcontentlength>\d+<\/d:getcontentlength>/g, ''),
  );
  const slow = on('token', () => clock.skip(32).then(() => undefined));
  const server = await serve(Array(50).fill(card), [onlyVersion3, slow, likeRadicale]);
  const exported = await runProgram(['export'], { ...loginOf(server), ...clock.variables });
  expect(exported).toMatchObject({ status: 0, stdout: card.repeat(50) });
  expect(server.requests.map(kindOf).filter((kind) => kind !== 'discovery')).toEqual([
    'token',
    'query',
    'multiget',
  ]);
});

it('asks for no further cards while its output is not read', async () => {
  const card = vcard('Ada L', `NOTE:${'x'.repeat(2_000_000)}`);
  const server = await serve(Array(40).fill(card), [onlyVersion3]);
  const child = spawn(process.execPath, [PROGRAM, 'export'], { env: loginOf(server) });
  const fetched = () => server.requests.filter(({ method }) => method === 'GET').length;
  await once(child.stdout, 'readable');
  await untilIdle(fetched);
  expect(fetched()).toBeLessThan(12);
  expect((await buffer(child.stdout)).length).toBe(40 * card.length);
});
