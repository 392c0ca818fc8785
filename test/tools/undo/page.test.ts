/** @module-tag slow */
// Undoing on the review page, after a queue and from `carddav-mcp history`.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect, onTestFinished, test } from 'vitest';
import { personAtPage } from '../../mcp/approval/rig.ts';
import { vcard } from '../../support/account.ts';
import { loginOf, PROGRAM, runProgram, type Variables } from '../../support/program.ts';
import { idIn, newStateDir, snapshot, startAccount } from './rig.ts';

type Account = Awaited<ReturnType<typeof startAccount>>;

function openHistory({ server }: Account, variables: Variables) {
  const person = personAtPage();
  const env = { ...loginOf(server), ...variables, ...person.variables };
  const child = spawn(process.execPath, [PROGRAM, 'history'], { env, stdio: 'ignore' });
  // It writes to the state folder as it ends, and that is removed next.
  const closed = once(child, 'close');
  onTestFinished(async () => {
    child.kill();
    await closed;
  });
  return { person, child };
}

/** An earlier process has made one write of each kind. */
async function afterWrites() {
  const account = await startAccount();
  const { ada, choir, home } = account;
  const { variables } = newStateDir();
  const before = snapshot(home);
  const { call, close } = await account.open(variables);
  await call('update_contact', { id: ada.id, title: 'Analyst', role: 'Lead' });
  await call('move_contact', { ...ada, destination: 'away' });
  await call('delete_group', choir);
  await call('create_contact', { address_book: 'home', given_name: 'Cy' });
  await close();
  return { ...account, variables, before };
}

test('history undoes a write of each kind, newest first, and ends on Ctrl-C', async () => {
  const account = await afterWrites();
  const { person, child } = openHistory(account, account.variables);
  const { earlier } = await person.view();
  expect(earlier.map(({ action, changedFields }) => [action, ...changedFields])).toEqual([
    ['create'],
    ['delete'],
    ['move'],
    ['update', 'title', 'role'],
  ]);
  expect(JSON.stringify(earlier)).not.toMatch(/Ada|Choir/);
  expect(await person.card(earlier[3].key)).toMatchObject({
    name: 'Ada Lovelace',
    fields: [{ before: ['Countess'] }, { field: 'role', before: [] }],
  });
  expect((await person.card(earlier[2].key)).books).toEqual(['home', 'away']);

  const undone = await person.undo(earlier.map(({ key }) => key).toReversed());
  expect(undone.earlier.map(({ undo }) => undo?.state)).toEqual(['done', 'done', 'done', 'done']);
  expect([snapshot(account.home), account.away.names()]).toEqual([account.before, []]);
  child.kill('SIGINT');
  expect(await once(child, 'close')).toEqual([0, null]);

  const later = await openHistory(account, account.variables).person.view();
  expect(later.earlier).toEqual(undone.earlier);
});

test("an undo does not take another client's change along", async () => {
  const account = await afterWrites();
  const [created] = account.home.names();
  account.home.put(created, vcard('Cy', 'NOTE:From the phone'));
  const { person } = openHistory(account, account.variables);
  const { earlier } = await person.undo([(await person.view()).earlier[0].key]);
  expect(earlier[0].undo).toEqual({ state: 'failed', reason: expect.stringMatching(/has changed since/) });
  expect(account.home.names()).toEqual([created]);
});

test.each([
  [{ CARDDAV_READ_ONLY: 'true' }, []],
  [{ CARDDAV_DENY_TOOLS: 'delete_*,create_*,update_*' }, ['PUT', 'DELETE']],
  [{ CARDDAV_ADDRESSBOOKS: 'away' }, []],
])('the allowlist, read-only and the tool filter bind the page too: %j', async (restriction, expected) => {
  const account = await afterWrites();
  const { server, variables, writes } = account;
  const keys = (await openHistory(account, variables).person.view()).earlier.map(({ key }) => key);
  const { person } = openHistory(account, { ...variables, ...restriction });
  const isWithheld = 'CARDDAV_ADDRESSBOOKS' in restriction;
  expect((await person.view()).earlier).toHaveLength(isWithheld ? 1 : 4);
  if (isWithheld) await expect(person.card(keys[3])).rejects.toThrow();
  server.requests.length = 0;
  await person.undo(keys);
  expect(writes()).toEqual(expected);
});

test('an undo that may not have taken effect is offered again', async () => {
  const account = await afterWrites();
  const first = openHistory(account, account.variables);
  const { key } = (await first.person.view()).earlier[1];
  const heal = account.server.intercept(({ method }, { response }) => {
    if (method !== 'PUT') return undefined;
    first.child.kill('SIGKILL');
    return (response.destroy(), 'handled');
  });
  first.person.undo([key]).catch(() => {});
  await once(first.child, 'close');
  heal();

  const { person } = openHistory(account, account.variables);
  expect((await person.view()).earlier[1].undo).toEqual({ state: 'possible' });
  await person.undo([key]);
  expect(account.home.names()).toContain('choir.vcf');
});

test('history needs the state folder', async () => {
  const { server } = await startAccount();
  const { status, stderr } = await runProgram(['history'], { ...loginOf(server), BROWSER: 'true' });
  expect([status, stderr]).toEqual([1, expect.stringMatching(/needs CARDDAV_STATE_DIR/)]);
});

test.for([
  ['SIGKILL', 'before'],
  ['SIGKILL', 'after'],
  ['SIGTERM', 'after'],
] as const)(
  '%s %s a write in a queue leaves each card whole, and the history has every write',
  async ([signal, when]) => {
    const { server, home, open, writes } = await startAccount();
    const [person, { variables }] = [personAtPage(), newStateDir()];
    const names = Array.from({ length: 40 }, (_, index) => `Person ${index}`);
    for (const name of names) home.put(name, vcard(name));
    const before = snapshot(home);
    const doomed = await open({ ...variables, ...person.variables }, { ownProcess: true });
    for (const name of names)
      await doomed.call('update_contact', { id: idIn(home, name), title: 'Chief', queue: true });

    const ended = new Promise((resolve) => (doomed.client.onclose = () => resolve(undefined)));
    const heal = server.intercept(({ method }, { answer, response }) => {
      if (method !== 'PUT' || writes().length !== 3) return undefined;
      const reply = when === 'after' ? answer() : undefined;
      process.kill(doomed.pid(), signal);
      return reply ?? (response.destroy(), 'handled');
    });
    person.approve(await person.waiting(names.length)).catch(() => {});
    await ended;
    heal();

    const changed = names.filter((name) => snapshot(home)[name] !== before[name]);
    expect(changed).toEqual(
      names.slice(0, signal === 'SIGTERM' ? writes().length : when === 'after' ? 3 : 2),
    );
    expect(changed.length).toBeLessThan(names.length);
    const next = await open(variables);
    for (const { id, undo_token: undo } of (await next.call('list_changes', { own_writes: true })).writes)
      await next.call('update_contact', { id, undo });
    expect(snapshot(home)).toEqual(before);
  },
);
