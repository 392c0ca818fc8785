import { say } from '../../../messages/message.ts';
import { memoized } from '../../../text/memoized.ts';
import type { AddressParts, GivenAddress } from '../../fields/model.ts';
import { ADDRESS_PARTS, readAddresses, readLabelAddresses } from '../../read/addresses.ts';
import { FieldLines, linesOf, type Stored } from '../../read/field-lines.ts';
import { joinLines } from '../../read/labels.ts';
import type { Card } from '../../syntax/card.ts';
import type { Line } from '../../syntax/line.ts';
import {
  parametersOf,
  rewriteLine,
  styleOf,
  withComponents,
  writeLine,
  type Style,
} from '../../syntax/serialize.ts';
import { withLineFeeds } from '../arguments.ts';
import type { Given, Item } from '../items.ts';
import { exactTests, holdsWords, isShownAs, loosely, type Test } from '../matching.ts';
import { groupPrefix, removeLines, replaceLines } from '../revise.ts';
import { companionChanges, overwrittenParts, withoutStaleDetails } from './address-companions.ts';
import { editList, type ListEdit, type ListKind } from './list.ts';

/** What stands in for the street of an address that has none. */
const HEAD_ORDER = ['street', 'extended', 'po_box', 'locality', 'region', 'postal_code', 'country'] as const;
const STREET = ADDRESS_PARTS.indexOf('street');

export function editAddresses(card: Card, add: readonly GivenAddress[], call: ListEdit): Card {
  const { comparer } = call;
  const style = styleOf(card);
  /** Equal with or without the commas between a street's lines. */
  const keyOf = memoized((text) => loosely(text.replaceAll(',', ' '), comparer));
  const piecesOf = memoized((text) => text.split(/[,\n]/).map(keyOf));

  /**
   * The components that change. Another street in another locality is a whole address, and the parts that it lacks go.
   * Any other replacement corrects the parts that it gives. An addition only fills in what is missing.
   */
  function newParts(stored: Item, given: Given): Map<number, string> {
    const isReplacement = given.replaces !== undefined;
    const overwritten = overwrittenParts(stored, { ...stored, ...given });
    const hasOtherStreet =
      stored.street === undefined ? given.street !== undefined : overwritten.includes('street');
    const isWhole = isReplacement && hasOtherStreet && overwritten.includes('locality');
    const texts = new Map<number, string>();
    for (const [index, part] of ADDRESS_PARTS.entries()) {
      const [old, text] = [stored[part], given[part]];
      const isShown = (form: string): boolean => isShownAs(form, joinLines(text ?? ''), comparer);
      if (text === undefined) {
        if (old !== undefined && isWhole) texts.set(index, '');
      } else if (old === undefined || (isReplacement && !isShown(old) && !isShown(old.replaceAll(', ', ' '))))
        texts.set(index, withLineFeeds(text));
    }
    return texts;
  }

  /** By street, or by street and further parts between commas. */
  function naming(text: string): Test<Stored<Item>>[] {
    const wanted = piecesOf(text);
    const hasAllWanted = (item: Item): boolean => {
      const { postal_code = '', locality = '', region = '' } = item;
      const together = [
        `${postal_code} ${locality}`,
        `${locality} ${postal_code}`,
        `${region} ${postal_code}`,
        headOf(item),
      ];
      const known = new Set([
        ...ADDRESS_PARTS.flatMap((part) => piecesOf(item[part] ?? '')),
        ...together.map(keyOf),
      ]);
      return wanted.every((piece) => known.has(piece));
    };
    const byHead = [...exactTests(text, comparer), (head: string) => keyOf(head) === keyOf(text)];
    return [
      ...byHead.map(
        (test) =>
          ({ item }: Stored<Item>) =>
            test(headOf(item)),
      ),
      ({ item }) =>
        (wanted.includes(keyOf(headOf(item))) ||
          piecesOf(headOf(item)).every((piece) => wanted.includes(piece))) &&
        hasAllWanted(item),
      // A printed address has its town in the street too, so some of its lines are enough.
      ({ line, item }) =>
        line.name === 'LABEL' && wanted.every((piece) => piecesOf(headOf(item)).includes(piece)),
    ];
  }

  const kind: ListKind = {
    field: 'addresses',
    remedy: say`Follow the street with a comma and a part that tells them apart, such as the locality, or with its type in brackets.`,
    naming: (text) => naming(withLineFeeds(text)),
    holding: (given) => [
      ({ item }) =>
        keyOf(headOf(item)) === keyOf(headOf(given)) &&
        ADDRESS_PARTS.every(
          (part) => !item[part] || !given[part] || keyOf(item[part]) === keyOf(given[part]),
        ),
    ],
    isSameValue: (a, b) =>
      ADDRESS_PARTS.every((part) => keyOf(a.item[part] ?? '') === keyOf(b.item[part] ?? '')),
    draft: (given) => ({
      spelling: 'ADR',
      value: withComponents([], newParts({}, given), ADDRESS_PARTS.length, style),
      label: given.label,
    }),
    revalue({ line: old, item }, given) {
      const texts = newParts(item, given);
      if (texts.size === 0) return undefined;
      const line = old.name === 'LABEL' ? asAdr(old, style) : old;
      // A street that was read from elsewhere on the line moves into its own component.
      if (item.street !== undefined && !texts.has(STREET) && !line.components[STREET]?.trim())
        texts.set(STREET, item.street);
      const value = withComponents(line.split(';'), texts, ADDRESS_PARTS.length, style);
      return withoutStaleDetails(
        rewriteLine(line, { value }, style),
        overwrittenParts(item, { ...item, ...given }),
        style,
      );
    },
    companions: (outcomes) => companionChanges(card, outcomes),
  };
  const edited = editList(card, kind, add, call);
  if (!call.clear) return withPrintedAddressesKept(card, edited);
  return removeLines(
    edited,
    edited.lines.filter(({ name }) => name === 'LABEL'),
  );
}

function headOf(address: AddressParts): string {
  for (const part of HEAD_ORDER) if (address[part]) return address[part];
  return '';
}

/** An ADR line with the group and types of a LABEL line, and its text as the street. */
function asAdr(label: Line, style: Style): Line {
  const value = withComponents([], new Map([[STREET, label.text.trim()]]), ADDRESS_PARTS.length, style);
  return rewriteLine(label, { spelling: `${groupPrefix(label)}ADR`, value }, style);
}

/** Gives an address that is only a LABEL its own ADR, where it would now be read as a new address's printed form. */
function withPrintedAddressesKept(before: Card, after: Card): Card {
  const style = styleOf(after);
  const lines = new FieldLines(after);
  const stillShown = new Set(linesOf(readLabelAddresses(lines)));
  const hidden = linesOf(readLabelAddresses(new FieldLines(before))).filter((line) => !stillShown.has(line));
  const streets = hidden.length > 0 ? readAddresses(lines).map(({ item }) => headOf(item)) : [];
  const changes = new Map<Line, Line[]>();
  for (const label of hidden) {
    if (streets.some((street) => holdsWords(label.text, street))) continue;
    const { spelling, value } = asAdr(label, style);
    changes.set(label, [writeLine({ spelling, parameters: parametersOf(label), value }, style), label]);
  }
  return replaceLines(after, changes);
}
