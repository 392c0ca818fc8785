/** @module-tag slow */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { startMemoryServer } from '../servers/memory.ts';
import { bookOf, openAccount, vcard } from '../support/account.ts';
import { YES } from '../support/client.ts';
import { loginOf, PROGRAM, type Variables } from '../support/program.ts';
import { eventually } from '../support/clock.ts';

const ANN = 'bb5f48f930-v616e6e';

/** The program with its bare pipes, which the SDK's client hides and follows up with a signal. */
async function startBare(variables: Variables = {}) {
  const book = bookOf('home', { 'ann.vcf': vcard('Ann Roe'), 'junk.vcf': 'no card' });
  const server = await startMemoryServer([book]);
  const child = spawn(process.execPath, [PROGRAM], { env: { ...loginOf(server), ...variables } });
  const closed = once(child, 'close');
  onTestFinished(() => (child.kill('SIGKILL'), server.stop()));
  let stdout = '';
  child.stdout.setEncoding('utf8').on('data', (text) => (stdout += text));
  const send = (message: object) => child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
  const clientInfo = { name: 'test', version: '0' };
  const params = { protocolVersion: '2025-06-18', capabilities: { elicitation: {} }, clientInfo };
  send({ id: 'hello', method: 'initialize', params });
  await eventually(() => stdout).toContain('"hello"');
  send({ method: 'notifications/initialized' });
  return {
    book,
    server,
    child,
    send,
    stdout: () => stdout,
    call: (name: string, args = {}) =>
      send({ id: name, method: 'tools/call', params: { name, arguments: args } }),
    /** Closes standard input, and gives the exit status. */
    end: async () => (child.stdin.end(), (await closed)[0]),
  };
}

test('standard output carries only the protocol, and the process exits when standard input closes', async () => {
  const { child, call, stdout, end } = await startBare({ ELICITATION: 'false' });
  child.stdin.write('not JSON\n{"jsonrpc":"2.0"}\n');
  const names = ['list_contacts', 'get_contact', 'made_up'];
  for (const name of names) call(name);
  for (const name of names) await eventually(stdout).toContain(`"id":"${name}"`);
  expect(await end()).toBe(0);
  const messages = stdout().trimEnd().split('\n');
  expect(messages.map((line) => JSON.parse(line).jsonrpc)).toEqual(['2.0', '2.0', '2.0', '2.0']);
});

test('the process exits with a dialog open, and writes nothing', async () => {
  const { book, call, stdout, end } = await startBare();
  call('delete_contact', { id: ANN, expected_name: 'Ann Roe' });
  await eventually(stdout).toContain('elicitation/create');
  expect(await end()).toBe(0);
  expect(book.names()).toContain('ann.vcf');
});

test('SIGTERM lets a write that has begun finish, as a closed standard input does', async () => {
  const { book, server, child, call } = await startBare();
  server.intercept(async ({ method }) => {
    if (method !== 'PUT') return undefined;
    child.kill('SIGTERM');
    await sleep(200);
    return undefined;
  });
  call('create_contact', { given_name: 'Ben' });
  expect(await once(child, 'exit')).toEqual([0, null]);
  expect(book.names()).toHaveLength(3);
});

test('the process exits with a request stalled, without waiting for it to time out', async () => {
  const { server, call, stdout, end } = await startBare();
  server.intercept(() => 'handled');
  call('list_contacts');
  await eventually(() => server.requests.length).toBe(1);
  expect(await end()).toBe(0);
  expect(stdout()).not.toContain('sent nothing');
});

test('a yes that comes after the call was cancelled writes nothing', async () => {
  const { book, call, send, stdout, end } = await startBare();
  call('delete_contact', { id: ANN, expected_name: 'Ann Roe' });
  await eventually(stdout).toMatch(/elicitation\/create.*\n/);
  const dialog = JSON.parse(stdout().trimEnd().split('\n').at(-1) ?? '');
  expect(dialog.params.requestedSchema).toMatchObject({ properties: { confirm: { type: 'boolean' } } });
  expect(Object.keys(dialog.params.requestedSchema.properties)).toEqual(['confirm']);
  send({ method: 'notifications/cancelled', params: { requestId: 'delete_contact' } });
  send({ id: dialog.id, result: YES });
  call('list_contacts');
  await eventually(stdout).toContain('"id":"list_contacts"');
  await end();
  expect(book.names()).toContain('ann.vcf');
});

function largeBook() {
  const cards = Array.from({ length: 1200 }, (_, index) => [`${index}.vcf`, vcard(`Person ${index}`)]);
  return bookOf('home', Object.fromEntries(cards));
}

test('a long first load sends progress that only grows', async () => {
  const { server, session } = await openAccount([largeBook()]);
  const notices: { progress: number; message?: string }[] = [];
  server.intercept(async ({ method }) => {
    if (method === 'REPORT') await eventually(() => notices.length).toBeGreaterThan(0);
    return undefined;
  });
  const { total } = await session.call('list_contacts', {}, { onprogress: (notice) => notices.push(notice) });
  expect(total).toBe(1200);
  const steps = notices.map(({ progress }) => progress);
  expect(steps).toEqual([...new Set(steps)].toSorted((a, b) => a - b));
  expect(notices.map(({ message }) => message).join()).toMatch(/Read \d+ of 1200 cards/);
});

test('cancelling a first load drops its request, and the next call is whole', async () => {
  const { server, session } = await openAccount([largeBook()]);
  const controller = new AbortController();
  let open = 0;
  const release = server.intercept(({ method }, { response }) => {
    if (method !== 'REPORT') return undefined;
    open++;
    response.once('close', () => open--);
    controller.abort();
    return 'handled';
  });
  await expect(session.raw('list_contacts', {}, { signal: controller.signal })).rejects.toThrow(/abort/i);
  await expect.poll(() => open, { timeout: 20_000 }).toBe(0);
  release();
  expect((await session.call('list_contacts')).total).toBe(1200);
});

test('a request past 10 MB gets the refusal for its size, and one past 100 MB a line that says so', async () => {
  const { child, call, stdout, end } = await startBare();
  let stderr = '';
  child.stderr.on('data', (text) => (stderr += text));
  call('create_contact', { raw_vcard: 'x'.repeat(12 * 2 ** 20) });
  await eventually(stdout).toMatch(/raw_vcard must be at most 1,048,576/);
  child.stdin.write(Buffer.alloc(101 * 2 ** 20, 'x').fill('\n', 101 * 2 ** 20 - 1));
  call('list_contacts');
  await eventually(stdout).toContain('Ann Roe');
  await eventually(() => stderr).toMatch(/more than 100 MB was dropped/);
  expect(await end()).toBe(0);
});
