// First searches where people are: some way from the server, with photos, or on sabre/dav 4.
import assert from 'node:assert/strict';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { startLink } from '../test/servers/link.ts';
import { startMemoryServer } from '../test/servers/memory.ts';
import { startRecorder } from '../test/servers/recorder.ts';
import { connect, type Session } from '../test/support/client.ts';
import { loginOf, type Variables } from '../test/support/program.ts';
import { bareMs, check, download, listingAndMultigets, type Login } from './bare.ts';
import { memoryBook, PHONE_PHOTOS } from './cards.ts';
import { cards, medians, print, printAmount, printRatio, shownMs, timeMs } from './measure.ts';
import { type Filled, searchMs } from './searching.ts';

const DISTANT = { roundTripMs: 60 };
const BROAD = { ...DISTANT, bitsPerSecond: 100e6 };
const NARROW = { ...DISTANT, bitsPerSecond: 10e6 };
/** What finding out which way is fast may cost. */
const TRYING_MS = 2000;

/** A new process, which starts at the server's root. */
async function inProcess<T>(
  login: Login,
  work: (session: Session) => Promise<T>,
  variables?: Variables,
): Promise<T> {
  const session = await connect({ ...loginOf({ ...login, url: login.origin }), ...variables });
  return work(session).finally(() => session.close());
}

function firstSearchMs(login: Login, size: number, variables?: Variables): Promise<number> {
  return inProcess(login, (session) => searchMs(session, { size }), variables);
}

export async function benchBaikal(size: number): Promise<void> {
  const book = memoryBook(size);
  const server = await startMemoryServer([book], { imitate: 'baikal' });
  const [ours = 0, bare = 0] = await medians(
    3,
    () => firstSearchMs(server, size),
    () => bareMs(server, ...listingAndMultigets(server.bookPath(book), book.names())),
  );
  await server.stop();
  print({
    measure: `First search, imitation of Baikal, ${cards(size)}`,
    ours: shownMs(ours),
    against: `listing + multigets ${shownMs(bare)}`,
    value: ours / 1000,
    atMost: Number(((2 * bare + TRYING_MS) / 1000).toFixed(2)),
    unit: ' s',
  });
}

/** Here a query is the fast way, so the comparison is the one made on the real servers. */
export async function benchNextcloud(size: number): Promise<void> {
  const book = memoryBook(size);
  const server = await startMemoryServer([book], { imitate: 'nextcloud' });
  const path = server.bookPath(book);
  const [ours = 0, bare = 0] = await medians(
    3,
    () => firstSearchMs(server, size),
    () => bareMs(server, download(path), check(path)),
  );
  await server.stop();
  printRatio(`First search, imitation of Nextcloud, ${cards(size)}`, ours, ['download + check', bare], 2);
}

export async function benchDistance({ server, size }: Filled): Promise<void> {
  const recorder = await startRecorder(server.origin);
  await firstSearchMs({ ...server, origin: recorder.origin }, size);
  await recorder.stop();

  for (const [name, options] of [
    ['60 ms away', DISTANT],
    ['60 ms away at 100 Mbit/s', BROAD],
  ] as const) {
    const link = await startLink(server.origin, options);
    const login = { ...server, origin: link.origin };
    const [ours = 0, bare = 0] = await medians(
      21,
      () => firstSearchMs(login, size),
      () => bareMs(login, ...recorder.requests),
    );
    const { trips } = await link.count(() => firstSearchMs(login, size));
    await link.stop();
    const measure = `First search, Radicale ${name}, ${cards(size)}`;
    printRatio(measure, ours, ['the same requests, bare', bare], 1.3);
    printAmount(measure, trips, 5, ' trips');
  }
}

/** The first answer, the whole one, and then a new process that has the state folder. */
export async function benchPhotos(server: Login, name: string, size: number): Promise<void> {
  const link = await startLink(server.origin, NARROW);
  const login = { ...server, origin: link.origin };
  const variables = { CARDDAV_STATE_DIR: mkdtempSync(join(tmpdir(), 'carddav-mcp-bench-')) };
  const label = `${name} at 10 Mbit/s, ${cards(size)} with phone photos`;

  const search = async (session: Session): Promise<void> => {
    const start = performance.now();
    let page = await session.call('search_contacts', { query: 'muller' });
    const firstMs = performance.now() - start;
    const early = page.contacts?.length ?? 0;
    const restMs = await timeMs(async () => {
      while (page.loading) page = await session.call('search_contacts', { query: 'muller' });
    });
    assert.equal(page.total, size / 1000);
    print({
      measure: `First answer, ${label}`,
      ours: `${shownMs(firstMs)}, with ${early} of ${page.total} hits`,
      against: `whole book ${shownMs(firstMs + restMs)}, ${(link.traffic().bytes / 1e6).toFixed(1)} MB`,
      value: firstMs / 1000,
      atMost: 20,
      unit: ' s',
    });
  };
  await inProcess(login, search, variables);

  const ms = await firstSearchMs(login, size, variables);
  const { trips, bytes } = await link.count(() => firstSearchMs(login, size, variables));
  print({
    measure: `With the state folder, ${label}`,
    ours: shownMs(ms),
    value: trips,
    atMost: 2,
    unit: ' trips',
  });
  printAmount(`With the state folder, ${label}`, bytes / 1000, 50, ' KB');
  rmSync(variables.CARDDAV_STATE_DIR, { recursive: true });
  await link.stop();
}

export async function benchPhotosOnNextcloud(size: number): Promise<void> {
  const server = await startMemoryServer([memoryBook(size, PHONE_PHOTOS)], { imitate: 'nextcloud' });
  await benchPhotos(server, 'imitation of Nextcloud', size);
  await server.stop();
}
