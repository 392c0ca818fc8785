import type { Address, AddressParts } from '../fields/model.ts';
import type { Line } from '../syntax/line.ts';
import { labelOf, readTags } from './entries.ts';
import type { FieldLines, Stored } from './field-lines.ts';
import { joinLines } from './labels.ts';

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
export type AddressPart = (typeof ADDRESS_PARTS)[number];

/** RFC 9554's components for the house number and the street's name. */
const STREET_DETAILS = [10, 11];

export function readAddresses(lines: FieldLines): Stored<Address>[] {
  return lines.of('addresses').flatMap((line) => {
    const parts = partsOf(line);
    return parts ? { line, item: Object.assign(parts, readTags(line, labelOf(line, lines))) } : [];
  });
}

function partsOf(line: Line): AddressParts | undefined {
  const texts = line.components;
  const parts: AddressParts = {};
  for (const [index, part] of ADDRESS_PARTS.entries()) {
    const text = joinLines(texts[index] ?? '');
    if (text.trim() !== '') parts[part] = text;
  }
  if (parts.street === undefined) {
    const street = STREET_DETAILS.map((index) => texts[index] ?? '')
      .join(' ')
      .trim();
    if (street !== '') parts.street = joinLines(street);
  }
  if (Object.keys(parts).length > 0) return parts;
  // An address may exist only as printed: in the LABEL parameter, or in Google's eighth component.
  const printed = joinLines(
    line.parameter('LABEL')?.replaceAll('\\n', '\n') ?? texts[ADDRESS_PARTS.length] ?? '',
  );
  return printed.trim() === '' ? undefined : { street: printed };
}
