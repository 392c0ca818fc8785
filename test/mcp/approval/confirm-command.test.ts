/** @module-tag slow */
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import type { SessionOptions } from '../../support/client.ts';
import { eventually, startClock } from '../../support/clock.ts';
import { tempFolder } from '../../support/folder.ts';
import { NO_DIALOGS, open, STOPPED_CLOCK } from './rig.ts';

/** Leaves the process id of a child of the shell, which then waits like a dialog that nobody answers. */
const UNANSWERED = 'sleep 600 & echo $! > pid; wait';

/** The command runs in a folder of its own. */
async function openWithCommand(command: string, options?: SessionOptions, variables = {}) {
  const folder = tempFolder();
  const CARDDAV_CONFIRM_COMMAND = `cd '${folder}'; ${command}`;
  const path = (name: string) => join(folder, name);
  const read = (name: string) => (existsSync(path(name)) ? readFileSync(path(name), 'utf8') : '');
  const dialogIsOpen = () => {
    const stat = `/proc/${read('pid').trim() || 'none'}/stat`;
    return existsSync(stat) && !readFileSync(stat, 'utf8').includes(') Z ');
  };
  return { ...(await open(options, { ...variables, CARDDAV_CONFIRM_COMMAND })), path, read, dialogIsOpen };
}

test.each([
  ['a client with dialogs', {}, {}],
  ['a client without', NO_DIALOGS, {}],
  ['ELICITATION=false', {}, { ELICITATION: 'false' }],
])('the command asks in place of the dialog and the token: %s', async (_, options, variables) => {
  const { session, calls, read } = await openWithCommand(
    'echo "$CARDDAV_QUESTION" >> asked',
    options,
    variables,
  );
  for (const [name, args] of calls) await session.call(name, args);
  await session.call('create_contact', { address_book: 'home', given_name: 'Cy' });
  expect(read('asked').match(/^\w+ one (contact|group)/gm)).toHaveLength(5);
  expect(read('asked')).toMatch(/Z\. M\.: .*\n- title \(replaced\), from the assistant: “Captain”/);
  expect(session.questions).toEqual([]);
});

test.each(['exit 1', 'echo yes; exit 2', 'no-such-program', 'kill -9 $$'])(
  'only exit status 0 approves, and no token is issued: %s',
  async (command) => {
    const { session, calls, writes } = await openWithCommand(command, { ...NO_DIALOGS, ...STOPPED_CLOCK });
    for (const [name, args] of calls) {
      const text = await session.fail(name, args);
      expect(text).toMatch(/CARDDAV_CONFIRM_COMMAND.*may have shown nothing.*Nothing was written/);
      expect(text).not.toContain('confirm_token');
    }
    expect(writes()).toBe(0);
  },
);

test("a no after a while is the person's", async () => {
  const command = 'echo > asked; until [ -e answer ]; do sleep 0.05; done; exit 1';
  const clock = await startClock();
  const { session, named, read, path } = await openWithCommand(command, {}, clock.variables);
  const refusal = session.fail('delete_contact', named);
  await eventually(() => read('asked')).toBe('\n');
  await clock.skip(1);
  writeFileSync(path('answer'), '');
  expect(await refusal).toMatch(/exit status 1\. The person declined/);
});

test('no token is taken, and no change is queued', async () => {
  const { session, named, writes } = await openWithCommand('exit 0', NO_DIALOGS, { BROWSER: 'true' });
  expect(await session.fail('delete_contact', { ...named, queue: true })).toMatch(
    /Send each change without it/,
  );
  expect(await session.fail('delete_contact', { ...named, confirm_token: '0'.repeat(32) })).toMatch(
    /without it/,
  );
  expect(writes()).toBe(0);
});

test('the command gets neither our credentials nor our standard streams', async () => {
  const { server, session, id, read } = await openWithCommand(
    'env > env; cat > input; echo OUT; echo ERR >&2',
  );
  const protocolErrors: Error[] = [];
  session.client.onerror = (error) => protocolErrors.push(error);
  await session.call('update_contact', { id, title: 'Captain' });
  expect(read('env')).toContain('CARDDAV_QUESTION=Update');
  expect(read('env')).not.toMatch(new RegExp(`CARDDAV_USERNAME|CARDDAV_PASSWORD|${server.password}`));
  expect([read('input'), session.stderr(), protocolErrors]).toEqual(['', '', []]);
});

test('no shell parses a value', async () => {
  const { session, id, read, path } = await openWithCommand('printf %s "$CARDDAV_QUESTION" > asked');
  const title = '$(touch made) `touch made` "; touch made; \' %s \\n';
  await session.call('update_contact', { id, title });
  expect(read('asked')).toContain(`“${title}”`);
  expect(existsSync(path('made'))).toBe(false);
});

test('one question is put at a time', async () => {
  const { session, id, read } = await openWithCommand('printf "(" >> log; sleep 0.1; printf ")" >> log');
  await Promise.all(
    ['a', 'b', 'c', 'd'].map((text) => session.call('update_contact', { id, append_note: text })),
  );
  expect(read('log')).toBe('()()()()');
});

test('after five minutes the dialog is closed, and nothing is written', async () => {
  const clock = await startClock();
  const { session, named, writes, dialogIsOpen } = await openWithCommand(UNANSWERED, {}, clock.variables);
  const refusal = session.fail('delete_contact', named);
  await eventually(dialogIsOpen).toBe(true);
  await clock.skip(200);
  expect(dialogIsOpen()).toBe(true);
  await clock.skip(101);
  expect(await refusal).toMatch(/timed out.*Nothing was written/);
  await eventually(dialogIsOpen).toBe(false);
  expect(writes()).toBe(0);
});

test.each(['the call is cancelled', 'the host goes away'])('the dialog is closed when %s', async (event) => {
  const { session, named, writes, dialogIsOpen } = await openWithCommand(UNANSWERED);
  const controller = new AbortController();
  const call = session.raw('delete_contact', named, { signal: controller.signal }).catch(() => {});
  await eventually(dialogIsOpen).toBe(true);
  if (event === 'the call is cancelled') controller.abort();
  else await session.close();
  await call;
  await eventually(dialogIsOpen).toBe(false);
  expect(writes()).toBe(0);
});
