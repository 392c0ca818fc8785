// A card's fields under the names by which they are written, as `previous` shows them.
import { DATE_FIELDS, LIST_FIELDS, rowOf, TEXT_FIELDS } from '../fields/kinds.ts';
import type { Previous, WritableField } from '../fields/model.ts';
import type { Card } from '../syntax/card.ts';
import { readContact } from './contact.ts';
import { FieldLines } from './field-lines.ts';
import { readText, wholeText } from './texts.ts';

/** A text field has what setting it overwrites or, if it is among `whole`, what clearing it takes away. */
export function writableValues(card: Card, whole: readonly WritableField[] = []): Previous {
  const lines = new FieldLines(card);
  const values = pickFields(readContact(card), [...DATE_FIELDS, ...LIST_FIELDS, 'photo']);
  for (const field of TEXT_FIELDS) {
    const isWhole = whole.includes(field) && rowOf(field).kind !== 'display-name';
    values[field] = isWhole ? wholeText(lines, field) : readText(lines, field);
  }
  return values;
}

export function pickFields(values: Previous, fields: readonly WritableField[]): Previous {
  const picked: Previous = {};
  const copy = <Field extends WritableField>(field: Field): void => {
    if (values[field] !== undefined) picked[field] = values[field];
  };
  fields.forEach(copy);
  return picked;
}
