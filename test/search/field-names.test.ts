import { expect, test } from 'vitest';
import { fieldsNamed, shownFields } from '../../src/search/field-names.ts';

test.each([
  ['emails', 'EMAILS|email|E-Mail|email addresses'],
  ['phones', 'phone|TEL|phone_numbers|mobile'],
  ['addresses', 'address|ADR|city|cities|addresses.locality|zip|country'],
  ['organization', 'company|companies|Organisation|ORG'],
  ['name_parts', 'given_name|lastName|N'],
  ['name', 'names|FN|formatted_name'],
  ['nicknames', 'nickname'],
  ['categories', 'category|tags'],
  ['note', 'notes'],
  ['anniversary', 'anniversaries'],
  ['dates', 'date'],
])('show takes %s as %s', (field, guesses) => {
  for (const guess of guesses.split('|')) expect(shownFields([guess]), guess).toEqual([field]);
});

test('one entry may hold several names, and none means the usual summary', () => {
  expect(shownFields(['email, birthday'])).toEqual(['emails', 'birthday']);
  expect(shownFields([])).toBeUndefined();
});

test('has and missing tell a part from its field', () => {
  expect(fieldsNamed(['surname', 'City', 'mobile'], 'missing')).toEqual(['family_name', 'locality', 'cell']);
});

test.each(['shoe size', 'constructor', '__proto__', 's', '.'])(
  '%s is refused with the valid names',
  (name) => {
    expect(() => fieldsNamed([name], 'has')).toThrow(/^has holds .* Use: name, .*addresses/);
  },
);

test.each(['photo', 'Photos', 'picture', 'image'])('%s is refused with the reason', (name) => {
  expect(() => shownFields([name])).toThrow('never asks the server for photos');
});
