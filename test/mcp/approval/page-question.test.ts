// One question on the review page, as its call sees it.
import { expect, test } from 'vitest';
import { ownBrowser } from '../../review/rig.ts';
import { eventually, startClock } from '../../support/clock.ts';
import { NO_DIALOGS, open, personAtPage, STOPPED_CLOCK } from './rig.ts';

const OWN = { own_writes: true };

test('without a dialog, every guarded tool writes only once the person has approved on the page', async () => {
  const person = personAtPage();
  const { session, calls, writes } = await open({ ...NO_DIALOGS, ownProcess: true }, person.variables);
  for (const [name, args] of calls) {
    const before = writes();
    const call = session.raw(name, args);
    await person.waiting();
    expect(writes()).toBe(before);
    await person.approve();
    const { isError, text } = await call;
    expect([isError, writes() > before]).toEqual([undefined, true]);
    expect(text + session.stderr()).not.toMatch(/127\.0\.0\.1|confirm_token|queued/);
  }
  expect(person.addresses).toHaveLength(1);
  expect(JSON.stringify(await person.view())).not.toMatch(/Zoë|Müller|Ben|Pilot|Choir/);
});

test('a declined question writes nothing, and the assistant is told', async () => {
  const person = personAtPage();
  const { session, named, writes } = await open(NO_DIALOGS, person.variables);
  const refusal = session.fail('delete_contact', named);
  await person.decline();
  expect(await refusal).toMatch(/^The person declined.*Nothing was written/);
  expect(writes()).toBe(0);
});

test("a dialog that is refused or fails within a second goes on to the page, and a person's no does not", async () => {
  const person = personAtPage();
  const quick = await open(STOPPED_CLOCK, person.variables);
  for (const answer of [
    () => ({ action: 'decline' }) as const,
    () => Promise.reject(new Error('no dialog')),
  ]) {
    quick.session.answerWith(answer);
    const call = quick.session.call('update_contact', { id: quick.id, append_note: 'Hello' });
    await person.approve();
    expect((await call).changed_fields).toEqual(['note']);
  }

  const clock = await startClock();
  const slow = await open({}, { ...person.variables, ...clock.variables });
  slow.session.answerWith(async () => (await clock.skip(1), { action: 'decline' }));
  expect(await slow.session.fail('delete_contact', slow.named)).toMatch(/^The person declined/);
  expect(person.addresses).toHaveLength(1);
});

test('after 45 seconds the call returns as queued, and the change goes on waiting, once', async () => {
  const [person, clock] = [personAtPage(), await startClock()];
  const { session, id, textOf, writes } = await open(NO_DIALOGS, { ...person.variables, ...clock.variables });
  const edit = { id, append_note: 'Hello' };
  const first = session.call('update_contact', edit);
  await person.waiting();
  await clock.skip(45);
  expect(await first).toMatchObject({ queued: true, waiting: 1 });
  expect(await session.call('update_contact', { ...edit, queue: true })).toMatchObject({ waiting: 1 });
  expect([(await session.call('list_changes', OWN)).waiting, writes()]).toEqual([1, 0]);

  await person.approve();
  expect(await session.call('list_changes', OWN)).toMatchObject({
    waiting: 0,
    writes: [{ id, changed_fields: ['note'] }],
  });
  expect(textOf('zoe')).toContain('NOTE:Hello\r\n');
});

test('a cancelled call withdraws its question, which can then not be approved', async () => {
  const person = personAtPage();
  const { session, named, writes } = await open(NO_DIALOGS, person.variables);
  const controller = new AbortController();
  session.raw('delete_contact', named, { signal: controller.signal }).catch(() => {});
  const keys = await person.waiting();
  controller.abort();
  await person.until(({ changes }) => changes[0].state === 'withdrawn');
  await person.approve(keys);
  expect(await session.call('list_changes', OWN)).toMatchObject({ waiting: 0, not_made: [{ id: named.id }] });
  expect(writes()).toBe(0);
});

test('where no page has loaded after 20 seconds, the call fails and nothing waits', async () => {
  const [browser, clock] = [ownBrowser(), await startClock()];
  const { session, named } = await open(NO_DIALOGS, { ...browser.variables, ...clock.variables });
  const refusal = session.fail('delete_contact', named);
  await eventually(() => browser.addresses).toHaveLength(1);
  await clock.skip(20);
  expect(await refusal).toMatch(/^Nobody could be asked.*did not load.*BROWSER.*Nothing was written/);
  expect((await session.call('list_changes', OWN)).waiting).toBe(0);
});

test('a browser that cannot start fails a question and a queued change at once', async () => {
  const { session, named } = await open(NO_DIALOGS, { BROWSER: '/no/such/browser' });
  for (const queue of [false, true])
    expect(await session.fail('delete_contact', { ...named, queue })).toMatch(/could not be started/);
  expect((await session.call('list_changes', OWN)).waiting).toBe(0);
});
