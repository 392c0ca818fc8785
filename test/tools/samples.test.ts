import { readFileSync } from 'node:fs';
import { afterAll, expect, test } from 'vitest';
import cases from '../cards/expected.json' with { type: 'json' };
import { startMemoryServer } from '../servers/memory.ts';
import { bookOf } from '../support/account.ts';
import { connect } from '../support/client.ts';
import { loginOf } from '../support/program.ts';

const bytesOf = (file: string) => readFileSync(new URL(`../cards/${file}`, import.meta.url));
const idOf = (file: string) => `bb5f48f930-v${Buffer.from(file.slice(0, -4)).toString('hex')}`;
const book = bookOf('home');
for (const { file } of cases) book.put(file, bytesOf(file));
const server = await startMemoryServer([book]);
const session = await connect(loginOf(server));
afterAll(() => session.close().then(() => server.stop()));

const contacts = cases.filter(({ group, may_skip }) => !group && !may_skip);
const groups = cases.filter(({ group }) => group);
const idsIn = (entries: { id: string }[]) => entries.map(({ id }) => id).toSorted();

function valuesIn(value: unknown): string[] {
  return typeof value === 'object' && value ? Object.values(value).flatMap(valuesIn) : [String(value)];
}

function expectShown(record: unknown, { must_show, must_not_show }: (typeof cases)[number]) {
  const shown = valuesIn(record).join('\0');
  for (const text of must_show) expect(shown).toContain(text);
  for (const text of must_not_show) expect(shown).not.toContain(text);
}

test.each(contacts)('get_contact and search_contacts read $file as expected', async (sample) => {
  const { file, finds, birthday, categories, labels = [], types = {}, photo } = sample;
  const { contact } = await session.call('get_contact', { id: idOf(file) });
  expectShown(contact, sample);
  if (birthday) expect(contact.birthday).toEqual(birthday);
  if (birthday === null) expect(contact.birthday?.month).toBeUndefined();
  if (categories) expect(contact.categories).toEqual(categories);
  if (photo?.url) expect(contact.photo).toMatchObject({ storage: 'uri', uri: photo.url });
  if (photo?.type)
    expect(contact.photo).toEqual({ storage: 'inline', media_type: photo.type, bytes: photo.bytes });

  const entries = ['emails', 'phones', 'related', 'dates'].flatMap((list) => contact[list] ?? []);
  const entry = (value: string) =>
    entries.find(
      (each) =>
        value ===
        (each.value ?? new Date(Date.UTC(each.year, each.month - 1, each.day)).toJSON().slice(0, 10)),
    );
  for (const { value, label } of labels) expect(entry(value).label.toLowerCase()).toBe(label.toLowerCase());
  for (const [value, expected] of Object.entries<string[] | undefined>(types)) {
    const { types: shown, preferred } = entry(value);
    expect(new Set([...shown, ...(preferred ? ['pref'] : [])])).toEqual(new Set(expected));
  }
  for (const query of finds) expect(await session.idOf(query), query).toBe(idOf(file));
});

test.each(groups)('list_groups and get_group read $file as expected', async (sample) => {
  const { file, group, finds } = sample;
  const read = await session.call('get_group', { id: idOf(file) });
  expectShown(read, sample);
  expect(idsIn(read.members)).toEqual(group?.member_files.map(idOf).toSorted());
  expect([read.unresolved, read.other_members]).toEqual([group?.unresolved, group?.other_members]);
  const listed = (await session.call('list_groups', { member: read.members[0].id })).groups;
  expect(listed).toMatchObject([{ id: idOf(file), convention: file.includes('apple') ? 'apple' : 'rfc' }]);
  expect([listed[0].name.toLowerCase()]).toEqual(finds);
});

test.each(cases.filter(({ photo }) => photo?.type))(
  'get_contact_photo gives the image in $file',
  async (sample) => {
    const [image] = (await session.raw('get_contact_photo', { id: idOf(sample.file) })).content;
    const shown = image?.type === 'image' && { type: image.mimeType, bytes: atob(image.data).length };
    expect(shown).toEqual(sample.photo);
  },
);

test('a listing has every contact and no group, and counts what is not a vCard', async () => {
  const listed = await session.call('list_contacts');
  expect(idsIn(listed.contacts)).toEqual(contacts.map(({ file }) => idOf(file)).toSorted());
  expect(listed.unreadable).toBe(1);
  expect(await session.fail('get_contact', { id: idOf('sogo-list.vcf') })).toContain('not a vCard');
});

test('an export is lossless, and flags the card that is not valid UTF-8', async () => {
  const { vcards } = await session.call('export_contacts', { ids: cases.map(({ file }) => idOf(file)) });
  expect(vcards).toMatchObject(
    cases.map(({ file }) => ({ id: idOf(file), vcard: bytesOf(file).toString() })),
  );
  const flagged = vcards.filter(({ inexact }: { inexact?: true }) => inexact);
  expect(idsIn(flagged)).toEqual([idOf('fold-inside-character.vcf')]);
});

test('none of the samples raises a signal', async () => {
  const results = await Promise.all([
    session.call('list_contacts'),
    session.call('list_groups'),
    session.call('export_contacts', { ids: cases.map(({ file }) => idOf(file)) }),
    ...contacts.map(({ file }) => session.call('get_contact', { id: idOf(file) })),
    ...groups.map(({ file }) => session.call('get_group', { id: idOf(file) })),
  ]);
  expect(JSON.stringify(results)).not.toContain('"signals"');
});
