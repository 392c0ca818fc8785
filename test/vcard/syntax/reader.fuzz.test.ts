import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  cardBytes,
  cardCount,
  keepProperties,
  packCard,
  unpackCard,
  parseCard,
  withoutPhotos,
} from '../../../src/vcard/syntax/card.ts';
import { differingProperties } from '../../../src/vcard/read/compare.ts';
import { parameterTexts, propertyTexts, readContact } from '../../../src/vcard/read/contact.ts';
import { readGroup } from '../../../src/vcard/read/groups.ts';
import { importCard } from '../../../src/vcard/import/import-card.ts';
import { isFailure } from '../../../src/messages/failure.ts';
import { caseBytes, caseNames, edit, reread, STAMP } from '../cards.ts';

const TOKENS = [
  ...'\r\n|\r\n|\r\n|\n|\r|\r\n | |:|:|;|,|=|"|\\|.|^|=\r\n|=C3|\xc3|\xef\xbb\xbf|a|1|--0229|data:|item1.'.split(
    '|',
  ),
  ...'BEGIN:VCARD|END:VCARD|VERSION:2.1|VERSION:4.0|AGENT:|KIND:group|N|FN:|ADR|TEL|NOTE|PHOTO|BDAY|X-ABLabel|REV:'
    .split('|')
    .map((start) => `\r\n${start}`),
  ';ENCODING=QUOTED-PRINTABLE',
  ';BASE64',
  ';CHARSET=utf-16',
  ';TYPE=',
];

const soup = fc
  .array(fc.constantFrom(...TOKENS), { maxLength: 60, size: 'max' })
  .map((tokens) => Buffer.from(`BEGIN:VCARD\r\n${tokens.join('')}`, 'latin1'));
const damaged = fc
  .tuple(fc.constantFrom(...caseNames()).map(caseBytes), fc.nat(400), fc.nat(20), fc.uint8Array())
  .map(([bytes, at, cut, noise]) => Buffer.concat([bytes.subarray(0, at), noise, bytes.subarray(at + cut)]));
const anyBytes = fc.oneof(
  soup,
  damaged,
  fc.uint8Array().map((bytes) => Buffer.from(bytes)),
);

test('whatever parses is read without an exception and written back byte for byte', () => {
  fc.assert(
    fc.property(anyBytes, (bytes) => {
      const card = parseCard(bytes);
      if (!card) return;
      expect(cardBytes(card)).toEqual(bytes);
      for (const read of [readContact, propertyTexts, parameterTexts, readGroup, cardCount]) read(card);
      expect(readContact(withoutPhotos(card)).photo).toBeUndefined();
      expect(readContact(unpackCard(packCard(keepProperties(card, new Set(['NOTE']))))).note).toBe(
        readContact(card).note,
      );
      expect(differingProperties(card, card)).toEqual([]);
    }),
  );
});

test('an edit of a damaged card reads back and leaves its other values alone', () => {
  fc.assert(
    fc.property(anyBytes, (bytes) => {
      const card = parseCard(bytes);
      if (!card) return;
      const after = reread(edit(card, { role: 'Rôle' }).card);
      expect(after).toEqual({ ...readContact(card), role: 'Rôle', modified: '2026-01-02T03:04:05Z' });
    }),
  );
});

test('any pasted text is refused in our own words, or becomes a card that needs no more mending', () => {
  fc.assert(
    fc.property(anyBytes, fc.constantFrom('3.0', '4.0'), (bytes, version) => {
      const options = { stamp: STAMP, accepts: [version] };
      let text;
      try {
        text = cardBytes(importCard(bytes.toString(), options).card).toString();
      } catch (error) {
        if (isFailure(error, 'bad_argument')) return;
        throw error;
      }
      expect(importCard(text, options).notes).toEqual([]);
    }),
  );
});

test.each(['a', '\\', ';', '"', '\r\n ', '=\r\n', 'a.', ' '])(
  'reads a megabyte of %j in any place',
  (unit) => {
    const run = unit.repeat(2 ** 20 / unit.length);
    const text = `BEGIN:VCARD\r\nFN:Ada\r\nTEL;${run}:1\r\nN;QUOTED-PRINTABLE:${run}x\r\nBDAY:${run}x\r\n${run}`;
    const card = parseCard(Buffer.from(text));
    expect(card && readContact(card).name).toBe('Ada');
  },
);
