// A token reaches no further than the process that redeems it.
import { createHash } from 'node:crypto';
import { mkdirSync, renameSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { ADA, newStateDir, startAccount } from './rig.ts';

const OWN = { own_writes: true };

/** An earlier process, allowed everything, has deleted Ada and her choir. */
async function afterDeletions(login = {}) {
  const account = await startAccount({ auth: 'none' });
  const { variables } = newStateDir();
  const first = await account.open({ ...variables, ...login });
  return {
    ...account,
    contact: { undo: (await first.call('delete_contact', account.ada)).undo_token },
    group: { undo: (await first.call('delete_group', account.choir)).undo_token },
    reopen: (more: Record<string, string>) => account.open({ ...variables, ...more }),
  };
}

test('a token from a withheld book restores nothing, and own_writes does not show it', async () => {
  const { server, away, contact, group, reopen } = await afterDeletions();
  const { call, fail } = await reopen({ CARDDAV_ADDRESSBOOKS: 'away' });
  await call('list_contacts');
  server.requests.length = 0;
  expect(await fail('create_contact', contact)).toMatch(/outside the allowlist/);
  expect(await fail('create_contact', { ...contact, address_book: 'away' })).toMatch(/outside the allowlist/);
  expect(await fail('create_contact', group)).toMatch(/outside the allowlist/);
  expect(await call('list_changes', OWN)).toMatchObject({ count: 0, total: 0 });
  expect(await fail('list_changes', { ...OWN, address_book: 'home' })).toMatch(/outside the allowlist/);
  expect([server.requests.filter(({ path }) => path.includes('/home/')), away.names()]).toEqual([[], []]);
});

test('a move into a withheld book is not shown', async () => {
  const { ada, open } = await startAccount();
  const { variables } = newStateDir();
  await (await open(variables)).call('move_contact', { ...ada, destination: 'away' });
  const { call } = await open({ ...variables, CARDDAV_ADDRESSBOOKS: 'home' });
  expect(await call('list_changes', OWN)).toMatchObject({ count: 0, total: 0 });
});

test("another user's token restores nothing, though the books have the same paths", async () => {
  const { home, contact, reopen } = await afterDeletions();
  const { call, fail } = await reopen({ CARDDAV_USERNAME: 'mallory' });
  expect(await fail('create_contact', contact)).toMatch(/not an undo_token in this account's history/);
  expect(await call('list_changes', OWN)).toMatchObject({ count: 0, total: 0 });
  expect(home.names()).toEqual([]);
});

test("a bearer token that rotates keeps the history, and another person's has its own", async () => {
  const { server, home, contact, reopen } = await afterDeletions({ CARDDAV_TOKEN: 'one' });
  server.intercept(({ headers, body }, { answer }) => {
    if (
      headers.authorization !== 'Bearer stranger' ||
      body.includes('resourcetype') ||
      !body.includes('current-user-principal')
    )
      return undefined;
    const reply = answer();
    return { ...reply, body: Buffer.from(String(reply.body).replaceAll('/principals/', '/strangers/')) };
  });
  const stranger = await reopen({ CARDDAV_TOKEN: 'stranger' });
  expect(await stranger.fail('create_contact', contact)).toMatch(
    /not an undo_token in this account's history/,
  );
  await (await reopen({ CARDDAV_TOKEN: 'two' })).call('create_contact', contact);
  expect(home.names()).toEqual(['ada.vcf']);
});

test('a history that is filed under a bearer token itself opens, also after the next rotation', async () => {
  const { server, home, ada, open } = await startAccount({ auth: 'none' });
  const state = newStateDir();
  const as = (CARDDAV_TOKEN: string) => open({ ...state.variables, CARDDAV_TOKEN });
  const first = await as('one');
  const { undo_token: undo } = await first.call('delete_contact', ada);
  await first.close();
  const ofToken = createHash('sha256').update(`${server.origin}\ntoken\none`).digest('hex').slice(0, 16);
  mkdirSync(join(state.path, ofToken), { recursive: true });
  renameSync(dirname(state.files()[0] ?? ''), join(state.path, ofToken, 'history'));

  expect((await (await as('one')).call('list_changes', OWN)).total).toBe(1);
  await (await as('two')).call('create_contact', { undo });
  expect(String(home.get('ada.vcf')?.bytes)).toBe(ADA);
});

test('a new password keeps the history', async () => {
  const { home, contact, reopen } = await afterDeletions();
  await (await reopen({ CARDDAV_PASSWORD: 'changed' })).call('create_contact', contact);
  expect(home.names()).toEqual(['ada.vcf']);
});

test('a denied tool cannot be sidestepped by giving its token to another', async () => {
  const { home, contact, group, reopen } = await afterDeletions();
  const noGroups = await reopen({ CARDDAV_DENY_TOOLS: 'create_group' });
  const refusal = await noGroups.fail('create_contact', group);
  expect(refusal).toMatch(/group's delete/);
  expect(refusal).not.toContain('create_group');
  await expect(noGroups.call('create_group', group)).rejects.toThrow(/unknown tool/i);

  const noContacts = await reopen({ CARDDAV_DENY_TOOLS: 'create_contact' });
  expect(await noContacts.fail('create_group', contact)).toMatch(/contact's delete/);
  const readOnly = await reopen({ CARDDAV_READ_ONLY: 'true' });
  await expect(readOnly.call('create_contact', contact)).rejects.toThrow(/unknown tool/i);
  expect(home.names()).toEqual([]);
});
