import { isDeepStrictEqual } from 'node:util';
import { updateContact } from '../../../generated/arguments.ts';
import type { Previous, WritableField } from '../../vcard/fields/model.ts';
import { readContact } from '../../vcard/read/contact.ts';
import type { Card } from '../../vcard/syntax/card.ts';
import { photosOf } from './restorable.ts';

const WRITABLE_FIELDS: readonly WritableField[] = updateContact.shape.clear.unwrap().element.options;

/** The writable fields in which two states of a card differ, and what they were. */
export function compareFields(
  before: Card,
  after: Card,
): { changedFields: WritableField[]; previous: Previous } {
  const [was, is] = [fieldsOf(before), fieldsOf(after)];
  const changedFields = WRITABLE_FIELDS.filter((field) =>
    field === 'photo'
      ? !isDeepStrictEqual(photosOf(before), photosOf(after))
      : !isDeepStrictEqual(was[field], is[field]),
  );
  return { changedFields, previous: Object.fromEntries(changedFields.map((field) => [field, was[field]])) };
}

function fieldsOf(card: Card): Previous {
  const { name, name_parts, nicknames, ...fields } = readContact(card);
  return { ...fields, ...name_parts, formatted_name: name, nickname: nicknames.join(', ') };
}
