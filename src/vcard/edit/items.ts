// The entries of every list in one shape, and as one line of text.
import { LIST_FIELDS } from '../fields/kinds.ts';
import type { AddressParts, CardDate, Tags } from '../fields/model.ts';
import { readAddresses, readLabelAddresses } from '../read/addresses.ts';
import { readLabelledDates } from '../read/date-fields.ts';
import { readEntries } from '../read/entries.ts';
import type { FieldLines, Stored } from '../read/field-lines.ts';
import { joinLines } from '../read/labels.ts';
import { readOtherProperties } from '../read/other-properties.ts';
import { listItems } from '../read/texts.ts';

/** An entry has a `value`, the parts of an address or those of a date. A custom field's name is its `label`. */
export interface Item extends Partial<Tags>, AddressParts, CardDate {
  value?: string;
}

/** An entry as an argument. */
export type Given = Item & { replaces?: string };

/** The lists that a call can add to. */
export const ITEM_FIELDS = [...LIST_FIELDS, 'custom_fields' as const];
export type ItemField = (typeof ITEM_FIELDS)[number];
export const JOB_FIELDS = ['organization', 'department', 'title', 'role'] as const;
/** Types that apps add by themselves. */
export const IMPLIED_TYPES = ['internet', 'voice'];

const SPOKEN_ORDER = [
  'street',
  'extended',
  'po_box',
  'postal_code',
  'locality',
  'region',
  'country',
] as const;

export function isAmong<Field extends string>(fields: readonly Field[], field: string): field is Field {
  return fields.some((each) => each === field);
}

export function readItems(lines: FieldLines, field: ItemField): Stored<Item>[] {
  switch (field) {
    case 'addresses':
      return [...readAddresses(lines), ...readLabelAddresses(lines)];
    case 'custom_fields':
      return readOtherProperties(lines).custom.map(({ line, item }) => ({
        line,
        item: { value: item.value, label: item.name },
      }));
    case 'dates':
      return readLabelledDates(lines);
    case 'categories': {
      const lineOf = new Map(
        lines.of(field).flatMap((line) => listItems(line).map((value) => [value, line])),
      );
      return [...lineOf].map(([value, line]) => ({ line, item: { value } }));
    }
    default:
      return readEntries(lines, field);
  }
}

/** The value without its types and label. */
export function valueOf(item: Item): string {
  if (item.value !== undefined) return item.value;
  const parts = SPOKEN_ORDER.flatMap((part) => item[part] ?? []);
  return parts.length > 0 ? parts.map(joinLines).join(', ') : (item.text ?? dateDigits(item, '-'));
}

/** `value (types, label, preferred)`. */
export function itemText(item: Item): string {
  const { types = [], label, preferred } = item;
  const tags = [...types.filter((type) => type !== 'internet'), label, preferred && 'preferred'].filter(
    Boolean,
  );
  return tags.length > 0 ? `${valueOf(item)} (${tags.join(', ')})` : valueOf(item);
}

export function typesOnlyIn({ types = [] }: Item, other: Item): string[] {
  const others = new Set(other.types);
  return types.filter((type) => !others.has(type));
}

export function dateDigits({ year, month, day }: CardDate, separator: '-' | ''): string {
  const digits = [
    year?.toString().padStart(4, '0'),
    month?.toString().padStart(2, '0'),
    day?.toString().padStart(2, '0'),
  ];
  const omitted = year !== undefined ? '' : month !== undefined ? '--' : '---';
  return omitted + digits.filter(Boolean).join(separator);
}
