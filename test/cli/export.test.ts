import { execFile } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { promisify } from 'node:util';
import { expect, it, onTestFinished } from 'vitest';
import { reply } from '../../src/demo/server/replies.ts';
import type { MemoryBook } from '../../src/demo/server/store.ts';
import { available } from '../servers/installed.ts';
import { startServer } from '../servers/launch.ts';
import { startMemoryServer } from '../servers/memory.ts';
import { SERVERS } from '../servers/table.ts';
import { bookOf, vcard } from '../support/account.ts';
import { loginOf, PROGRAM, runProgram } from '../support/program.ts';

const [ADA, BOB, CAT] = [vcard('Ada L'), vcard('Bob M'), vcard('Cat N')];

async function serve(books: MemoryBook[] = [bookOf('home', { a: ADA, b: BOB }), bookOf('work', { c: CAT })]) {
  const server = await startMemoryServer(books);
  onTestFinished(() => server.stop());
  return server;
}

it('gives every sample card byte for byte, and ends each on a line of its own', async () => {
  const book = bookOf('samples');
  const names = readdirSync('test/cards').filter((name) => name.endsWith('.vcf'));
  const cards = names.map((name) => readFileSync(`test/cards/${name}`, 'latin1'));
  for (const [index, card] of cards.entries()) book.put(`${index}.vcf`, Buffer.from(card, 'latin1'));
  const { status, bytes, stderr } = await runProgram(['export'], loginOf(await serve([book])));
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
  expect(bytes.toString('latin1')).toBe(
    cards.map((card) => (card.endsWith('\n') ? card : `${card}\r\n`)).join(''),
  );
});

it('exports all books, or the one named', async () => {
  const login = loginOf(await serve());
  expect((await runProgram(['export'], login)).stdout).toBe(ADA + BOB + CAT);
  expect((await runProgram(['export', 'work'], login)).stdout).toBe(CAT);
});

it('keeps within the allowlist', async () => {
  const server = await serve();
  const login = { ...loginOf(server), CARDDAV_ADDRESSBOOKS: 'work' };
  expect((await runProgram(['export'], login)).stdout).toBe(CAT);
  const refused = await runProgram(['export', 'home'], login);
  expect(refused).toMatchObject({
    status: 1,
    stdout: '',
    stderr: expect.stringContaining('CARDDAV_ADDRESSBOOKS'),
  });
  expect(server.requests.filter(({ path }) => path.includes('/home/'))).toEqual([]);
});

it.each([
  ['a card fails', '/home/a', 500, BOB + CAT],
  ['a listed card is not there', '/home/a', 404, BOB + CAT],
  ['a book fails', '/home/', 500, CAT],
  ['the sign-in stops working', '/work/c', 401, ADA + BOB],
])('gives the rest and fails when %s', async (_fault, ending, answer, rest) => {
  const server = await serve();
  server.intercept(({ path }) => (path.endsWith(ending) ? reply(answer) : undefined));
  const { status, stdout, stderr } = await runProgram(['export'], loginOf(server));
  expect({ status, stdout }).toEqual({ status: 1, stdout: rest });
  expect(stderr).toContain('INCOMPLETE');
});

it.runIf(process.platform === 'linux')('shows progress on a terminal, and fails on a full disk', async () => {
  const env = { PATH: process.env.PATH, NODE: process.execPath, PROGRAM, ...loginOf(await serve()) };
  const onTerminal = (target: string) =>
    promisify(execFile)('script', ['-qec', `"$NODE" "$PROGRAM" export >${target}`, '/dev/null'], { env });
  expect((await onTerminal('/dev/null')).stdout).toMatch(/Exporting: 1 of 2 cards.*Exported 3 cards\./s);
  await expect(onTerminal('/dev/full')).rejects.toMatchObject({
    code: 1,
    stdout: expect.stringContaining('INCOMPLETE'),
  });
});

for (const kind of SERVERS) {
  it.skipIf(!available(kind.name))(`gives what ${kind.name} stores, in the stored version`, async () => {
    const server = await startServer(kind);
    onTestFinished(() => server.stop());
    const book = await server.createBook('people');
    await book.put('three.vcf', ADA);
    await book.put(
      'four.vcf',
      vcard('Bob M', 'PHOTO:data:image/png;base64,iVBORw0KGgo=').replace('3.0', '4.0'),
    );
    const stored = [await book.get('three.vcf', '3.0'), await book.get('four.vcf', '4.0')];
    const { status, stdout } = await runProgram(['export', 'people'], loginOf(server));
    expect(status).toBe(0);
    const exported = stdout.split(/(?=BEGIN:VCARD)/).map((card) => card.trimEnd());
    expect(new Set(exported)).toEqual(new Set(stored.map((card) => card?.text.trimEnd())));
  });
}
