// The state folder's books and indexes are a cache: whatever is in them, the answers are the server's.
import { cpSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { bookWith, kindOf, namesIn, PEOPLE } from '../../faults/rig.ts';
import { bookOf, openServer, openSession, vcard } from '../../support/account.ts';
import { connect } from '../../support/client.ts';
import { loginOf, type Variables } from '../../support/program.ts';
import { newStateDir, PHOTO } from '../../tools/undo/rig.ts';

const EVERYBODY = [...PEOPLE, 'Secret Lover'];

function pathsIn(folder: string) {
  return readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((path) => join(folder, path));
}

async function startAccount(state = newStateDir()) {
  const main = bookWith();
  const books = [main, bookOf('private', { 's.vcf': vcard('Secret Lover', PHOTO) })];
  const server = await openServer(books);
  const open = async (variables: Variables = {}) => {
    const session = await openSession({ ...loginOf(server), ...state.variables, ...variables });
    return session;
  };
  return {
    server,
    books,
    main,
    state,
    open,
    files: () => pathsIn(state.path).filter((path) => path.endsWith('.jsonl')),
    /** Everybody, as a new process lists them. */
    listAnew: async (variables?: Variables) => {
      const session = await open(variables);
      const names = namesIn(await session.call('list_contacts'));
      await session.close();
      return names;
    },
  };
}

test('the files are private, and hold no credential and no photo', async () => {
  const { server, state, files, listAnew } = await startAccount();
  await listAnew();
  expect(files()).toHaveLength(3);
  for (const path of pathsIn(state.path))
    expect(statSync(path).mode & 0o777, path).toBe(files().includes(path) ? 0o600 : 0o700);
  const text = files()
    .map((path) => readFileSync(path, 'utf8'))
    .join();
  expect(text).toContain('Secret Lover');
  expect(text).not.toContain(server.password);
  expect(text).not.toContain(btoa(`${server.username}:${server.password}`));
  expect(text).not.toContain(PHOTO.slice(30, 60));
});

test('a new process fetches only what has changed meanwhile', async () => {
  const { server, main, listAnew } = await startAccount();
  await listAnew();
  main.put('0.vcf', vcard('Ada King'));
  main.delete('1.vcf');
  server.requests.length = 0;
  expect(await listAnew()).toEqual(['Ada King', 'Karl Müller', 'Secret Lover']);
  const fetches = server.requests.filter((request) => ['query', 'multiget', 'GET'].includes(kindOf(request)));
  expect(fetches.map(({ body }) => String(body).match(/\w+\.vcf/g))).toEqual([['0.vcf']]);
});

test.each<[string, (text: string) => string]>([
  ['empty', () => ''],
  ['cut within a line', (text) => text.slice(0, -10)],
  ['cut after a line', (text) => text.replace(/[^\n]*\n$/, '')],
  ['changed and still JSON', (text) => text.replaceAll('Grace', 'Greta').replaceAll('/books/', '/other/')],
  ['overwritten with zeros', (text) => '\0'.repeat(text.length)],
])('files that are %s are made anew', async (_, damage) => {
  const { files, listAnew } = await startAccount();
  await listAnew();
  for (const path of files()) writeFileSync(path, damage(readFileSync(path, 'utf8')));
  expect(await listAnew()).toEqual(EVERYBODY);
  expect(
    files()
      .map((path) => readFileSync(path, 'utf8'))
      .join(),
  ).toMatch(/Grace Hopper/);
});

test("another account's files are not believed, even under this one's names", async () => {
  const theirs = await startAccount();
  theirs.main.put('0.vcf', vcard('Their Friend'));
  await theirs.listAnew();
  const [theirFolder = ''] = readdirSync(theirs.state.path);

  const ours = await startAccount(theirs.state);
  expect(await ours.listAnew()).toEqual(EVERYBODY);
  const ourFolder = readdirSync(ours.state.path).find((name) => name !== theirFolder) ?? '';
  cpSync(join(ours.state.path, theirFolder), join(ours.state.path, ourFolder), { recursive: true });
  ours.server.requests.length = 0;
  expect(await ours.listAnew()).toEqual(EVERYBODY);
  expect(ours.server.requests.map(kindOf)).not.toContain('sync');
});

test('a narrower allowlist hides a book that is in the folder, and a wider one shows it again', async () => {
  const { server, open, listAnew } = await startAccount();
  const wide = await open();
  const id = await wide.idOf('Secret');
  await wide.close();

  server.requests.length = 0;
  const narrow = await open({ CARDDAV_ADDRESSBOOKS: 'main' });
  expect(namesIn(await narrow.call('list_contacts'))).toEqual(PEOPLE);
  expect(await narrow.call('search_contacts', { query: 'Secret' })).toMatchObject({ total: 0 });
  expect(await narrow.fail('get_contact', { id })).not.toContain('Secret');
  expect((await narrow.raw('list_address_books')).text).not.toContain('private');
  expect(server.requests.filter(({ path }) => path.includes('private'))).toEqual([]);
  await narrow.close();
  expect(await listAnew()).toEqual(EVERYBODY);
});

test('a book that was deleted loses its file, and one made anew is read anew', async () => {
  const { books, files, listAnew } = await startAccount();
  await listAnew();
  books.splice(0, 2, bookWith(['One Other', 'Three Other', 'Two Other']));
  expect(await listAnew()).toEqual(['One Other', 'Three Other', 'Two Other']);
  expect(
    files()
      .map((path) => readFileSync(path, 'utf8'))
      .join(),
  ).not.toMatch(/Secret|Grace/);
});

test('a rejected password gets nothing from the folder', async () => {
  const { open, listAnew } = await startAccount();
  await listAnew();
  const session = await open({ CARDDAV_PASSWORD: 'wrong' });
  expect(await session.fail('search_contacts', { query: 'Ada' })).toMatch(
    /rejected the user name or password/,
  );
});

test('two processes share the folder, and the one that saves last may know least', async () => {
  const { open, listAnew } = await startAccount();
  const [one, other] = await Promise.all([open(), open()]);
  await Promise.all([one.call('list_contacts'), other.call('list_contacts')]);
  await other.call('create_contact', { address_book: 'main', formatted_name: 'Yan Quinn' });
  await other.call('list_contacts');
  await one.call('create_contact', { address_book: 'main', formatted_name: 'Zoe Quinn' });
  const expected = [...EVERYBODY, 'Yan Quinn', 'Zoe Quinn'];
  expect(namesIn(await one.call('list_contacts'))).toEqual(expected);
  await one.close();
  await other.close();
  expect(await Promise.all([listAnew(), listAnew()])).toEqual([expected, expected]);
});

test('without the variable, nothing is written anywhere', async () => {
  const book = bookWith();
  const server = await openServer([book]);
  // Every way to write a file passes this check of Node's, which is told to allow none.
  const permission = process.allowedNodeEnvironmentFlags.has('--permission')
    ? '--permission'
    : '--experimental-permission';
  const network = process.allowedNodeEnvironmentFlags.has('--allow-net') ? ['--allow-net'] : [];
  const forbidding = [permission, '--allow-fs-read=*', ...network];
  const work = async (variables: Variables, nodeArgs = forbidding) => {
    book.put('0.vcf', vcard('Ada Lovelace'));
    const session = await connect({ ...loginOf(server), CARDDAV_DEBUG: 'true', ...variables }, { nodeArgs });
    const id = await session.idOf('Ada');
    const deleted = await session.raw('delete_contact', { id, expected_name: 'Ada Lovelace' });
    await session.close();
    return deleted.text + session.stderr();
  };
  expect(await work(newStateDir().variables)).toMatch(
    /cannot be written to[^]*cache file could not be written/,
  );
  expect(await work({})).not.toMatch(/be written|ERR_ACCESS_DENIED/);

  // A write whose failure is ignored would land in one of these.
  const { path } = newStateDir();
  const places = ['HOME', 'TMPDIR', 'XDG_STATE_HOME', 'XDG_CACHE_HOME', 'XDG_DATA_HOME'];
  expect(await work(Object.fromEntries(places.map((name) => [name, path])), [])).toContain('undo_token');
  expect(pathsIn(path)).toEqual([]);
});
