import { expect, test } from 'vitest';
import { vcard } from '../../support/account.ts';
import { YES } from '../../support/client.ts';
import { afterEffect, on, reset, status } from '../writes/rig.ts';
import { ADA, CHOIR, idIn, snapshot, startAccount, tokenIn, withoutRev } from './rig.ts';

async function start() {
  const account = await startAccount();
  const { call, fail, questions, answerWith } = await account.open();
  const { id } = account.ada;
  return {
    ...account,
    id,
    call,
    fail,
    questions,
    answerWith,
    text: () => String(account.home.get('ada.vcf')?.bytes),
    edit: async (change: object) => String((await call('update_contact', { id, ...change })).undo_token),
  };
}

test('an undo asks, and brings back every byte, a cleared photo included', async () => {
  const { id, call, edit, text, questions } = await start();
  const undo = await edit({ title: 'Analyst', clear: ['photo'] });
  expect(text()).not.toContain('PHOTO');
  expect((await call('update_contact', { id, undo })).contact.title).toBe('Countess');
  expect(text()).toBe(ADA);
  expect(questions).toHaveLength(2);
});

test('a card that has a REV gets a new one', async () => {
  const { id, home, call, edit, text } = await start();
  const card = vcard('Ada Lovelace', 'REV:20010101T000000Z', 'TITLE:Countess');
  home.put('ada.vcf', card);
  await call('update_contact', { id, undo: await edit({ title: 'Analyst' }) });
  expect(withoutRev(text())).toBe(withoutRev(card));
  expect(text()).toMatch(/REV:20(?!01)/);
});

test("a group's name and members come back", async () => {
  const { choir, home, call } = await start();
  const { undo_token: undo } = await call('update_group', { id: choir.id, name: 'Band', set_members: [] });
  expect((await call('update_group', { id: choir.id, undo })).group.name).toBe('The Choir');
  expect(String(home.get('choir.vcf')?.bytes)).toBe(CHOIR);
});

test('several writes are undone newest first, and in no other order', async () => {
  const { id, call, fail, edit, text } = await start();
  const [first, second] = [await edit({ title: 'Analyst' }), await edit({ note: 'Poet' })];
  expect(await fail('update_contact', { id, undo: first })).toMatch(/changed since.*newest first/);
  for (const undo of [second, first]) await call('update_contact', { id, undo });
  expect(text()).toBe(ADA);
});

test('an undo cannot be repeated, and can itself be undone', async () => {
  const { id, call, fail, edit, writes } = await start();
  const undo = await edit({ title: 'Analyst' });
  const { undo_token: redo } = await call('update_contact', { id, undo });
  expect(await fail('update_contact', { id, undo })).toMatch(/nothing left to undo/);
  expect(writes()).toHaveLength(2);
  expect((await call('update_contact', { id, undo: redo })).contact.title).toBe('Analyst');
});

test("another client's later edit stops an undo, and a new REV alone does not", async () => {
  const { id, home, call, fail, edit, text } = await start();
  const undo = await edit({ title: 'Analyst' });
  const ours = text();
  home.put('ada.vcf', ours.replace('kept', 'theirs'));
  expect(await fail('update_contact', { id, undo })).toMatch(/changed since.*Nothing was written/);
  home.put('ada.vcf', ours.replace(/REV:.*/, 'REV:20990101T000000Z'));
  await call('update_contact', { id, undo });
  expect(text()).toBe(ADA);
});

test("another client's edit during the undo's question stops it", async () => {
  const { id, home, fail, edit, text, answerWith } = await start();
  const undo = await edit({ title: 'Analyst' });
  answerWith(() => (home.put('ada.vcf', text().replace('kept', 'theirs')), YES));
  expect(await fail('update_contact', { id, undo })).toMatch(/Conflict/);
  expect(text()).toContain('theirs');
});

test('an edit that another client slips in before the read-back is not undone along with ours', async () => {
  const { id, server, home, fail, edit, text } = await start();
  server.intercept(
    on('PUT', (_request, { answer }) => {
      const reply = answer();
      home.put('ada.vcf', text().replace('END:', 'NOTE:theirs\r\nEND:'));
      return reply;
    }),
  );
  expect(await fail('update_contact', { id, undo: await edit({ title: 'Analyst' }) })).toMatch(
    /changed since/,
  );
  expect(text()).toContain('NOTE:theirs');
});

test('a write that the server alters is undone', async () => {
  const { id, server, call, edit, text } = await start();
  server.intercept(
    on('PUT', (request, { answer }) => ({
      ...answer({ ...request, body: Buffer.from(String(request.body).replace('Analyst', 'Ana')) }),
      headers: {},
    })),
  );
  await call('update_contact', { id, undo: await edit({ title: 'Analyst' }) });
  expect(text()).toBe(ADA);
});

test('a token is bound to its card, its kind and its operation', async () => {
  const { id, home, choir, call, fail, edit, writes } = await start();
  const undo = await edit({ title: 'Analyst' });
  home.put('twin.vcf', home.get('ada.vcf')?.bytes ?? '');
  const { undo_token: ofGroup } = await call('update_group', { id: choir.id, name: 'Band' });

  expect(await fail('update_contact', { id: idIn(home, 'twin.vcf'), undo })).toContain(`another card, ${id}`);
  expect(await fail('update_group', { id: choir.id, undo })).toMatch(/contact's update.*update_contact/);
  expect(await fail('update_contact', { id, undo: ofGroup })).toMatch(/group's update.*update_group/);
  expect(await fail('create_contact', { undo })).toMatch(/contact's update/);
  expect(await fail('update_contact', { id, undo, title: 'Also' })).toMatch(/undo/);
  expect(writes()).toHaveLength(2);
});

test.for(['nonsense', '../../etc/passwd', '20260101T000000000Z-0123456789abcdef'])(
  'the made-up token %s is refused',
  async (undo) => {
    const { id, fail } = await start();
    expect(await fail('update_contact', { id, undo })).toMatch(
      /not an undo_token.*ends when this server stops/,
    );
  },
);

test('a call that writes nothing has no token', async () => {
  const { id, call } = await start();
  expect(await call('update_contact', { id, title: 'Countess' })).not.toHaveProperty('undo_token');
});

test.for([
  ['took effect', afterEffect(reset), 2],
  ['did not', reset, 1],
] as const)(
  'the error of an unknown outcome has a token that works when the write %s',
  async ([, fault, puts]) => {
    const { id, server, call, fail, writes, text } = await start();
    const faults = [
      server.intercept(on('PUT', fault)),
      server.intercept((request, context) =>
        writes().length > 0 ? status(500)(request, context) : undefined,
      ),
    ];
    const undo = tokenIn(await fail('update_contact', { id, title: 'Analyst' }));
    for (const remove of faults) remove();
    await call('update_contact', { id, undo });
    expect([text(), writes().length]).toEqual([ADA, puts]);
  },
);

test('a card that is moved back has its old id, and its earlier writes can be undone', async () => {
  const { id, ada, home, away, call, edit } = await start();
  const before = snapshot(home);
  const undo = await edit({ title: 'Analyst' });
  const moved = await call('move_contact', { ...ada, destination: 'away' });
  expect(moved).not.toHaveProperty('undo_token');
  const back = await call('move_contact', { ...ada, id: moved.contact.id, destination: 'home' });
  expect(back.contact.id).toBe(id);
  await call('update_contact', { id, undo });
  expect([snapshot(home), away.names()]).toEqual([before, []]);
});

test('where its old id is taken, a card moved back gets another, and its tokens follow it', async () => {
  const { ada, home, call, edit, text } = await start();
  const undo = await edit({ title: 'Analyst' });
  const moved = await call('move_contact', { ...ada, destination: 'away' });
  home.put('ada.vcf', vcard('Ada Other'));
  const { contact } = await call('move_contact', { ...ada, id: moved.contact.id, destination: 'home' });
  expect((await call('update_contact', { id: contact.id, undo })).contact.title).toBe('Countess');
  expect(text()).toBe(vcard('Ada Other'));
});
