import { isDeepStrictEqual } from 'node:util';
import { WRITABLE_FIELDS } from '../../vcard/fields/kinds.ts';
import type { Previous, WritableField } from '../../vcard/fields/model.ts';
import { pickFields, writableValues } from '../../vcard/read/writable.ts';
import type { Card } from '../../vcard/syntax/card.ts';
import { photosOf } from './restorable.ts';

/** The writable fields in which two states of a card differ, and what they were. */
export function compareFields(
  before: Card,
  after: Card,
): { changedFields: WritableField[]; previous: Previous } {
  const [was, is] = [writableValues(before, WRITABLE_FIELDS), writableValues(after, WRITABLE_FIELDS)];
  const changedFields = WRITABLE_FIELDS.filter((field) =>
    field === 'photo'
      ? !isDeepStrictEqual(photosOf(before), photosOf(after))
      : !isDeepStrictEqual(was[field], is[field]),
  );
  return { changedFields, previous: pickFields(was, changedFields) };
}
