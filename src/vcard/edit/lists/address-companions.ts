// An address's printed forms and geodata, on its own line and on others.
import { say, type Message } from '../../../messages/message.ts';
import { rowOf, type KnownName } from '../../fields/kinds.ts';
import type { Address } from '../../fields/model.ts';
import { GROUP_LABEL } from '../../fields/properties.ts';
import { ADDRESS_PARTS, readAddresses, type AddressPart } from '../../read/addresses.ts';
import { CONTEXT_TYPES, readTags } from '../../read/entries.ts';
import { FieldLines, linesOf, type Stored } from '../../read/field-lines.ts';
import { describesGroup } from '../../read/labels.ts';
import type { Card } from '../../syntax/card.ts';
import type { Line } from '../../syntax/line.ts';
import { droppedWith, keptBeside } from '../change.ts';
import { bestMatches } from '../matching.ts';
import { holdsWords } from '../words.ts';
import type { SideEffects } from './list-kind.ts';

/** These spell out every part, so any change outdates them. The others only say where the place is. */
const PRINTED = ['LABEL', 'JSCOMPS'];
/** When one of these says something else, the address is another place. */
const LOCATING: readonly AddressPart[] = ['street', 'locality', 'region', 'country'];

function isElsewhere(overwritten: readonly AddressPart[]): boolean {
  return overwritten.some((part) => LOCATING.includes(part));
}

/** Past the seventh component come Google's printed form, or RFC 9554's flat, floor, house number and so on. */
export function hasStaleDetails({ components }: Line, overwritten: readonly AddressPart[]): boolean {
  const details = components.slice(ADDRESS_PARTS.length);
  const isPrinted = details.length === 1;
  return (
    details.some((text) => text.trim() !== '') &&
    (isPrinted || isElsewhere(overwritten) || overwritten.includes('extended'))
  );
}

/** What goes when these addresses change, or are removed. Only clearing takes a LABEL that has no ADR. */
export function addressCompanions(
  card: Card,
  entries: readonly Stored<Address>[],
  overwritten: readonly AddressPart[],
  areCleared: boolean,
): SideEffects {
  const { parameters = [], properties = [] } = rowOf('addresses').companions ?? {};
  const isStale = (name: string): boolean => PRINTED.includes(name) || isElsewhere(overwritten);
  const addresses = readAddresses(new FieldLines(card));
  const changing = new Set(linesOf(entries));
  const groups = new Set(entries.map(({ line }) => line.group));
  const present = parameters.filter((name) => entries.some(({ line }) => line.parameter(name) !== undefined));
  const dropped: (KnownName | Message)[] = present.filter(isStale);
  const kept: (KnownName | Message)[] =
    overwritten.length > 0 ? present.filter((name) => !isStale(name)) : [];
  if (entries.some(({ line }) => hasStaleDetails(line, overwritten)))
    dropped.push(say`the ADR parts past the seventh`);

  const lines: Line[] = [];
  let hasStrayLabel = false;
  for (const line of card.lines) {
    const isApples =
      line.group !== '' &&
      groups.has(line.group) &&
      line.name !== GROUP_LABEL &&
      (describesGroup(line) || line.name.startsWith('X-APPLE-'));
    const name =
      properties.find((known) => known === line.name) ??
      (isApples ? say`Apple's further details` : undefined);
    if (name === undefined) continue;
    const owners = ownersOf(line, addresses);
    const isCleared = areCleared && line.name === 'LABEL';
    if (!owners.some((owner) => changing.has(owner.line)) && !isCleared) {
      hasStrayLabel ||= line.name === 'LABEL' && owners.length === 0;
      continue;
    }
    // The card's own time zone is the person's, wherever the address is.
    const isShared =
      (line.name === 'TZ' && line.group === '') || owners.some((owner) => !changing.has(owner.line));
    if (isStale(line.name) && !isShared) {
      lines.push(line);
      dropped.push(name);
    } else if (overwritten.length > 0) kept.push(name);
  }
  // A LABEL that fits no address may be the old one in other words, unless that had its own.
  if (hasStrayLabel && overwritten.length > 0 && !dropped.includes('LABEL')) kept.push('LABEL');
  return {
    lines,
    parameters: present.filter(isStale),
    remarks: [...droppedWith('addresses', dropped), ...keptBeside('addresses', kept)],
  };
}

/** The LABEL lines that print this address alone, and that no group ties to it. */
export function ownLabelLines(card: Card, address: Stored<Address>): Line[] {
  const addresses = readAddresses(new FieldLines(card));
  return card.lines.filter((line) => {
    const [owner, other] = line.name === 'LABEL' && line.group === '' ? ownersOf(line, addresses) : [];
    return owner?.line === address.line && !other;
  });
}

/** The addresses that a line may describe. vCard 3.0 ties a LABEL to its ADR by nothing but their types. */
function ownersOf(line: Line, addresses: readonly Stored<Address>[]): readonly Stored<Address>[] {
  const inGroup = addresses.filter((address) => line.group !== '' && address.line.group === line.group);
  if (inGroup.length > 0 || describesGroup(line)) return inGroup;
  const contextOf = (types: readonly string[]): string[] =>
    types.filter((type) => CONTEXT_TYPES.includes(type));
  const context = contextOf(readTags(line).types);
  const hasContext = ({ item }: Stored<Address>): boolean =>
    item.types.some((type) => context.includes(type));
  if (line.name !== 'LABEL') return context.length > 0 ? addresses.filter(hasContext) : addresses;

  const prints = (text: string | undefined): boolean => text !== undefined && holdsWords(line.text, text);
  const candidates = bestMatches(addresses, [
    ({ item }) => prints(item.street ?? item.extended ?? item.po_box),
    hasContext,
    ({ item }) =>
      (context.length === 0 || contextOf(item.types).length === 0) &&
      (prints(item.postal_code) || prints(item.locality)),
    () => context.length === 0 && addresses.length === 1,
  ]);
  return [
    hasContext,
    ({ item }: Stored<Address>) => prints(item.locality),
    ({ item }: Stored<Address>) => prints(item.postal_code),
  ].reduce((left, test) => bestMatches(left, [test, () => true]), candidates);
}
