import { expect, test } from 'vitest';
import { cardBytes } from '../../../src/vcard/syntax/card.ts';
import { newContact } from '../../../src/vcard/edit/contact.ts';
import type { ListFields, SingleFields } from '../../../src/vcard/fields/model.ts';
import { body, refusal, REV, COMPARER, source, STAMP } from '../cards.ts';

test('writes a whole card with unquoted types', () => {
  const fields = {
    given_name: 'Jo',
    family_name: 'Doe',
    phones: [{ value: '1', types: ['cell', 'voice'], preferred: true }],
  };
  expect(cardBytes(newContact(fields, COMPARER, STAMP).card).toString()).toBe(
    source('3.0', 'UID:new-uid', 'FN:Jo Doe', 'N:Doe;Jo;;;', 'TEL;TYPE=CELL;TYPE=VOICE;TYPE=PREF:1', REV),
  );
});

test.each<[SingleFields & ListFields, string[]]>([
  [{ phones: [{ value: '555' }] }, ['FN:555', 'N:;;;;', 'TEL:555']],
  [{ organization: 'Firm' }, ['FN:Firm', 'N:;;;;', 'ORG:Firm', 'X-ABShowAs:COMPANY']],
  [{ formatted_name: 'Jo van Doe' }, ['FN:Jo van Doe', 'N:van Doe;Jo;;;']],
  [{ formatted_name: 'Mum', family_name: 'Doe' }, ['FN:Mum', 'N:Doe;;;;']],
])('%j is enough', (fields, lines) => {
  expect(body(newContact(fields, COMPARER, STAMP).card)).toEqual(['UID:new-uid', ...lines]);
});

test.each<[SingleFields & ListFields, string]>([
  [{}, 'needs something to be known by'],
  [{ note: 'x' }, 'needs something to be known by'],
  [{ emails: [{ value: 'a', replaces: 'b' }] }, 'emails[0].replaces has nothing to replace'],
])('refuses %j', (fields, message) => {
  expect(refusal(() => newContact(fields, COMPARER, STAMP))).toContain(message);
});
