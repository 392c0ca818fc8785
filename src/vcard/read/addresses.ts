import { addTo } from '../../text/multimap.ts';
import type { Address, AddressParts } from '../fields/model.ts';
import type { Line } from '../syntax/line.ts';
import { CONTEXT_TYPES, labelOf, readTags } from './entries.ts';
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

/** Keeps reading linear. On a card with more addresses, only its group ties a LABEL or GEO to one. */
const MAX_COMPARED = 50;

/** The addresses of the ADR lines. */
export function readAddresses(lines: FieldLines): Stored<Address>[] {
  return lines.of('addresses').flatMap((line) => {
    const parts = line.name === 'ADR' && partsOf(line);
    return parts ? { line, item: Object.assign(parts, readTags(line, labelOf(line, lines))) } : [];
  });
}

/** The addresses that the card has only as printed, in a LABEL line. The whole text is their street. */
export function readLabelAddresses(lines: FieldLines): Stored<Address>[] {
  const labels = lines.of('addresses').filter(({ name, text }) => name === 'LABEL' && text.trim() !== '');
  const addresses = labels.length > 0 ? readAddresses(lines) : [];
  if (addresses.length > MAX_COMPARED) return [];
  const describedBy = addressFinder(addresses);
  return labels
    .filter((line) => describedBy(line).length === 0)
    .map((line) => ({
      line,
      item: { street: joinLines(line.text.trim()), ...readTags(line, lines.groupLabel(line)) },
    }));
}

/** Finds the addresses that a LABEL, GEO or TZ line may describe: those of its group, or else the likeliest. */
export function addressFinder(addresses: readonly Stored<Address>[]): (line: Line) => Stored<Address>[] {
  const byGroup = new Map<string, Stored<Address>[]>();
  for (const address of addresses) addTo(byGroup, address.line.group, address);
  byGroup.delete('');
  const candidates = addresses.length > MAX_COMPARED ? [] : addresses.map(candidateOf);
  return (line) =>
    byGroup.get(line.group)?.slice(0, MAX_COMPARED) ??
    likeliest(line, candidates).map(({ address }) => address);
}

/** An address with its parts as `wordsOf` gives them. */
interface Candidate {
  address: Stored<Address>;
  contexts: string[];
  street?: string;
  locality?: string;
  postalCode?: string;
}

function candidateOf(address: Stored<Address>): Candidate {
  const { street, extended, po_box, locality, postal_code, types } = address.item;
  const words = (part?: string): string | undefined => part && wordsOf(part);
  return {
    address,
    contexts: contextsOf(types),
    street: words(street ?? extended ?? po_box),
    locality: words(locality),
    postalCode: words(postal_code),
  };
}

/** In lower case, with one space before and after each word, and without punctuation. An ideograph is a word. */
function wordsOf(text: string): string {
  return ` ${text.normalize().toLowerCase()} `
    .replace(/\p{Ideographic}/gu, ' $& ')
    .replace(/[^\p{L}\p{M}\p{N}]+/gu, ' ');
}

function contextsOf(types: readonly string[]): string[] {
  return types.filter((type) => CONTEXT_TYPES.includes(type));
}

/** vCard ties such a line to its ADR by nothing but their types, and many apps leave even those out. */
function likeliest(line: Line, candidates: readonly Candidate[]): Candidate[] {
  const contexts = contextsOf(readTags(line).types);
  const sharesType = (each: Candidate): boolean => each.contexts.some((type) => contexts.includes(type));
  if (line.name !== 'LABEL') return candidates.filter((each) => contexts.length === 0 || sharesType(each));

  const text = wordsOf(line.text);
  const prints =
    (part: 'street' | 'locality' | 'postalCode') =>
    (each: Candidate): boolean =>
      each[part] !== undefined && text.includes(each[part]);
  const signs = [prints('street'), sharesType, prints('locality'), prints('postalCode')];
  const hasOtherType = (each: Candidate): boolean =>
    contexts.length > 0 && each.contexts.length > 0 && !sharesType(each);
  if (contexts.length === 0 && candidates.length === 1) return [...candidates];
  const possible = candidates.filter((each) =>
    hasOtherType(each) ? prints('street')(each) : signs.some((sign) => sign(each)),
  );
  // The strongest sign that some of them have rules the others out.
  return signs.reduce((left, sign) => (left.some(sign) ? left.filter(sign) : left), possible);
}

/** vCard 4.0's place for the printed form. Its line breaks are also written as in a value. */
export function labelParameter(line: Line): string | undefined {
  return line.parameter('LABEL')?.replaceAll('\\n', '\n');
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
  const printed = joinLines(labelParameter(line) ?? texts[ADDRESS_PARTS.length] ?? '');
  return printed.trim() === '' ? undefined : { street: printed };
}
