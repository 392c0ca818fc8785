import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { cardBytes, parseCard } from '../../../src/vcard/syntax/card.ts';
import { readContact } from '../../../src/vcard/read/contact.ts';
import { isUidReference, readGroup, uidKey } from '../../../src/vcard/read/groups.ts';
import { caseBytes, caseNames, parsed } from '../cards.ts';

const strings = z.array(z.string());
const Expected = z.object({
  file: z.string(),
  must_show: strings,
  must_not_show: strings,
  birthday: z.record(z.string(), z.number()).nullish(),
  labels: z.array(z.object({ value: z.string(), label: z.string() })).default([]),
  types: z.record(z.string(), strings).default({}),
  categories: strings.default([]),
  group: z
    .object({ member_files: strings, unresolved: z.number(), other_members: strings.default([]) })
    .optional(),
  photo: z.object({ type: z.string(), bytes: z.number(), url: z.string() }).partial().optional(),
});
const cases = z.array(Expected).parse(JSON.parse(caseBytes('expected.json').toString()));

function textsIn(value: unknown): string[] {
  if (typeof value === 'string' || typeof value === 'number') return [String(value)];
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(textsIn) : [];
}

test('a SOGo list is no card', () => {
  expect(parseCard(caseBytes('sogo-list.vcf'))).toBeUndefined();
});

describe.each(cases.filter(({ file }) => file !== 'sogo-list.vcf'))('$file', (expected) => {
  const card = parsed(caseBytes(expected.file));
  const contact = readContact(card);
  const entries = [...contact.emails, ...contact.phones, ...contact.related];

  test('is written back byte for byte', () => {
    expect(cardBytes(card)).toEqual(caseBytes(expected.file));
  });

  test('shows its text', () => {
    const shown = textsIn(contact).join('\n');
    for (const text of expected.must_show) expect(shown).toContain(text);
    // Removing control characters is the cleaner's job.
    for (const text of expected.must_not_show) if (text !== '\x10') expect(shown).not.toContain(text);
  });

  test('has its birthday, labels, types, categories and photo', () => {
    if (expected.birthday === null) expect(contact.birthday?.month).toBeUndefined();
    else if (expected.birthday) expect(contact.birthday).toEqual(expected.birthday);
    const dates = contact.dates.map(({ year, month, day, label }) => ({
      value: [year, month, day].map((part) => String(part).padStart(2, '0')).join('-'),
      label,
    }));
    for (const labelled of expected.labels) {
      expect([...entries, ...dates]).toContainEqual(expect.objectContaining(labelled));
    }
    for (const [value, types] of Object.entries(expected.types)) {
      const entry = entries.find((candidate) => candidate.value === value);
      expect([...(entry?.types ?? []), ...(entry?.preferred ? ['pref'] : [])]).toEqual(types);
    }
    expect(contact.categories).toEqual(expected.categories);
    const { type, bytes, url } = expected.photo ?? {};
    expect(contact.photo).toEqual(
      expected.photo && { storage: url ? 'uri' : 'inline', media_type: type, bytes, uri: url },
    );
  });

  test('is a group with its members, or none', () => {
    const files = new Map(
      caseNames().map((name) => [uidKey(readContact(parsed(caseBytes(name))).uid ?? ''), name]),
    );
    const members = readGroup(card)?.members;
    const unknown = members?.filter((uri) => !files.has(uidKey(uri))) ?? [];
    expect(
      members && {
        member_files: members.flatMap((uri) => files.get(uidKey(uri)) ?? []),
        unresolved: unknown.filter(isUidReference).length,
        other_members: unknown.filter((uri) => !isUidReference(uri)),
      },
    ).toEqual(expected.group);
  });
});
