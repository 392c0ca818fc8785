// Servers that refuse to take a card, or to give one.
import { describe, expect, test } from 'vitest';
import { reply } from '../../../src/demo/server/replies.ts';
import { vcard } from '../../support/account.ts';
import { startAccount } from '../undo/rig.ts';
import { on, status } from './rig.ts';

const NAME = 'Ada Lovelace';

async function start(card: string, imitate?: 'baikal') {
  const account = await startAccount({ imitate });
  account.home.put('ada.vcf', card);
  const { call, fail } = await account.open();
  return { ...account, call, fail, edit: { id: account.ada.id, title: 'Analyst' } };
}

describe('a refused write', () => {
  test.for([
    ['more than one BDAY', vcard(NAME, 'BDAY:1815-12-10', 'BDAY:1815-12-11')],
    ['more than one FN', vcard(NAME, 'FN:Secret')],
    ['more than one N ', vcard(NAME, 'N:Secret;;;;')],
    ['an invalid property name', vcard(NAME, 'X-SECRET_NAME:1')],
    ['version 2.1', vcard(NAME).replace('3.0', '2.1')],
    ['a BDAY that is not a valid date', vcard(NAME, 'BDAY:Secret')],
    ['an ENCODING parameter', vcard(NAME, 'PHOTO;ENCODING=b:AAAA').replace('3.0', '4.0')],
  ] as const)('names as its cause %s', async ([cause, card]) => {
    const { fail, edit } = await start(card, 'baikal');
    const text = await fail('update_contact', edit);
    expect(text).toContain(cause);
    expect(text).toMatch(/415.*Nothing was written/);
    expect(text).not.toMatch(/try again|secret/i);
  });

  test.for([400, 403, 412, 415, 207, 500])('with status %i names a missing FN', async (code) => {
    const { server, fail, edit } = await start(vcard(NAME).replace(/FN.*\r\n/, ''));
    server.intercept(on('PUT', status(code)));
    const text = await fail('update_contact', edit);
    expect(text).toContain('has no FN');
    expect(text).not.toMatch(/Conflict|try(?:ing)? again/i);
  });

  test('of a copy names a version that the destination does not announce', async () => {
    const { server, ada, fail } = await start(vcard(NAME).replace('3.0', '4.0'));
    server.intercept(({ method }, { answer }) => {
      if (method === 'PUT') return reply(403);
      const { body, ...rest } = answer();
      return { ...rest, body: Buffer.from(String(body).replaceAll('version="4.0"', 'version="3.0"')) };
    });
    expect(await fail('move_contact', { ...ada, destination: 'away' })).toMatch(
      /version 4\.0.*original stays/,
    );
  });

  test('blames no card that shows no fault, and says "try again" only where that can help', async () => {
    const { server, fail, edit } = await start(
      vcard(NAME, 'BDAY;ALTID=1:--1210', 'BDAY;ALTID=1;VALUE=text:Advent'),
    );
    const advised = [];
    for (const code of [400, 403, 405, 409, 413, 415, 423, 429, 507]) {
      const heal = server.intercept(on('PUT', status(code)));
      const text = await fail('update_contact', edit);
      heal();
      expect(text).not.toContain('BDAY');
      if (/try again/i.test(text)) advised.push(code);
    }
    expect(advised).toEqual([423, 429]);
  });
});

describe('a UID or FN that the server adds', () => {
  const BARE = vcard(NAME).replace(/(?:UID|FN).*\r\n/g, '');

  test('is named in server_changed', async () => {
    const { call, edit } = await start(BARE, 'baikal');
    expect((await call('update_contact', edit)).server_changed).toEqual(['UID', 'FN']);
  });

  test('does not stop a move', async () => {
    const { call, ada, away } = await start(BARE, 'baikal');
    await call('move_contact', { ...ada, destination: 'away' });
    expect(away.names()).toHaveLength(1);
  });
});

describe('a card that GET refuses', () => {
  test('is opened as stored from a PROPFIND, and can be deleted', async () => {
    const card = vcard(NAME, 'no property');
    const { call, ada, home } = await start(card, 'baikal');
    expect((await call('get_contact', { id: ada.id })).contact.name).toBe(NAME);
    expect((await call('delete_contact', ada)).vcard).toBe(card);
    expect(home.names()).toEqual(['choir.vcf']);
  });

  test('is opened from a multiget, edited under the getetag of that reply, deleted and restored', async () => {
    const card = vcard(NAME, 'TITLE:Countess & <Co>');
    const { server, call, ada, home, edit } = await start(card);
    server.intercept(({ method, path }) =>
      /GET|PROPFIND/.test(method) && path.endsWith('/ada.vcf') ? reply(400) : undefined,
    );
    const { etag } = home.get('ada.vcf') ?? {};
    const updated = await call('update_contact', edit);
    expect(updated).toMatchObject({ contact: { title: 'Analyst' }, previous: { title: 'Countess & <Co>' } });
    expect(server.requests.find(({ method }) => method === 'PUT')?.headers['if-match']).toBe(etag);

    await call('create_contact', { undo: (await call('delete_contact', ada)).undo_token });
    await call('update_contact', { id: ada.id, undo: updated.undo_token });
    expect(String(home.get('ada.vcf')?.bytes)).toBe(card);
  });

  test('cannot be written where no request for its name is taken, and a move leaves no copy', async () => {
    const { server, fail, ada, away, edit } = await start(vcard(NAME));
    server.intercept(({ path }) => (path.endsWith('/ada.vcf') ? reply(400) : undefined));
    const calls = {
      update_contact: edit,
      delete_contact: ada,
      move_contact: { ...ada, destination: 'away' },
    };
    for (const [tool, args] of Object.entries(calls)) {
      const text = await fail(tool, args);
      expect(text).toMatch(/no request for its name/);
      expect(text).not.toMatch(/again|repeat/i);
    }
    expect(away.names()).toEqual([]);
  });

  test('is shown but not edited when the text is not of the stored size', async () => {
    const { server, call, fail, edit, writes } = await start(vcard(NAME, 'NOTE:lost on the way'));
    server.intercept(({ method }, { answer }) => {
      const { body, ...rest } = answer();
      return method === 'GET' ? reply(500) : { ...rest, body: Buffer.from(String(body).replace('lost', '')) };
    });
    expect((await call('get_contact', { id: edit.id })).contact.name).toBe(NAME);
    expect(await fail('update_contact', edit)).toMatch(/does not show it as stored/);
    expect(writes()).toEqual([]);
  });
});
