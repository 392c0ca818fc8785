// An address's printed forms and geodata, on its own line and on others.
import { rowOf } from '../../fields/kinds.ts';
import type { Address } from '../../fields/model.ts';
import {
  ADDRESS_PARTS,
  addressFinder,
  readAddresses,
  readLabelAddresses,
  type AddressPart,
} from '../../read/addresses.ts';
import { FieldLines, linesOf, type Stored } from '../../read/field-lines.ts';
import { isAppleDetail } from '../../read/labels.ts';
import type { Card } from '../../syntax/card.ts';
import { joinEscaped } from '../../syntax/escapes.ts';
import type { Line } from '../../syntax/line.ts';
import { parametersOf, rewriteLine, styleOf, type Style } from '../../syntax/serialize.ts';
import { typesOnlyIn, type Item } from '../items.ts';
import { wordsOf } from '../matching.ts';
import { retyped } from './tags.ts';

/**
 * These repeat the address's text, so any change outdates them. The others, such as GEO, survive a
 * corrected postcode.
 */
const PRINTED = ['LABEL', 'JSCOMPS'];
/** When one of these says something else, the address is another place. */
const LOCATING: readonly AddressPart[] = ['street', 'locality', 'region', 'country'];

/** The parts that say something else afterwards. Those that are only filled in or spelled anew do not. */
export function overwrittenParts(before: Item, after: Item): AddressPart[] {
  const keyOf = (text = ''): string =>
    wordsOf(text.normalize('NFD').replace(/[\u0300-\u036f]/g, '')).join(' ');
  return ADDRESS_PARTS.filter(
    (part) => before[part] !== undefined && keyOf(before[part]) !== keyOf(after[part]),
  );
}

function isStale(companion: string, overwritten: readonly AddressPart[]): boolean {
  return PRINTED.includes(companion) || overwritten.some((part) => LOCATING.includes(part));
}

/** An ADR line whose value has changed, less what on it describes the old value. */
export function withoutStaleDetails(line: Line, overwritten: readonly AddressPart[], style: Style): Line {
  const stale = rowOf('addresses').companions?.parameters?.filter((name) => isStale(name, overwritten)) ?? [];
  // Past the seventh component come Google's printed form, or RFC 9554's flat, floor, house number and so on.
  const details = line.components.slice(ADDRESS_PARTS.length);
  const areStale =
    isStale(details.length === 1 ? 'LABEL' : 'ADR', overwritten) || overwritten.includes('extended');
  const count = areStale && details.some((text) => text.trim() !== '') ? ADDRESS_PARTS.length : undefined;
  const value = joinEscaped(line.split(';').slice(0, count), ';', style.isV21);
  return rewriteLine(line, { parameters: parametersOf(line, ...stale), value }, style);
}

/**
 * Removes a LABEL, GEO or similar line once all addresses that it may describe have changed. A LABEL that
 * stays gets its address's new types.
 */
export function companionChanges(
  card: Card,
  outcomes: ReadonlyMap<Stored<Item>, Stored<Item> | undefined>,
): Map<Line, Line[]> {
  const style = styleOf(card);
  const byLine = new Map([...outcomes].map(([before, after]) => [before.line, after?.item]));
  const isOutdatedFor = (line: Line, { line: own, item }: Stored<Address>): boolean => {
    const after = byLine.get(own);
    if (!after) return byLine.has(own);
    return (
      ADDRESS_PARTS.some((part) => item[part] !== after[part]) &&
      isStale(line.name, overwrittenParts(item, after))
    );
  };
  const changes = new Map<Line, Line[]>();
  for (const [line, owners] of outcomes.size > 0 ? companionLines(card) : []) {
    const [owner, other] = owners;
    // The card's own time zone is the person's, wherever the address is.
    if (!owner || (line.name === 'TZ' && line.group === '')) continue;
    const after = byLine.get(owner.line);
    if (owners.every((each) => isOutdatedFor(line, each))) changes.set(line, []);
    else if (after && !other && line.name === 'LABEL' && line.group === '') {
      const [added, dropped] = [typesOnlyIn(after, owner.item), typesOnlyIn(owner.item, after)];
      const preferred = after.preferred === owner.item.preferred ? undefined : after.preferred === true;
      if (added.length + dropped.length > 0 || preferred !== undefined)
        changes.set(line, [retyped(line, { added, dropped, preferred }, style)]);
    }
  }
  return changes;
}

/** The lines that describe an address, each with the addresses that it may belong to. */
export function companionLines(card: Card): Map<Line, readonly Stored<Address>[]> {
  const lines = new FieldLines(card);
  const addresses = readAddresses(lines);
  const printedOnly = new Set(linesOf(readLabelAddresses(lines)));
  const properties = new Set<string>(rowOf('addresses').companions?.properties);
  const describedBy = addressFinder(addresses);
  const owners = new Map<Line, readonly Stored<Address>[]>();
  for (const line of card.lines) {
    if (isAppleDetail(line))
      owners.set(
        line,
        describedBy(line).filter((each) => each.line.group === line.group),
      );
    else if (properties.has(line.name) && !printedOnly.has(line)) owners.set(line, describedBy(line));
  }
  return owners;
}
