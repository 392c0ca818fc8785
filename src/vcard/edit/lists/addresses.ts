import { join, say } from '../../../messages/message.ts';
import type { Address, AddressParts, GivenAddress, ValueComparer } from '../../fields/model.ts';
import { ADDRESS_PARTS, readAddresses, type AddressPart } from '../../read/addresses.ts';
import { FieldLines, type Stored } from '../../read/field-lines.ts';
import { joinLines } from '../../read/labels.ts';
import { rewriteLine, styleOf, withComponents } from '../../syntax/serialize.ts';
import { withLineFeeds } from '../arguments.ts';
import { exactTests, isShownAs, loosely, type Test } from '../matching.ts';
import { addressCompanions, hasStaleDetails, ownLabelLines } from './address-companions.ts';
import type { ListKind } from './list-kind.ts';

const SPOKEN_ORDER = [
  'street',
  'extended',
  'po_box',
  'postal_code',
  'locality',
  'region',
  'country',
] as const;
/** What stands in for the street of an address that has none. */
const HEAD_ORDER = ['street', 'extended', 'po_box', 'locality', 'region', 'postal_code', 'country'] as const;

export function addressList(comparer: ValueComparer, isCleared: boolean): ListKind<Address, GivenAddress> {
  /** Equal with or without the commas between a street's lines. */
  const keyOf = (text = ''): string => loosely(text.replaceAll(',', ' '), comparer);
  const agrees = (a: AddressParts, b: AddressParts): boolean =>
    keyOf(headOf(a)) === keyOf(headOf(b)) &&
    ADDRESS_PARTS.every((part) => !a[part] || !b[part] || keyOf(a[part]) === keyOf(b[part]));
  const differs = (stored: Address, given: AddressParts, part: AddressPart): boolean =>
    given[part] !== undefined &&
    stored[part] !== undefined &&
    withoutAccents(keyOf(given[part])) !== withoutAccents(keyOf(stored[part]));
  const hasOtherStreet = (stored: Address, given: GivenAddress): boolean =>
    given.replaces !== undefined &&
    given.street !== undefined &&
    (stored.street === undefined || differs(stored, given, 'street'));
  const isWhole = (stored: Address, given: GivenAddress): boolean =>
    hasOtherStreet(stored, given) && differs(stored, given, 'locality');

  /** The parts that say something else after the edit. Those that are only filled in or respelled are not. */
  const overwritten = (stored: Address, given: GivenAddress): AddressPart[] =>
    ADDRESS_PARTS.filter((part) => isWhole(stored, given) || differs(stored, given, part));

  /**
   * Another street in another locality is a whole address, and parts that it lacks go. Any other replacement
   * corrects the parts that it gives. An addition only fills in what is missing.
   */
  function newParts(stored: Address, given: GivenAddress): Map<number, string> {
    const texts = new Map<number, string>();
    for (const [index, part] of ADDRESS_PARTS.entries()) {
      const [old, text] = [stored[part], given[part]];
      if (text === undefined) {
        if (old !== undefined && isWhole(stored, given)) texts.set(index, '');
        continue;
      }
      const isShown =
        old !== undefined &&
        [old, old.replaceAll(', ', ' ')].some((form) => isShownAs(form, joinLines(text), comparer));
      if (old === undefined || (given.replaces !== undefined && !isShown))
        texts.set(index, withLineFeeds(text));
    }
    return texts;
  }

  /** By street, or by street and further parts between commas. */
  function naming(text: string): Test<Stored<Address>>[] {
    const pieces = (whole = ''): string[] => whole.split(/[,\n]/).map(keyOf);
    const wanted = pieces(text);
    const byHead = [...exactTests(text, comparer), (head: string) => keyOf(head) === keyOf(text)];
    return [
      ...byHead.map(
        (test) =>
          ({ item }: Stored<Address>) =>
            test(headOf(item) ?? ''),
      ),
      ({ item }) => {
        const { postal_code = '', locality = '', region = '' } = item;
        const together = [
          `${postal_code} ${locality}`,
          `${locality} ${postal_code}`,
          `${region} ${postal_code}`,
          headOf(item),
        ].map(keyOf);
        const known = new Set([...ADDRESS_PARTS.flatMap((part) => pieces(item[part])), ...together]);
        const hasHead =
          wanted.includes(keyOf(headOf(item))) ||
          pieces(headOf(item)).every((piece) => wanted.includes(piece));
        return hasHead && wanted.every((piece) => known.has(piece));
      },
    ];
  }

  return {
    field: 'addresses',
    remedy: say`Follow the street with a comma and a part that tells them apart, such as the locality, or with its type in brackets.`,
    read: (card) => readAddresses(new FieldLines(card)),
    prepare(given, card, path) {
      const onStreet = readAddresses(new FieldLines(card)).filter(
        ({ item }) => item.street && keyOf(item.street) === keyOf(given.street),
      );
      const isSecond =
        given.replaces === undefined &&
        onStreet.length > 0 &&
        !onStreet.some(({ item }) => agrees(item, given));
      const remark = say`${path} has the street of an address on the card, but differs in another part. To correct that one, give its street as replaces.`;
      return { given, remarks: isSecond ? [remark] : [] };
    },
    naming: (text) => naming(withLineFeeds(text)),
    holding: (given) => [({ item }) => agrees(item, given)],
    isSameValue: (a, b) => ADDRESS_PARTS.every((part) => keyOf(a.item[part]) === keyOf(b.item[part])),
    valueText: (address) =>
      SPOKEN_ORDER.flatMap((part) => address[part] ?? [])
        .map(joinLines)
        .join(', '),
    draft(given, card) {
      const texts = new Map(ADDRESS_PARTS.map((part, index) => [index, withLineFeeds(given[part] ?? '')]));
      return {
        spelling: 'ADR',
        value: withComponents([], texts, ADDRESS_PARTS.length, styleOf(card)),
        label: given.label,
      };
    },
    revalue({ line, item }, given, style) {
      const texts = newParts(item, given);
      if (texts.size === 0) return undefined;
      const street = ADDRESS_PARTS.indexOf('street');
      // A street that was read from elsewhere on the line moves into its own component.
      if (item.street !== undefined && !texts.has(street) && !line.components[street]?.trim())
        texts.set(street, item.street);
      const count = hasStaleDetails(line, overwritten(item, given)) ? ADDRESS_PARTS.length : undefined;
      return rewriteLine(
        line,
        { value: withComponents(line.split(';').slice(0, count), texts, ADDRESS_PARTS.length, style) },
        style,
      );
    },
    typedAlike: ownLabelLines,
    sideEffects(card, entries, given) {
      const parts = given ? entries.flatMap(({ item }) => overwritten(item, given)) : ADDRESS_PARTS;
      const effects = addressCompanions(card, entries, parts, isCleared);
      if (!given) return effects;
      const unnamed = (applies: typeof isWhole): AddressPart[] =>
        ADDRESS_PARTS.filter(
          (part) =>
            given[part] === undefined &&
            entries.some(({ item }) => item[part] !== undefined && applies(item, given)),
        );
      const lost = unnamed(isWhole);
      const kept = unnamed(
        (stored) =>
          !isWhole(stored, given) && (hasOtherStreet(stored, given) || differs(stored, given, 'locality')),
      );
      const remarks = [
        ...(lost.length > 0
          ? [say`The address is replaced whole, so the parts that were not given go: ${join(lost)}.`]
          : []),
        ...(kept.length > 0
          ? [say`The address keeps the parts that were not given, so check them: ${join(kept)}.`]
          : []),
      ];
      return { ...effects, remarks: [...remarks, ...effects.remarks] };
    },
  };
}

function headOf(address: AddressParts): string | undefined {
  return HEAD_ORDER.map((part) => address[part]).find(Boolean);
}

function withoutAccents(text: string): string {
  return text.normalize('NFD').replace(/[\u0300-\u036f]/g, '');
}
