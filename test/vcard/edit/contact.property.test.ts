import { isUtf8 } from 'node:buffer';
import fc from 'fast-check';
import ICAL from 'ical.js';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { cardBytes, type Card } from '../../../src/vcard/syntax/card.ts';
import { readContact } from '../../../src/vcard/read/contact.ts';
import { MAX_CUSTOM_CHARS } from '../../../src/vcard/read/other-properties.ts';
import { joinLines } from '../../../src/vcard/read/labels.ts';
import { newContact } from '../../../src/vcard/edit/contact.ts';
import type { ContactEdit } from '../../../src/vcard/fields/model.ts';
import { caseBytes, caseNames, edit, parsed, reread, COMPARER, STAMP, v2, v3, v4 } from '../cards.ts';

const TRICKS = [
  '\\',
  '\\n',
  ';',
  ',',
  ':',
  '"',
  '=',
  '=3B',
  '^',
  ' ',
  '\t',
  'à',
  '京',
  '😀',
  'END:VCARD',
  '_$!<',
  '>!$_',
];
const piece = fc.oneof(fc.constantFrom(...TRICKS), fc.string({ unit: 'grapheme', maxLength: 4 }));
const textOf = (unit: fc.Arbitrary<string>) =>
  fc
    .array(unit, { maxLength: 40, size: 'max' })
    .map((pieces) => pieces.join('').trim())
    .filter((text) => text !== '');
const line = textOf(piece);
const lines = textOf(fc.oneof(piece, fc.constantFrom('\n', '\nEMAIL:x@y.test\n')));
const sample = fc.constantFrom(...caseNames()).map((name) => parsed(caseBytes(name)));

/** A comma parts two nicknames. */
const withoutCommas = (text: string) => text.replaceAll(',', '.');
/** Neither a date nor the name of a property. */
const asWords = (text: string) => `about then ${text}`;

function everyField(text: string, note: string) {
  const entries = [{ value: text, label: text }];
  return {
    singles: {
      formatted_name: text,
      given_name: text,
      family_name: text,
      nickname: withoutCommas(text),
      organization: text,
      department: text,
      title: text,
      role: text,
      note,
      birthday: { text: asWords(text) },
    },
    lists: {
      emails: entries,
      phones: entries,
      urls: entries,
      instant_messaging: entries,
      related: entries,
      addresses: [{ street: note, country: text }],
      categories: [text],
      custom_fields: [{ name: asWords(text), value: note }],
    },
  };
}

function expectEveryField(card: Card, text: string, note: string) {
  const entries = [{ value: text, label: text, types: [] }];
  expect(reread(card)).toMatchObject({
    name: text,
    name_parts: { given_name: text, family_name: text },
    nicknames: [withoutCommas(text)],
    organization: text,
    department: text,
    title: text,
    role: text,
    note,
    birthday: { text: asWords(text) },
    emails: entries,
    phones: entries,
    urls: entries,
    instant_messaging: entries,
    related: entries,
    addresses: [{ street: joinLines(note), country: text }],
    categories: [text],
    custom_fields: [{ name: asWords(text), value: note }],
    other_properties: [],
  });
}

const namesOf = (card: Card) => parsed(cardBytes(card)).lines.map(({ name }) => name);

test('any text in any field reads back equal and adds no property', () => {
  fc.assert(
    fc.property(fc.constantFrom(v2(), v3(), v4()), line, lines, (blank, text, note) => {
      // vCard 2.1 has no way to end a component with a backslash.
      fc.pre(!(blank.lines[0]?.isV21 && (text.endsWith('\\') || note.endsWith('\\'))));
      fc.pre(note.length <= MAX_CUSTOM_CHARS);
      const fill = ({ singles, lists }: ReturnType<typeof everyField>) =>
        edit(blank, { ...singles, add: lists }).card;
      const card = fill(everyField(text, note));
      expectEveryField(card, text, note);
      // A service's name that a parameter cannot hold gets a label line.
      const unlabelled = (names: string[]) => names.filter((name) => name !== 'X-ABLABEL');
      expect(unlabelled(namesOf(card))).toEqual(unlabelled(namesOf(fill(everyField('a', 'a')))));
      for (const row of cardBytes(card).toString('latin1').split('\r\n')) {
        expect(row.length).toBeLessThanOrEqual(75);
        expect(isUtf8(Buffer.from(row, 'latin1'))).toBe(true);
      }
    }),
  );
});

test('ical.js finds the same properties and texts in a new card', () => {
  const JCard = z.tuple(
    [z.string(), z.array(z.tuple([z.string(), z.unknown(), z.string()], z.unknown()))],
    z.unknown(),
  );
  fc.assert(
    fc.property(fc.constantFrom('3.0', '4.0'), line, lines, (version, title, note) => {
      // ical.js leaves an escaped semicolon in a vCard text as it is.
      fc.pre(!`${title}${note}`.includes(';'));
      const { card } = newContact({ formatted_name: title, title, note }, COMPARER, { ...STAMP, version });
      const [, properties] = JCard.parse(ICAL.parse(cardBytes(card).toString()));
      expect(properties.map(([name]) => name.toUpperCase())).toEqual(namesOf(card));
      const values = new Map(properties.map(([name, , , value]) => [name, value]));
      expect([values.get('fn'), values.get('title'), values.get('note')]).toEqual([title, title, note]);
    }),
  );
});

const change = fc.oneof<fc.Arbitrary<[ContactEdit, string[]]>[]>(
  line.map((title) => [{ title }, ['TITLE']]),
  line.map((department) => [{ department }, ['ORG']]),
  line.map((family_name) => [{ family_name }, ['N', 'FN']]),
  lines.map((append_note) => [{ append_note }, ['NOTE']]),
  line.map((value) => [{ add: { emails: [{ value, label: value }] } }, ['EMAIL', 'X-ABLABEL']]),
  line.map((category) => [{ add: { categories: [category] } }, ['CATEGORIES']]),
  fc.constant([{ clear: ['phones'] }, ['TEL', 'X-ABLABEL']]),
  fc.constant([{ birthday: { month: 1, day: 2 } }, ['BDAY']]),
);

test('an edit changes only its own lines and REV', () => {
  fc.assert(
    fc.property(sample, change, (card, [contactEdit, own]) => {
      const others = ({ opening, lines: all, closing, rest }: Card) => [
        opening,
        ...all.filter(({ name }) => name !== 'REV' && !own.includes(name)).map(({ raw }) => raw),
        closing + rest,
      ];
      expect(others(parsed(cardBytes(edit(card, contactEdit).card)))).toEqual(others(card));
    }),
  );
});

test('previous undoes an edit', () => {
  fc.assert(
    fc.property(sample, change, (card, [contactEdit]) => {
      const { card: changed, changedFields, previous } = edit(card, contactEdit);
      // A control character is never shown, so no caller can send it back.
      fc.pre(!previous.note?.includes('\x10'));
      const { emails, phones, categories, ...singles } = previous;
      const clear = changedFields.filter((field) => !(field in singles) && field !== 'formatted_name');
      const undone = edit(changed, { ...singles, clear, add: { emails, phones, categories } });
      expect(reread(undone.card)).toEqual({ ...readContact(card), modified: reread(changed).modified });
    }),
  );
});
