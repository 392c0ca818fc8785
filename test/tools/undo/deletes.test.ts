import { expect, test } from 'vitest';
import { vcard } from '../../support/account.ts';
import { afterEffect, on, reset, status } from '../writes/rig.ts';
import { ADA, snapshot, startAccount, tokenIn } from './rig.ts';

async function start() {
  const account = await startAccount();
  const { call, fail, raw } = await account.open();
  const remove = async () => String((await call('delete_contact', account.ada)).undo_token);
  return { ...account, call, fail, raw, remove };
}

test.for([
  ['with a photo that no result has room for', Buffer.from(ADA)],
  [
    'in Latin-1, with bare line feeds',
    Buffer.from(ADA.replace('Countess', 'Gräfin').replaceAll('\r', ''), 'latin1'),
  ],
  ['in version 2.1, without a UID', Buffer.from(ADA.replace('3.0', '2.1').replace(/UID.*\r\n/, ''))],
  ['with a junk line and a second card', Buffer.from(ADA.replace('TITLE:', '\vjunk ') + vcard('Bo Diddley'))],
] as const)('a card %s comes back byte for byte, under its id', async ([, bytes]) => {
  const { ada, home, call, remove } = await start();
  home.put('ada.vcf', bytes);
  const { contact } = await call('create_contact', { undo: await remove() });
  expect(contact.id).toBe(ada.id);
  expect(home.get('ada.vcf')?.bytes.equals(bytes)).toBe(true);
});

test('a group comes back with its members', async () => {
  const { choir, home, call } = await start();
  const before = snapshot(home);
  const { undo_token: undo } = await call('delete_group', choir);
  expect((await call('create_group', { undo })).group).toMatchObject({ id: choir.id, member_count: 2 });
  expect(snapshot(home)).toEqual(before);
});

test.for([
  ['id', 'ada.vcf', vcard('Ada Other')],
  ['UID', 'copy.vcf', vcard('Ada Lovelace')],
] as const)('nothing is restored while its %s is taken', async ([what, name, card]) => {
  const { home, fail, remove, writes } = await start();
  const undo = await remove();
  home.put(name, card);
  expect(await fail('create_contact', { undo })).toContain(`already has a card with that ${what}`);
  expect(writes()).toEqual(['DELETE']);
});

test('nothing is restored unless a GET shows the name to be free', async () => {
  const { server, fail, remove, writes } = await start();
  const undo = await remove();
  server.intercept(on('GET', status(500)));
  expect(await fail('create_contact', { undo })).toMatch(/500/);
  expect(writes()).toEqual(['DELETE']);
});

test('of two parallel undos one restores the card, also where If-None-Match is ignored', async () => {
  const { server, raw, remove, writes } = await start();
  const undo = await remove();
  server.intercept(on('PUT', (request, { answer }) => answer({ ...request, headers: {} })));
  const results = await Promise.all([raw('create_contact', { undo }), raw('create_contact', { undo })]);
  expect(results.filter(({ isError }) => isError)).toHaveLength(1);
  expect(writes()).toEqual(['DELETE', 'PUT']);
});

test('the card returns to its own book only, and alone', async () => {
  const { call, fail, remove, writes } = await start();
  const undo = await remove();
  expect(await fail('create_contact', { undo, address_book: 'away' })).toMatch(/its own book/);
  expect(await fail('create_contact', { undo, given_name: 'Bo' })).toMatch(/undo/);
  expect(writes()).toEqual(['DELETE']);
  await call('create_contact', { undo, address_book: 'home' });
});

test('where the server refuses the old name, the card gets a new id, and earlier tokens follow it', async () => {
  const { ada, server, home, call, remove } = await start();
  const { undo_token: ofUpdate } = await call('update_contact', { id: ada.id, title: 'Analyst' });
  const undo = await remove();
  server.intercept(
    on('PUT', (request, context) =>
      request.path.endsWith('/ada.vcf') ? status(409)(request, context) : undefined,
    ),
  );
  const { contact, notes } = await call('create_contact', { undo });
  expect(notes).toContainEqual(expect.stringMatching(/has a new one/));
  await call('update_contact', { id: contact.id, undo: ofUpdate });
  expect(Object.values(snapshot(home))).toContain(ADA);
});

test('a card that comes back under a new name and UID, as on Google, is not restored twice', async () => {
  const { server, home, call, fail, remove } = await start();
  const undo = await remove();
  server.intercept(
    on('PUT', (request, { answer }) => {
      const location = request.path.replace(/[^/]+$/, 'c0ffee');
      const body = Buffer.from(String(request.body).replace(/UID:.*/, 'UID:c0ffee'));
      return { ...answer({ ...request, path: location, body }), headers: { location } };
    }),
  );
  const { contact } = await call('create_contact', { undo });
  expect(await fail('create_contact', { undo })).toContain(`back already, as ${contact.id}`);
  expect(home.names()).toEqual(['choir.vcf', 'c0ffee']);
});

test("when a deletion's reply and its read-back both fail, the error's token restores the card", async () => {
  const { ada, server, home, call, fail, writes } = await start();
  server.intercept(on('DELETE', afterEffect(reset)));
  const heal = server.intercept(
    on('GET', (request, context) => (writes().length > 0 ? status(500)(request, context) : undefined)),
  );
  const undo = tokenIn(await fail('delete_contact', ada));
  heal();
  expect((await call('list_changes', { own_writes: true })).writes).toMatchObject([
    { undo_token: undo, unconfirmed: true },
  ]);
  await call('create_contact', { undo });
  expect(String(home.get('ada.vcf')?.bytes)).toBe(ADA);
});

test("a deletion that a slow server carries out after the read-back is undone by the error's token", async () => {
  const { ada, server, home, call, fail } = await start();
  server.intercept(on('DELETE', status(504)));
  const undo = tokenIn(await fail('delete_contact', ada));
  home.delete('ada.vcf');
  await call('create_contact', { undo });
  expect(String(home.get('ada.vcf')?.bytes)).toBe(ADA);
});
