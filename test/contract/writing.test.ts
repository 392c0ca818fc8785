import { expect, test } from 'vitest';
import { uidOf, vcard } from '../support/account.ts';
import { appleGroup, DATA_PHOTO, PNG, rfcGroup, RICH, sample, vcard4 } from './cards.ts';
import { namesOf, onEachServer, onlyCard } from './rig.ts';

const HOME = { address_book: 'home' };
const HENRIKE = 'Henrike Saltmarsh';
const KOFI = 'Kofi Ellerbeck';
const FIELDS = {
  given_name: 'Zoë',
  family_name: 'Okonkwo, Jr.',
  nickname: 'Zo',
  organization: 'Hinge; Bracket, and Sons',
  department: 'Spares',
  title: 'VP, Sales',
  birthday: '--04-15',
  anniversary: '2011-09-17',
  note: `Line one, with a comma; and more.\n${'Grüße aus 京都. '.repeat(12)}End`,
  emails: [{ value: 'zoe@example.org', label: 'Choir, alto', preferred: true }],
  phones: [{ value: '+44 7700 900111', types: ['cell'] }],
  urls: [{ value: 'https://example.org/a,b?x=1&y=2' }],
  instant_messaging: [{ value: 'xmpp:zoe@example.org' }],
  related: [{ value: 'Bastien Oakhollow', label: 'Spouse' }],
  addresses: [{ street: '7 Cog Lane, rear', locality: 'Fenwick', types: ['home'] }],
  categories: ['Chess', 'Choir'],
};

function linesOf(text = '') {
  return text.split(/\r\n(?! )/).filter((line) => !line.startsWith('REV:'));
}

onEachServer('writing', (rig, { quirks }) => {
  const read = async (id: string) => (await rig().session.call('get_contact', { id })).contact;
  const photoOf = async (id: string) => (await rig().session.raw('get_contact_photo', { id })).content[0];

  test('create_contact stores every field, and the server changes none', async () => {
    const { fill, session, home } = rig();
    await fill();
    const created = await session.call('create_contact', { ...HOME, ...FIELDS });
    expect(created.server_changed).toBeUndefined();
    const { given_name, family_name, nickname, birthday: _day, anniversary: _date, ...plain } = FIELDS;
    expect(await read(created.contact.id)).toEqual(created.contact);
    expect(created.contact).toMatchObject({
      ...plain,
      version: '3.0',
      name_parts: { given_name, family_name },
      nicknames: [nickname],
      anniversary: { year: 2011, month: 9, day: 17 },
    });
    expect(created.contact.birthday).toEqual({ month: 4, day: 15 });
    const stored = await onlyCard(home);
    for (const text of ['TITLE:VP\\, Sales', 'N:Okonkwo\\, Jr.;Zoë', 'zoe@example.org'])
      expect(stored).toContain(text);
  });

  test('a lone phone number makes a contact, and a second one is named a possible duplicate', async () => {
    const { fill, session, home } = rig();
    await fill();
    const first = await session.call('create_contact', { ...HOME, phones: [{ value: '+49 151 12345678' }] });
    expect(first.server_changed).toBeUndefined();
    const second = await session.call('create_contact', { ...HOME, phones: [{ value: '0151 12345678' }] });
    expect(second.possible_duplicates).toEqual([first.contact.id]);
    expect(await home.names()).toHaveLength(2);
  });

  test('update_contact changes what was asked, and previous undoes it', async () => {
    const { fill, session, home, idOf } = rig();
    await fill({ 'rich.vcf': RICH });
    const id = await idOf(HENRIKE);
    const before = await read(id);
    const updated = await session.call('update_contact', {
      id,
      title: 'Captain',
      clear: ['note'],
      add: { emails: [{ value: 'third@example.net' }] },
    });
    expect(updated.server_changed).toBeUndefined();
    expect(new Set(updated.changed_fields)).toEqual(new Set(['title', 'note', 'emails']));
    const stored = await onlyCard(home);
    for (const text of ['TITLE:Captain', 'third@example.net', 'pilot@example.com', 'Choir business', PNG])
      expect(stored).toContain(text);
    expect(stored).not.toContain('Sings alto');

    const { title, note, emails } = updated.previous;
    expect(emails).toEqual(before.emails);
    await session.call('update_contact', { id, title, note, remove: { emails: ['third@example.net'] } });
    const ofRev = { modified: undefined, other_properties: [] };
    expect({ ...(await read(id)), ...ofRev }).toEqual({ ...before, ...ofRev });
  });

  test.runIf(quirks.storesBytesAsSent)(
    'an update leaves every other byte of the card as it was',
    async () => {
      const { fill, session, home, idOf } = rig();
      const card = sample('edit-keeps-the-rest.vcf').toString();
      await fill({ 'card.vcf': card });
      await session.call('update_contact', { id: await idOf('Dr. Imogen T. Harrowgate'), title: 'Captain' });
      expect(linesOf((await home.get('card.vcf'))?.text)).toEqual(
        linesOf(card.replace('Harbour pilot', 'Captain')),
      );
    },
  );

  test('delete_contact hands back a vcard that restores the contact', async () => {
    const { fill, session, home, idOf } = rig();
    await fill({ 'rich.vcf': RICH });
    const id = await idOf(HENRIKE);
    const before = await read(id);
    const { vcard: raw_vcard } = await session.call('delete_contact', { id, expected_name: HENRIKE });
    expect(await home.names()).toEqual([]);

    const restored = await session.call('create_contact', { ...HOME, raw_vcard });
    expect(restored.server_changed).toBeUndefined();
    expect({ ...restored.contact, id }).toEqual(before);
    expect(await onlyCard(home)).toContain(PNG);
  });

  test('move_contact moves a rich card whole', async () => {
    const { fill, session, home, away, idOf } = rig();
    await fill({ 'rich.vcf': RICH });
    const id = await idOf(HENRIKE);
    const [before, stored] = [await read(id), await onlyCard(home)];
    const moved = await session.call('move_contact', { id, destination: 'away', expected_name: HENRIKE });
    expect(moved.previous_id).toBe(id);
    expect({ ...(await read(moved.contact.id)), id, address_book: before.address_book }).toEqual(before);
    expect(await home.names()).toEqual([]);
    // SOGo swaps a line's parameters at each write.
    const words = (text: string) => linesOf(text).map((line) => line.split(/[;:]/).sort());
    expect(words(await onlyCard(away))).toEqual(words(stored));
  });

  test('a group is created, edited and deleted, and its members stay', async () => {
    const { fill, session, home, idOf } = rig();
    await fill({ 'ada.vcf': vcard('Ada Lovelace'), 'bo.vcf': vcard('Bo Diddley') });
    const [ada, bo] = [await idOf('Ada Lovelace'), await idOf('Bo Diddley')];
    const stored = async () => {
      const name = (await home.names()).find((each) => each.length > 'ada.vcf'.length) ?? '';
      return (await home.get(name))?.text.replace(/\r?\n /g, '');
    };

    const created = await session.call('create_group', { name: 'Chess, Go', members: [ada] });
    expect(created).toEqual({ group: expect.objectContaining({ convention: 'apple', member_count: 1 }) });
    expect(await stored()).toContain(`X-ADDRESSBOOKSERVER-MEMBER:urn:uuid:${uidOf('Ada Lovelace')}`);

    const { id } = created.group;
    const updated = await session.call('update_group', { id, name: 'Go', set_members: [bo] });
    expect(updated).toMatchObject({ added: 1, removed: 1, previous: { name: 'Chess, Go' } });
    expect(updated.server_changed).toBeUndefined();
    expect(await stored()).toContain(uidOf('Bo Diddley'));
    expect(await stored()).not.toContain(uidOf('Ada Lovelace'));
    expect(namesOf((await session.call('get_group', { id })).members)).toEqual(['Bo Diddley']);

    await session.call('delete_group', { id, expected_name: 'Go' });
    expect(await home.names()).toEqual(['ada.vcf', 'bo.vcf']);
  });

  test.for([
    ['rfc', rfcGroup, /^MEMBER:/gm, '4.0'],
    ['apple', appleGroup, /^X-ADDRESSBOOKSERVER-MEMBER:/gm, undefined],
  ] as const)(
    'an edited and a new group follow the stored %s convention',
    async ([convention, group, line, version]) => {
      const { fill, session, home, idOf } = rig();
      await fill({
        'ada.vcf': vcard('Ada Lovelace'),
        'group.vcf': group('Seed Exchange', 'mailto:a@example.org'),
      });
      const members = [await idOf('Ada Lovelace')];
      const updated = await session.call('update_group', {
        id: await idOf('Seed Exchange'),
        add_members: members,
      });
      expect(updated.server_changed).toBeUndefined();
      expect((await home.get('group.vcf', version))?.text.match(line)).toHaveLength(2);

      const created = await session.call('create_group', { name: 'Second', members });
      const { groups } = await session.call('list_groups', { address_books: ['home'] });
      expect([updated.group, created.group, ...groups].map((each) => each.convention)).toEqual(
        Array(4).fill(convention),
      );
    },
  );

  async function editAndMoveKofi(id: string) {
    const { session } = rig();
    await session.call('update_contact', { id, title: 'Drummer' });
    const { contact } = await session.call('move_contact', { id, destination: 'away', expected_name: KOFI });
    expect(await photoOf(contact.id)).toMatchObject({ mimeType: 'image/png', data: PNG });
    return onlyCard(rig().away, '4.0');
  }

  test('a pasted 4.0 card keeps its data: photo, and its version where the book announces it', async () => {
    await rig().fill();
    const created = await rig().session.call('create_contact', { ...HOME, raw_vcard: DATA_PHOTO });
    expect(created.server_changed).toEqual(quirks.relabelsVersion4 ? ['VERSION'] : undefined);
    const stored = await editAndMoveKofi(created.contact.id);
    expect(stored).toContain(PNG);
    expect(stored).toContain(
      quirks.relabelsVersion4 || quirks.announcesOnlyVersion3 ? 'VERSION:3.0' : 'VERSION:4.0',
    );
  });

  test.runIf(quirks.convertsOnRead || quirks.storesBytesAsSent)(
    'a stored 4.0 card keeps its data: photo and its version through an edit and a move',
    async () => {
      await rig().fill({ 'kofi.vcf': DATA_PHOTO });
      const stored = await editAndMoveKofi(await rig().idOf(KOFI));
      for (const line of ['VERSION:4.0', 'TITLE:Drummer', `PHOTO:data:image/png;base64,${PNG}`])
        expect(linesOf(stored)).toContain(line);
    },
  );

  test.runIf(quirks.convertsOnRead).for([
    ['3.0', vcard],
    ['4.0', vcard4],
  ] as const)('a minimal %s card is written back in that version', async ([version, card]) => {
    const { fill, session, idOf, running, away } = rig();
    await fill({ 'min.vcf': card('Min Imal') });
    const id = await idOf('Min Imal');
    await session.call('update_contact', { id, title: 'Small' });
    await session.call('move_contact', { id, destination: 'away', expected_name: 'Min Imal' });

    // Both readings have the same length, so only a filter shows which is stored.
    const { body } = await running.request('REPORT', away.path, {
      headers: { depth: '1', 'content-type': 'application/xml' },
      body: `<C:addressbook-query xmlns="DAV:" xmlns:C="urn:ietf:params:xml:ns:carddav"><prop><getetag/></prop><C:filter><C:prop-filter name="VERSION"><C:text-match>${version}</C:text-match></C:prop-filter></C:filter></C:addressbook-query>`,
    });
    expect(body.toString()).toContain('.vcf');
  });

  test('server_changed names a property that the server damages, and only then', async () => {
    const { fill, session, home } = rig();
    await fill();
    const raw_vcard = vcard('Al Bert', 'NICKNAME:Al,Bert');
    const created = await session.call('create_contact', { ...HOME, raw_vcard });
    const isDamaged = (await onlyCard(home)).includes(String.raw`NICKNAME:Al\,Bert`);
    expect(isDamaged).toBe(quirks.joinsNicknames);
    expect(created.server_changed).toEqual(isDamaged ? ['NICKNAME'] : undefined);
    if (!isDamaged) expect(created.contact.nicknames).toEqual(['Al', 'Bert']);
  });
});
