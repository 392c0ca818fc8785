// Searches on a real server, held against what the server takes with no program behind the request.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { request } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import type { RunningServer } from '../test/servers/launch.ts';
import type { RealBook } from '../test/servers/real-book.ts';
import { loginOf } from '../test/support/program.ts';
import { askBroadly, inNewProcess, search, withRealBook } from './books.ts';
import { counted, cpuMs, duration, median, peakMegabytes, print, printRatio, timeMs } from './measure.ts';

const ROUNDS = 3;
const IDLE_MS = 5000;
const DOWNLOAD = {
  method: 'REPORT',
  depth: '1',
  body: `<addressbook-query xmlns="urn:ietf:params:xml:ns:carddav" xmlns:D="DAV:">
    <D:prop><D:getetag/><address-data/></D:prop><filter/></addressbook-query>`,
};
/** How a client learns that nothing has changed. Our sabre/dav has no sync token. */
const CHECKS = { radicale: '<sync-token/>', sabre: '<getctag xmlns="http://calendarserver.org/ns/"/>' };

/** The reply is thrown away as it arrives. */
function bareMs(
  server: RunningServer,
  book: RealBook,
  { method, depth, body }: typeof DOWNLOAD,
): Promise<number> {
  const headers = { depth, 'content-type': 'application/xml', 'content-length': body.length };
  const options = { method, headers, agent: false, auth: `${server.username}:${server.password}` };
  return timeMs(async () => {
    const [response] = await once(request(book.url, options).end(body), 'response');
    assert.equal(response.statusCode, 207);
    await once(response.resume(), 'end');
  });
}

export function benchSearch(name: 'radicale' | 'sabre', size: number): Promise<void> {
  return withRealBook(name, size, async (server, book) => {
    const body = `<propfind xmlns="DAV:"><prop>${CHECKS[name]}</prop></propfind>`;
    const checking = { method: 'PROPFIND', depth: '0', body };
    // A book's first token ever makes Radicale write a history for each card, as PUT would have done.
    await bareMs(server, book, checking);
    const rounds: Record<'download' | 'check' | 'first' | 'repeated', number>[] = [];
    let [idleCpuMs, peak] = [0, 0];
    // Ours and the bare requests take turns, so that a busy moment does not fall on one side alone.
    for (let round = 1; round <= ROUNDS; round++) {
      const download = await bareMs(server, book, DOWNLOAD);
      const check = await bareMs(server, book, checking);
      await inNewProcess(loginOf(server), async (session) => {
        const first = await timeMs(() => search(session, size));
        if (round === ROUNDS) {
          const before = cpuMs(session.pid());
          await sleep(IDLE_MS);
          idleCpuMs = cpuMs(session.pid()) - before;
        }
        const repeated = await timeMs(() => search(session, size));
        if (round === ROUNDS) await askBroadly(session);
        peak = Math.max(peak, peakMegabytes(session.pid()));
        rounds.push({ download, check, first, repeated });
      });
    }

    const typical = (key: keyof (typeof rounds)[number]): number => median(rounds.map((round) => round[key]));
    const [first, repeated] = [typical('first'), typical('repeated')];
    const where = `${name === 'sabre' ? 'sabre/dav' : 'Radicale'}, ${counted(size, 'cards')}`;
    printRatio(`First search / bare download, ${where}`, first, typical('download'), 2.5);
    // The marker has to be read before the cards, so this is the least that a server lets a first search take.
    printRatio(
      `First search / bare check and download, ${where}`,
      first,
      typical('check') + typical('download'),
    );
    print(`Repeated search / first, ${where}`, {
      value: (100 * repeated) / first,
      unit: '%',
      atMost: 5,
      from: `${duration(repeated)} / ${duration(first)}; the bare check for changes takes ${duration(typical('check'))}`,
    });
    print(`Peak memory, ${where}`, { value: peak, unit: ' MB', atMost: 300 });
    // Not 0, because V8 may still be collecting garbage when the answer has gone out.
    print(`CPU while idle after the first search, ${where}`, {
      value: (100 * idleCpuMs) / IDLE_MS,
      unit: '%',
      atMost: 1,
      from: `${duration(idleCpuMs)} in ${duration(IDLE_MS)}`,
    });
  });
}
