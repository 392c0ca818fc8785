import { expect, test } from 'vitest';
import { startRecorder } from '../servers/recorder.ts';
import type { ServerName } from '../servers/table.ts';
import { PHOTO } from '../tools/undo/rig.ts';
import { appleGroup, DATA_PHOTO, PNG, rfcGroup, RICH, vcard4 } from './cards.ts';
import { onEachServer, unfolded } from './rig.ts';

const HENRIKE = 'Henrike Saltmarsh';
const LARGE = RICH.replace(/PHOTO.*(?=\r\nEND)/s, PHOTO);

/** Without REV. DAViCal refolds lines at each write, and SOGo reverses their parameters. */
function comparable(text: string, server: ServerName) {
  const card = text.replace(/^REV[:;].*\r?\n/m, '');
  if (server === 'davical') return unfolded(card);
  if (server !== 'sogo') return card;
  return unfolded(card).replace(/^[^:]*/gm, (head) => head.split(';').toSorted().join(';'));
}

onEachServer('undo', (rig, server) => {
  /** What the server has, as it serves it in both versions. */
  async function stored() {
    const { home } = rig();
    const cards = [];
    for (const name of await home.names())
      for (const version of [undefined, '4.0'] as const)
        cards.push(name, comparable((await home.get(name, version))?.text ?? '', server.name));
    return cards;
  }

  test.for([
    ['a card with a large photo', 'contact', HENRIKE, LARGE],
    [
      'a 4.0 card with a data: photo',
      'contact',
      'Kofi Ellerbeck',
      DATA_PHOTO.replace('base64,', 'base64\\,'),
    ],
    ["a group in Apple's convention", 'group', 'The Choir', appleGroup('The Choir', HENRIKE)],
    ["a group in the RFC's", 'group', 'The Choir', rfcGroup('The Choir', 'mailto:a@example.org')],
  ] as const)('a delete and its undo give back %s', async ([, kind, name, card]) => {
    const { fill, session, home, idOf } = rig();
    await fill({ 'a card@example.vcf': card });
    const [id, before] = [await idOf(name), await stored()];
    const { undo_token: undo } = await session.call(`delete_${kind}`, { id, expected_name: name });
    expect(await home.names()).toEqual([]);

    const restored = await session.call(`create_${kind}`, { undo });
    expect([restored[kind].id, restored.server_changed]).toEqual([id, undefined]);
    expect(await stored()).toEqual(before);
    expect(await session.fail(`create_${kind}`, { undo })).toMatch(/already has a card/);
  });

  test('edits, a move and a delete are undone newest first', async () => {
    const { fill, session, idOf } = rig();
    await fill({ 'rich.vcf': LARGE });
    const [id, before] = [await idOf(HENRIKE), await stored()];
    const expected_name = HENRIKE;
    const first = await session.call('update_contact', { id, title: 'Captain, retired' });
    const second = await session.call('update_contact', { id, clear: ['photo', 'emails'] });
    const away = (await session.call('move_contact', { id, expected_name, destination: 'away' })).contact.id;
    const deleted = await session.call('delete_contact', { id: away, expected_name });
    expect((await session.call('list_changes', { own_writes: true })).writes[0].undo_token).toBe(
      deleted.undo_token,
    );

    await session.call('create_contact', { undo: deleted.undo_token });
    await session.call('move_contact', { id: away, expected_name, destination: 'home' });
    for (const { undo_token: undo } of [second, first]) await session.call('update_contact', { id, undo });
    expect(await stored()).toEqual(before);
  });

  test('an edit that the server respells is undone', async () => {
    const { fill, session, idOf } = rig();
    await fill({ 'rich.vcf': RICH });
    const [id, before] = [await idOf(HENRIKE), await stored()];
    const edit = {
      id,
      nickname: 'Al, Bert',
      add: { categories: ['Ships, boats'], urls: ['https://example.org/a,b;c'] },
    };
    await session.call('update_contact', {
      id,
      undo: (await session.call('update_contact', edit)).undo_token,
    });
    expect(await stored()).toEqual(before);
  });

  // DAViCal sends no ETag for a PUT, so there only the content shows the other client.
  test.for([
    ['another field', 'END:VCARD', 'ROLE:Theirs\r\nEND:VCARD'],
    ['the same field', 'TITLE:Pilot', 'TITLE:Theirs'],
  ])(
    "another client's edit of %s, just after our write, is not undone with ours",
    async ([, from, to], context) => {
      const { fill, running, home, open, idOf } = rig();
      await fill({ 'rich.vcf': RICH });
      const text = async () => (await home.get('rich.vcf'))?.text ?? '';
      let theirs: Promise<unknown> | undefined;
      const link = await startRecorder(running.origin, async () => {
        if (link.requests.some(({ method, status }) => method === 'PUT' && status > 0))
          await (theirs ??= text().then((card) => home.put('rich.vcf', card.replace(from, to))));
        return undefined;
      });
      context.onTestFinished(() => link.stop());
      const session = await open({ CARDDAV_URL: running.url.replace(running.origin, link.origin) });

      const id = await idOf(HENRIKE);
      const { undo_token: undo } = await session.call('update_contact', { id, title: 'Pilot' });
      expect(await session.fail('update_contact', { id, undo })).toMatch(/changed since/);
      expect(await text()).toContain('Theirs');
    },
  );

  test('a photo from another card survives on a 4.0 card, and is undone', async () => {
    const { fill, session, idOf } = rig();
    await fill({ 'rich.vcf': RICH, 'kofi.vcf': vcard4('Kofi Ellerbeck') });
    const [id, before] = [await idOf('Kofi Ellerbeck'), await stored()];
    const { undo_token: undo } = await session.call('update_contact', {
      id,
      photo_from: await idOf(HENRIKE),
    });
    expect((await session.raw('get_contact_photo', { id })).content[0]).toMatchObject({ data: PNG });
    await session.call('update_contact', { id, undo });
    expect(await stored()).toEqual(before);
  });

  test('parallel updates of one card all succeed', async () => {
    const { fill, session, idOf } = rig();
    await fill({ 'rich.vcf': RICH });
    const id = await idOf(HENRIKE);
    const added = ['a@example.org', 'b@example.org', 'c@example.org'];
    await Promise.all(
      added.map((value) => session.call('update_contact', { id, add: { emails: [{ value }] } })),
    );
    expect((await session.call('get_contact', { id })).contact.emails).toHaveLength(5);
  });
});
