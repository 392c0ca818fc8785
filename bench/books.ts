// The benchmark's address book, on a real server or in memory, and a client for it.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { createHash, randomBytes } from 'node:crypto';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { MemoryBook } from '../src/demo/server/store.ts';
import { type RunningServer, startServer } from '../test/servers/launch.ts';
import { startMemoryServer } from '../test/servers/memory.ts';
import type { RealBook } from '../test/servers/real-book.ts';
import { serverNamed } from '../test/servers/table.ts';
import { connect, type Session } from '../test/support/client.ts';
import { loginOf, type Variables } from '../test/support/program.ts';

const GIVEN =
  'Ada Björn Chen Dalia Émile Farah Gustav Hana Iker Jürgen Kofi Lucía Mateo Nour Oskar Priya'.split(' ');
const SYLLABLES =
  'ash berg cott dal ell ford gar holm ing jör kin lund mont nor ov pell quist ros sen thal'.split(' ');

/** Options for a call that may take longer than the client's usual minute. */
export const PATIENT = { timeout: 600_000 };

/** As long and as unordered as the UUIDs that apps use. */
function uidOf(index: number): string {
  return createHash('md5').update(String(index)).digest('hex');
}

/** One card in a thousand is a Müller's. */
export function sampleCard(index: number, ...lines: string[]): string {
  const pick = (words: string[], divisor: number): string =>
    words[Math.floor(index / divisor) % words.length] ?? '';
  const given = pick(GIVEN, 1);
  const made = pick(SYLLABLES, 3) + pick(SYLLABLES, 61) + pick(SYLLABLES, 1223);
  const family = index % 1000 === 0 ? 'Müller' : made.replace(/^./, (letter) => letter.toUpperCase());
  return [
    'BEGIN:VCARD',
    'VERSION:3.0',
    `UID:${uidOf(index)}`,
    `FN:${given} ${family}`,
    `N:${family};${given};;;`,
    `ORG:Firm ${index % 400};Unit ${index % 7}`,
    'TITLE:Engineer',
    `EMAIL;TYPE=WORK:person${index}@firm${index % 400}.example`,
    `item1.EMAIL:home${index}@example.org`,
    'item1.X-ABLabel:Private',
    `TEL;TYPE=CELL:+49 151 ${String(10_000_000 + index * 37)}`,
    `TEL;TYPE=WORK:+44 20 7946 ${String(index % 400).padStart(4, '0')}`,
    `ADR;TYPE=HOME:;;${index % 200} Quay Street;Port Ellery;;${10_000 + (index % 9000)};`,
    `BDAY:19${50 + (index % 50)}-0${1 + (index % 9)}-${10 + (index % 18)}`,
    `NOTE:Met at the spring fair in ${2000 + (index % 25)}. Prefers a call after six.`,
    `CATEGORIES:Circle ${index % 12}`,
    ...lines,
    'REV:20260101T000000Z',
    'END:VCARD',
    '',
  ].join('\r\n');
}

/** Searches a book of `size` sample cards, and goes on past early pages until the answer is whole. */
export async function search(session: Session, size: number): Promise<void> {
  let page;
  do page = await session.call('search_contacts', { query: 'muller' }, PATIENT);
  while (page.loading);
  assert.equal(page.total, Math.ceil(size / 1000));
}

/** The calls that read every card in the index. */
export async function askBroadly(session: Session): Promise<void> {
  for (const query of ['engineer', 'quay street', 'spring fair'])
    await session.call('search_contacts', { query }, PATIENT);
  for (const filter of [{ place: 'Ellery' }, { birthday_within_days: 7 }, { duplicates: true }])
    await session.call('list_contacts', filter, PATIENT);
}

export async function inNewProcess<T>(
  variables: Variables,
  work: (session: Session) => Promise<T>,
): Promise<T> {
  const session = await connect(variables);
  return work(session).finally(() => session.close());
}

/** A new process, on an in-memory server that has these cards. */
export async function withCards<T>(
  cards: readonly string[],
  work: (session: Session) => Promise<T>,
): Promise<T> {
  const book = new MemoryBook('people');
  for (const [index, card] of cards.entries()) book.put(`${uidOf(index)}.vcf`, card);
  const server = await startMemoryServer([book]);
  return inNewProcess(loginOf(server), work).finally(() => server.stop());
}

const INSERT_INTO_SABRE = `
  $db = new PDO('sqlite:' . $argv[1]);
  $db->beginTransaction();
  $insert = $db->prepare('INSERT INTO cards (addressbookid, carddata, uri, lastmodified) VALUES (1, ?, ?, 1)');
  foreach (glob($argv[2] . '/*.vcf') as $file) $insert->execute([file_get_contents($file), basename($file)]);
  $db->commit();`;

/**
 * A real server whose book `people` has `size` sample cards, one in ten with a photo of 30 KB. They go straight into
 * its storage, which is far quicker than PUT.
 */
export async function withRealBook(
  name: 'radicale' | 'sabre',
  size: number,
  work: (server: RunningServer, book: RealBook) => Promise<void>,
): Promise<void> {
  const server = await startServer(serverNamed(name));
  try {
    const book = await server.createBook('people');
    const folder = join(server.dataDir, 'collections/collection-root', book.path);
    const photo = (): string => randomBytes(30_000).toString('base64').replace(/.{74}/g, '\r\n $&');
    mkdirSync(folder, { recursive: true });
    for (let index = 0; index < size; index++) {
      const lines = index % 10 === 0 ? [`PHOTO;ENCODING=b;TYPE=JPEG:${photo()}`] : [];
      writeFileSync(join(folder, `${uidOf(index)}.vcf`), sampleCard(index, ...lines));
    }
    if (name === 'sabre')
      execFileSync('php', ['-r', INSERT_INTO_SABRE, join(server.dataDir, 'db.sqlite'), folder]);
    // The first listing makes Radicale parse every card into its cache.
    assert.equal((await book.names()).length, size);
    await work(server, book);
  } finally {
    await server.stop();
  }
}
