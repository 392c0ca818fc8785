import type { Card } from '../syntax/card.ts';
import { isSameDate, readDate } from './dates.ts';
import { groupLabels, parameterLabel } from './labels.ts';
import type { Line } from '../syntax/line.ts';
import type { Address, CardDate, Entry } from '../fields/model.ts';
import { typeWords } from '../syntax/parameters.ts';
import { meaningOf, valueText, type EntryField, type Meaning } from '../fields/vendors.ts';

/** A value with the line that it was read from. */
export interface Held<T> {
  readonly line: Line;
  readonly item: T;
}

export interface HeldDate extends Held<CardDate> {
  readonly field: Meaning['field'];
  readonly label: string | undefined;
}

export type Traits = Omit<Entry, 'value'>;

export type AddressParts = Omit<Address, keyof Traits>;

export type Entries = Record<EntryField, Held<Entry>[]> & {
  addresses: Held<Address>[];
  dates: HeldDate[];
};

/** In the order of ADR's components. */
export const ADDRESS_PARTS = [
  'po_box',
  'extended',
  'street',
  'locality',
  'region',
  'postal_code',
  'country',
] as const;

export function readEntries(card: Card): Entries {
  const labels = groupLabels(card);
  const entries: Entries = {
    emails: [],
    phones: [],
    urls: [],
    instant_messaging: [],
    related: [],
    addresses: [],
    dates: [],
  };
  for (const line of card.lines) {
    const meaning = meaningOf(line);
    if (!meaning || meaning.field === 'nicknames') continue;
    const { field } = meaning;
    const label = labels.get(line.group) ?? parameterLabel(line) ?? meaning.label;
    if (field === 'addresses') {
      const item = readAddress(line, label, labels.get(line.group));
      if (item) entries.addresses.push({ line, item });
    } else if (field === 'birthday' || field === 'anniversary' || field === 'dates') {
      const item = readDate(line, valueText(line));
      if (item) entries.dates.push({ line, item, field, label });
    } else {
      const value = entryValue(field, valueText(line));
      if (value !== '') entries[field].push({ line, item: { value, ...readTraits(line, label) } });
    }
  }
  return entries;
}

export function entryValue(field: EntryField, text: string): string {
  return field === 'phones' ? text.trim().replace(/^tel: */i, '') : text.trim();
}

export function readTraits(line: Line, label: string | undefined): Traits {
  const words = typeWords(line.parameters);
  const traits: Traits = { types: words.filter((word) => word !== 'pref') };
  if (label !== undefined) traits.label = label;
  if (words.includes('pref') || line.parameter('PREF') === '1') traits.preferred = true;
  return traits;
}

function readAddress(
  line: Line,
  label: string | undefined,
  groupLabel: string | undefined,
): Address | undefined {
  const texts = line.components;
  const parts: AddressParts = {};
  for (const [index, part] of ADDRESS_PARTS.entries()) {
    const text = texts[index];
    if (text?.trim()) parts[part] = text;
  }
  if (Object.keys(parts).length > 0) return Object.assign(parts, readTraits(line, label));
  // An address may exist only as printed: in the LABEL parameter, or in Google's eighth component.
  const printed = line.parameter('LABEL')?.replaceAll('\\n', '\n') ?? texts[ADDRESS_PARTS.length];
  return printed?.trim() ? { street: printed, ...readTraits(line, groupLabel) } : undefined;
}

/** The date that a field shows, followed by the other lines that repeat it. */
export function datesOf(dates: readonly HeldDate[], field: 'birthday' | 'anniversary'): HeldDate[] {
  const candidates = dates.filter((date) => date.field === field);
  for (const date of dates) {
    if (field === 'anniversary' && date.field === 'dates' && date.label?.toLowerCase() === field) {
      candidates.push(date);
    }
  }
  const [shown] = candidates;
  if (!shown) return [];
  const alternative = shown.line.parameter('ALTID');
  return candidates.filter(
    ({ line, item }) =>
      isSameDate(item, shown.item) || (alternative !== undefined && line.parameter('ALTID') === alternative),
  );
}
