import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { bookPath } from '../../../src/demo/server/layout.ts';
import type { MemoryBook } from '../../../src/demo/server/store.ts';
import { bookId, cardId } from '../../../src/books/model/ids.ts';
import { startMemoryServer } from '../../servers/memory.ts';
import { bookOf, openServer, openSession, uidOf, vcard } from '../../support/account.ts';
import type { SessionOptions } from '../../support/client.ts';
import { tempFolder } from '../../support/folder.ts';
import { loginOf, type Variables } from '../../support/program.ts';

/** A photo that no result has room for. */
export const PHOTO = `PHOTO;ENCODING=b;TYPE=JPEG:${Buffer.alloc(60_000, '\xff\xd8\xff\xe0photo', 'latin1')
  .toString('base64')
  .replace(/.{72}(?=.)/g, '$&\r\n ')}`;
export const ADA = vcard('Ada Lovelace', 'TITLE:Countess', 'x-Odd;a="b:c":kept\\, as is', PHOTO);
export const CHOIR = vcard(
  'The Choir',
  'X-ADDRESSBOOKSERVER-KIND:group',
  `X-ADDRESSBOOKSERVER-MEMBER:urn:uuid:${uidOf('Ada Lovelace')}`,
  'X-ADDRESSBOOKSERVER-MEMBER:mailto:alto@example.org',
);

export function idIn(book: MemoryBook, name: string) {
  return cardId(bookId(bookPath(book)), name);
}

export function withoutRev(card: Uint8Array | string = '') {
  return Buffer.from(card)
    .toString('latin1')
    .replace(/^REV[;:].*\r?\n/gm, '');
}

/** A book's cards by name, REV aside. */
export function snapshot(book: MemoryBook) {
  return Object.fromEntries(book.names().map((name) => [name, withoutRev(book.get(name)?.bytes)]));
}

export function tokenIn(error: string) {
  const token = /undo_token="([^"]+)"/.exec(error)?.[1];
  assert.ok(token, `no undo_token in: ${error}`);
  return token;
}

/** An empty state folder, removed with the test. */
export function newStateDir() {
  const path = tempFolder();
  return {
    path,
    variables: { CARDDAV_STATE_DIR: path },
    /** The paths of the history's files, oldest first. */
    files: (ending = '') =>
      readdirSync(path, { recursive: true, encoding: 'utf8' })
        .filter((file) => /history[/\\]/.test(file) && file.endsWith(ending))
        .toSorted()
        .map((file) => join(path, file)),
  };
}

/** A server with Ada and her choir in `home`, to which a test connects as many processes as it needs. */
export async function startAccount(options?: Parameters<typeof startMemoryServer>[1]) {
  const [home, away] = [bookOf('home', { 'ada.vcf': ADA, 'choir.vcf': CHOIR }), bookOf('away')];
  const server = await openServer([home, away], options);
  return {
    server,
    home,
    away,
    ada: { id: idIn(home, 'ada.vcf'), expected_name: 'Ada Lovelace' },
    choir: { id: idIn(home, 'choir.vcf'), expected_name: 'The Choir' },
    writes: () => server.requests.map(({ method }) => method).filter((method) => /PUT|DELETE/.test(method)),
    open: async (variables: Variables = {}, sessionOptions?: SessionOptions) => {
      const login = variables.CARDDAV_TOKEN ? { CARDDAV_URL: server.url } : loginOf(server);
      const session = await openSession({ ...login, ...variables }, sessionOptions);
      return { ...session, fail: (tool: string, args = {}) => session.fail(tool, args) };
    },
  };
}
