import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { promisify } from 'node:util';
import { describe, expect, it } from 'vitest';
import { reply } from '../../../src/demo/server/replies.ts';
import type { MemoryBook } from '../../../src/demo/server/store.ts';
import { on } from '../../faults/rig.ts';
import { bookOf, openServer, vcard } from '../../support/account.ts';
import { eventually } from '../../support/clock.ts';
import { loginOf, PROGRAM, runProgram } from '../../support/program.ts';

const [ADA, BOB, CAT] = [vcard('Ada L'), vcard('Bob M'), vcard('Cat N')];

async function serve(books: MemoryBook[] = [bookOf('home', { a: ADA, b: BOB }), bookOf('work', { c: CAT })]) {
  const server = await openServer(books);
  return server;
}

it('gives every sample card byte for byte, and ends each on a line of its own', async () => {
  const book = bookOf('samples');
  const names = readdirSync('test/cards').filter((name) => name.endsWith('.vcf'));
  const cards = names.map((name) => readFileSync(`test/cards/${name}`, 'latin1'));
  for (const [index, card] of cards.entries()) book.put(`${index}.vcf`, Buffer.from(card, 'latin1'));
  const { status, bytes, stderr } = await runProgram(['export'], loginOf(await serve([book])));
  expect({ status, stderr }).toEqual({
    status: 0,
    stderr: '1 photo is only a link, so its image is not in the backup.\n',
  });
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
  server.intercept(({ path, body }) => {
    if (path.endsWith(ending)) return reply(answer);
    return body.includes('card:address-data') ? reply(500) : undefined;
  });
  const { status, stdout, stderr } = await runProgram(['export'], loginOf(server));
  expect({ status, stdout }).toEqual({ status: 1, stdout: rest });
  expect(stderr).toContain('INCOMPLETE');
});

it.runIf(process.platform === 'linux')('shows progress on a terminal, and fails on a full disk', async () => {
  const env = { PATH: process.env.PATH, NODE: process.execPath, PROGRAM, ...loginOf(await serve()) };
  const onTerminal = (target: string) =>
    promisify(execFile)('script', ['-qec', `"$NODE" "$PROGRAM" export >${target}`, '/dev/null'], { env });
  expect((await onTerminal('/dev/null')).stdout).toMatch(/Downloading: 0 of 2 cards.*Exported 3 cards\./s);
  await expect(onTerminal('/dev/full')).rejects.toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/the disk is full.*INCOMPLETE/s),
  });
});

it.runIf(process.platform === 'linux')(
  'says on a terminal what it waits for, and leaves the cards clear',
  async () => {
    const server = await serve();
    const { CARDDAV_PASSWORD, ...login } = loginOf(server);
    const env = {
      PATH: process.env.PATH,
      NODE: process.execPath,
      PROGRAM,
      ...login,
      CARDDAV_PASSWORD_COMMAND: `echo ${CARDDAV_PASSWORD}`,
    };
    let terminal = '';
    // Each request is held until the terminal's last line has said what it is for.
    const statuses = {
      discovery: /CARDDAV_PASSWORD_COMMAND and the server/,
      etags: /the list of cards/,
      multiget: /Downloading: \d of \d cards/,
    };
    for (const [kind, status] of Object.entries(statuses))
      server.intercept(
        on(kind, () =>
          eventually(() => terminal.split('\r').at(-1))
            .toMatch(status)
            .then(() => undefined),
        ),
      );

    const child = spawn('script', ['-qec', '"$NODE" "$PROGRAM" export', '/dev/null'], { env });
    child.stdout.on('data', (text) => (terminal += text));
    expect(await once(child, 'close')).toEqual([0, null]);
    const lines = terminal.split('\r\n').map((line) => line.split('\r\u001b[K').at(-1));
    expect(lines.join('\n')).toBe(`${ADA}${BOB}${CAT}Exported 3 cards.\n`);
  },
);

it('reports an unexpected exception as one, and not as a full disk', async () => {
  const fault =
    "Buffer.prototype.at = function () { if (this.includes('Ada')) throw new RangeError(String(this)); }";
  const preload = `--import=data:text/javascript,${encodeURIComponent(fault)}`;
  const { status, stderr } = await runProgram(['export'], {
    ...loginOf(await serve()),
    NODE_OPTIONS: preload,
  });
  expect(status).toBe(1);
  expect(stderr).toMatch(/unexpected RangeError\n {4}at .*internal error.*INCOMPLETE/s);
  expect(stderr).not.toMatch(/disk|FN:/);
});

describe('--group', () => {
  const member = (name: string, ...lines: string[]) =>
    ['BEGIN:VCARD', 'VERSION:3.0', `UID:${name}`, `FN:${name}`, ...lines, 'END:VCARD', ''].join('\r\n');
  const [ann, ben, cy] = [
    member('Ann'),
    member('Ben', 'CATEGORIES:Choir'),
    member('Cy', 'CATEGORIES:Family'),
  ];
  const family = member(
    'Family',
    'X-ADDRESSBOOKSERVER-KIND:group',
    'X-ADDRESSBOOKSERVER-MEMBER:urn:uuid:Ann',
  );
  const books = () => [
    bookOf('home', { ann, ben, family }),
    bookOf('work', { cy }),
    bookOf('z-server-generated--system', { dan: member('Dan', 'CATEGORIES:Family') }),
  ];

  it('takes the members of a group card and of a category, in the books asked for', async () => {
    const login = loginOf(await serve(books()));
    expect((await runProgram(['export', '--group', 'family'], login)).stdout).toBe(ann + cy);
    expect((await runProgram(['export', 'work', '--group', 'Family'], login)).stdout).toBe(cy);
  });

  it('gives a row for each member as CSV', async () => {
    const login = loginOf(await serve(books()));
    const { status, stdout } = await runProgram(['export', '--group', 'Choir', '--format', 'csv'], login);
    expect([status, stdout.trimEnd().split('\r\n').slice(1)]).toEqual([0, [expect.stringContaining('Ben')]]);
  });

  it.each(['Nobody', ''])('fails for the unknown name "%s"', async (name) => {
    expect(await runProgram(['export', '--group', name], loginOf(await serve(books())))).toMatchObject({
      status: 1,
      stdout: '',
      stderr: expect.stringContaining('No group or category'),
    });
  });
});
