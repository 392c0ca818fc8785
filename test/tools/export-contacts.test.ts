import { expect, test } from 'vitest';
import { bookOf, useSharedProcesses, vcard } from '../support/account.ts';

const openAccount = useSharedProcesses();

const ANDROID = 'X-ANDROID-CUSTOM:vnd.android.cursor.item/';
/** For each name that omit takes, the lines that must go with it. */
const LINES = {
  notes: ['NOTE:Owes money', 'Debts: many', 'and more', 'NOTE:Second'],
  phones: ['a.TEL;WAID=1:1', 'a.X-ABLabel:Secret line', 'X-MS-TEL:2'],
  addresses: ['b.ADR:;;1 Quay;;;;', 'b.X-ABADR:se', 'b.X-APPLE-SUBLOCALITY:Norr', 'LABEL:1 Quay', 'GEO:1;2'],
  birthday: ['BDAY:1990-01-02', 'X-ALTBDAY:x', `${ANDROID}contact_event;1990-01-02;3`],
  anniversary: ['c.X-ABDATE:2001-02-03', 'c.X-ABLabel:_$!<Anniversary>!$_', 'X-MS-ANNIVERSARY:20010203'],
  deceased: ['d.X-ABDATE:2020-01-01', 'd.X-ABLabel:Died'],
  related: ['X-SPOUSE:Sam', `${ANDROID}relation;Kim;13`],
  nicknames: ['NICKNAME:Annie', `${ANDROID}nickname;Nan;1`],
  phonetic_given_name: ['X-PHONETIC-FIRST-NAME:An', 'SOUND;TYPE=X-IRMC-N:Ro;An;;;'],
  other_jobs: ['e.ORG:Choir', 'e.TITLE:Treasurer'],
  photo: ['PHOTO;ENCODING=b:AAAA', 'X-IMAGEHASH:1'],
};
const cardWithout = (omitted?: string) =>
  vcard(
    'Ann Roe',
    'ORG:Acme',
    ...Object.entries(LINES).flatMap(([name, lines]) => (name === omitted ? [] : lines)),
  );

async function exporter(...cards: string[]) {
  const { session } = await openAccount([bookOf('home', Object.fromEntries(cards.entries()))]);
  const without = async (...omit: string[]) =>
    (await session.call('export_contacts', { omit })).vcards[0].vcard;
  return { session, without };
}

test('omit takes a field in every spelling, with its labels and companions, and no other byte', async () => {
  const { without } = await exporter(cardWithout());
  for (const name of Object.keys(LINES)) expect(await without(name)).toBe(cardWithout(name));
});

test('a label stays while its group holds another field, and a department leaves its company', async () => {
  const card = vcard(
    'Ann Roe',
    'a.TEL:1',
    'a.EMAIL:a@example.org',
    'a.X-ABLabel:Cabin',
    'ORG:Acme;Sales',
    'X-SHOE:42',
    'X-ABUID:1',
  );
  const { without } = await exporter(card);
  expect(await without('phone', 'department,custom_fields', 'other_properties')).toBe(
    vcard('Ann Roe', 'a.EMAIL:a@example.org', 'a.X-ABLabel:Cabin', 'ORG:Acme'),
  );
});

test('omit reaches every card of a resource, and holds back what is no vCard', async () => {
  const { session } = await exporter(vcard('Ann', 'NOTE:a') + vcard('Ben', 'NOTE:b'), 'NOTE:c');
  expect(await session.call('export_contacts', { omit: ['note'] })).toMatchObject({
    vcards: [{ vcard: vcard('Ann') + vcard('Ben') }],
    notes: expect.arrayContaining([expect.stringContaining('omit cannot be applied')]),
  });
});

test('omit refuses an unknown name, a part of a field, and what a card cannot lack', async () => {
  const { session } = await exporter(vcard('Ann Roe'));
  for (const name of ['secrets', 'street', 'uid', 'name', 'given_name'])
    expect(await session.fail('export_contacts', { omit: ['note', name] })).toContain(`omit holds "${name}"`);
});
