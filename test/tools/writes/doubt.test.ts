// Answers that look like a yes, and are not to be built on.
import { expect, test } from 'vitest';
import { reply } from '../../../src/demo/server/replies.ts';
import type { Handler } from '../../servers/memory.ts';
import { vcard } from '../../support/account.ts';
import { on, status, textsOf, useAccount } from './rig.ts';

const { home, away, add, call, fail, inject, writes } = useAccount();
const ADA = vcard('Ada Lovelace', 'TEL:+44 7700 900123');
const NAMED = { expected_name: 'Ada Lovelace' };

/** From the first such request on, a proxy's session has run out. */
function loginPageFrom(method: string): Handler {
  let expired = false;
  return (request) => {
    expired ||= request.method === method;
    return expired
      ? reply(200, { 'content-type': 'text/html' }, '<!DOCTYPE html><html>Log in</html>')
      : undefined;
  };
}

test.each([
  ['create_contact', 'PUT', () => ({ address_book: 'home', given_name: 'Ben' })],
  ['update_contact', 'PUT', (id: string) => ({ id, title: 'Analyst' })],
  ['delete_contact', 'DELETE', (id: string) => ({ id, ...NAMED })],
  ['move_contact', 'DELETE', (id: string) => ({ id, destination: 'away', ...NAMED })],
])('a login page with status 200 is no success for %s', async (tool, method, argsFor) => {
  const id = await add(ADA);
  inject(loginPageFrom(method));
  expect(await fail(tool, argsFor(id))).toMatch(/not known whether it took effect.*web page/);
  expect(textsOf(home)).toEqual([ADA]);
});

test('a card that the server names in place of the copy is never taken back', async () => {
  const other = vcard('Ada Byron', 'NOTE:The only copy');
  const id = await add(ADA);
  const otherId = await add(other, away);
  inject(on('PUT', () => reply(201, { location: '/dav/books/demo/away/0.vcf' })));
  expect(await fail('move_contact', { id, destination: 'away', ...NAMED })).toContain(otherId);
  expect([textsOf(home), textsOf(away), writes()]).toEqual([[ADA], [other], ['PUT']]);
});

test('a UID is seen to be taken while its card cannot be read', async () => {
  home.put('unreadable.vcf', ADA);
  inject(on('GET', status(500)));
  inject((request, { answer }) => {
    if (request.method !== 'REPORT') return undefined;
    const { body, ...rest } = answer();
    return { ...rest, body: Buffer.from(String(body).replace(/BEGIN:VCARD[^<]*/g, '')) };
  });
  expect(await fail('create_contact', { address_book: 'home', raw_vcard: ADA })).toContain(
    'already has a card',
  );
  expect(writes()).toEqual([]);
});

test('a card that the server fails to convert is read and edited as stored', async () => {
  const id = await add(ADA);
  inject(({ headers }) => (headers.accept?.includes('4.0') ? reply(500) : undefined));
  expect((await call('export_contacts', { ids: [id] })).vcards).toEqual([{ id, vcard: ADA }]);
  expect((await call('update_contact', { id, title: 'Analyst' })).contact.title).toBe('Analyst');
});
