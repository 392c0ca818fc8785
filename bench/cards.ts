// The benchmark's address book, and loading it behind each server's back, which is far quicker than PUT.
import { execFileSync } from 'node:child_process';
import { createHash, randomBytes } from 'node:crypto';
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { uuidOf } from '../src/books/model/ids.ts';
import { MemoryBook } from '../src/demo/server/store.ts';
import type { RunningServer } from '../test/servers/launch.ts';
import type { RealBook } from '../test/servers/real-book.ts';

const GIVEN =
  'Ada Björn Chen Dalia Émile Farah Gustav Hana Iker Jürgen Kofi Lucía Mateo Nour Oskar Priya'.split(' ');
const SYLLABLES =
  'ash berg cott dal ell ford gar holm ing jör kin lund mont nor ov pell quist ros sen thal'.split(' ');

/** One card in each thousand has this family name. */
export const RARE_NAME = 'Müller';

export function cardName(index: number): string {
  return `${uuidOf(createHash('md5').update(String(index)).digest())}.vcf`;
}

/** The size of each card's photo, which is 0 for a card without. */
export type Photos = (index: number) => number;

const FEW_PHOTOS: Photos = (index) => (index % 10 === 0 ? 30_000 : 0);
/** As a phone's book has them: 117 MB for 2,000 cards. */
export const PHONE_PHOTOS: Photos = (index) => (index % 5 < 2 ? 104_000 : 0);

export function sampleCard(index: number, photos = FEW_PHOTOS, title = 'Engineer'): string {
  const pick = (words: string[], divisor: number): string =>
    words[Math.floor(index / divisor) % words.length] ?? '';
  const given = pick(GIVEN, 1);
  const made = pick(SYLLABLES, 3) + pick(SYLLABLES, 61) + pick(SYLLABLES, 1223);
  const family = index % 1000 === 7 ? RARE_NAME : made.replace(/^./, (letter) => letter.toUpperCase());
  const photo = (): string => randomBytes(photos(index)).toString('base64').replace(/.{74}/g, '\r\n $&');
  return [
    'BEGIN:VCARD',
    'VERSION:3.0',
    `UID:${cardName(index).slice(0, -4)}`,
    `FN:${given} ${family}`,
    `N:${family};${given};;;`,
    `ORG:Firm ${index % 400};Unit ${index % 7}`,
    `TITLE:${title}`,
    `EMAIL;TYPE=WORK:person${index}@firm${index % 400}.example`,
    `item1.EMAIL:home${index}@example.org`,
    'item1.X-ABLabel:Private',
    `TEL;TYPE=CELL:+49 151 ${String(10_000_000 + index * 37)}`,
    `TEL;TYPE=WORK:+44 20 7946 ${String(index % 400).padStart(4, '0')}`,
    `ADR;TYPE=HOME:;;${index % 200} Quay Street;Port Ellery;;${10_000 + (index % 9000)};`,
    `BDAY:19${50 + (index % 50)}-0${1 + (index % 9)}-${10 + (index % 18)}`,
    `NOTE:Met at the spring fair in ${2000 + (index % 25)}. Prefers a call after six.`,
    `CATEGORIES:Circle ${index % 12}`,
    ...(photos(index) > 0 ? [`PHOTO;ENCODING=b;TYPE=JPEG:${photo()}`] : []),
    'REV:20260101T000000Z',
    'END:VCARD',
    '',
  ].join('\r\n');
}

export function memoryBook(size: number, photos?: Photos): MemoryBook {
  const book = new MemoryBook(`book${size}`);
  for (let index = 0; index < size; index++) book.put(cardName(index), sampleCard(index, photos));
  return book;
}

const INSERT_FILES = `
  $db = new PDO('sqlite:' . $argv[1]);
  $db->beginTransaction();
  $insert = $db->prepare('INSERT INTO cards (addressbookid, carddata, uri, lastmodified)
    SELECT id, ?, ?, 1 FROM addressbooks WHERE uri = ?');
  foreach (glob($argv[2] . '/*.vcf') as $file) $insert->execute([file_get_contents($file), basename($file), $argv[3]]);
  $db->commit();`;

export async function fillBook(
  server: RunningServer,
  kind: string,
  size: number,
  photos?: Photos,
): Promise<RealBook> {
  const book = await server.createBook(`book${size}`);
  const folder = join(
    server.dataDir,
    kind === 'radicale' ? `collections/collection-root${book.path}` : 'incoming',
  );
  mkdirSync(folder, { recursive: true });
  for (let index = 0; index < size; index++)
    writeFileSync(join(folder, cardName(index)), sampleCard(index, photos));
  if (kind === 'sabre') {
    execFileSync('php', ['-r', INSERT_FILES, join(server.dataDir, 'db.sqlite'), folder, book.segment]);
    rmSync(folder, { recursive: true });
  }
  return book;
}
