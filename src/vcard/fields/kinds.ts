// The table's fields by kind, as types and as lists.
import type { Kind, Row } from './row.ts';
import { FIELDS } from './table.ts';

type Table = typeof FIELDS;
export type FieldName = keyof Table;
export type FieldOf<Wanted extends Kind> = {
  [Field in FieldName]: Table[Field]['kind'] extends Wanted ? Field : never;
}[FieldName];

/** Every upper-case string literal anywhere in `T`. */
type UpperCaseIn<T> = T extends string
  ? Extract<T, Uppercase<T>>
  : T extends readonly unknown[]
    ? UpperCaseIn<T[number]>
    : T extends object
      ? UpperCaseIn<T[keyof T]>
      : never;
/** The properties and parameters that the table names. Unlike a card's own, these may stand in a message. */
export type KnownName = UpperCaseIn<Table>;

export function rowOf(field: FieldName): Row<KnownName> {
  return FIELDS[field];
}

export const FIELD_NAMES = Object.keys(FIELDS).filter((name): name is FieldName => name in FIELDS);

export function fieldsOf<Wanted extends Kind>(...kinds: Wanted[]): FieldOf<Wanted>[] {
  return FIELD_NAMES.filter((field): field is FieldOf<Wanted> =>
    kinds.some((kind) => kind === FIELDS[field].kind),
  );
}

/** The fields whose value is one string. */
export const TEXT_FIELDS = fieldsOf('display-name', 'name-part', 'text', 'nickname', 'organization', 'note');
export const DATE_FIELDS = fieldsOf('date');
export const ENTRY_FIELDS = fieldsOf('entries');
export const LIST_FIELDS = fieldsOf('entries', 'addresses', 'dates', 'categories');
export const WRITABLE_FIELDS = [
  ...TEXT_FIELDS,
  ...DATE_FIELDS,
  ...LIST_FIELDS,
  ...fieldsOf('jobs', 'custom', 'photo'),
];

/** The keys of a `Contact`, except `photo`. It shows the name's fields as `name`, `name_parts` and `nicknames`. */
export const CONTACT_FIELDS = [
  'name',
  'name_parts',
  'nicknames',
  ...fieldsOf(
    'text',
    'organization',
    'jobs',
    'note',
    'date',
    'entries',
    'addresses',
    'dates',
    'categories',
    'custom',
    'read-only',
  ),
  'version',
  'other_properties',
] as const;

export type TextField = (typeof TEXT_FIELDS)[number];
export type DateField = (typeof DATE_FIELDS)[number];
export type EntryField = (typeof ENTRY_FIELDS)[number];
export type ListField = (typeof LIST_FIELDS)[number];

/** A value for each of some fields. */
export function byField<Field extends FieldName, Value>(
  fields: readonly Field[],
  valueOf: (field: Field) => Value,
): Record<Field, Value>;
export function byField(fields: readonly FieldName[], valueOf: (field: FieldName) => unknown): object {
  const values: Record<string, unknown> = {};
  for (const field of fields) values[field] = valueOf(field);
  return values;
}
