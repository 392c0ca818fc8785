import { say } from '../../../messages/message.ts';
import { withLineFeeds, type GivenAddress } from '../arguments.ts';
import type { List } from './list.ts';
import { isShownAs } from '../text.ts';
import { ADDRESS_PARTS, readEntries, type AddressParts } from '../../read/entries.ts';
import { exactTests, loosely, looseTest, type Test } from '../matching.ts';
import type { Address, ValueComparer } from '../../fields/model.ts';
import { withComponents } from '../../syntax/serialize.ts';

const SPOKEN_ORDER = [
  'street',
  'extended',
  'po_box',
  'locality',
  'region',
  'postal_code',
  'country',
] as const;

export function addressList(comparer: ValueComparer): List<Address, GivenAddress> {
  const agrees = (stored: string | undefined, given: string | undefined): boolean =>
    stored !== undefined && given !== undefined && loosely(stored, comparer) === loosely(given, comparer);
  return {
    field: 'addresses',
    remedy: say`Follow the street with a comma and a part that tells them apart, such as the locality.`,
    read: (card) => readEntries(card).addresses,
    naming: (text) => naming(withLineFeeds(text), comparer),
    holding: (given) => [
      (stored) =>
        agrees(headOf(stored), headOf(given)) &&
        ADDRESS_PARTS.every((part) => !stored[part] || !given[part] || agrees(stored[part], given[part])),
    ],
    identity: (address) => ADDRESS_PARTS.map((part) => loosely(address[part] ?? '', comparer)).join('\n'),
    draft(given, style) {
      const texts = new Map(ADDRESS_PARTS.map((part, index) => [index, withLineFeeds(given[part] ?? '')]));
      return { spelling: 'ADR', value: withComponents([], texts, ADDRESS_PARTS.length, style) };
    },
    revalue({ line, item }, given, style) {
      const texts = changedParts(item, given, comparer);
      if (texts.size === 0) return undefined;
      const street = ADDRESS_PARTS.indexOf('street');
      // A street that was read from the printed form shows only while every component is empty.
      if (item.street !== undefined && !texts.has(street) && line.components[street] !== item.street) {
        texts.set(street, item.street);
      }
      return { value: withComponents(line.split(';'), texts, ADDRESS_PARTS.length, style) };
    },
  };
}

/** The street, or what stands in for it. */
function headOf(address: AddressParts): string | undefined {
  return SPOKEN_ORDER.map((part) => address[part]).find(Boolean);
}

/** By street, or by street and further parts between commas. */
function naming(text: string, comparer: ValueComparer): Test<Address>[] {
  const pieces = (whole: string): string[] => whole.split(/[,\n]/).map((piece) => loosely(piece, comparer));
  const wanted = pieces(text);
  const byHead = [...exactTests(text, comparer), looseTest(text, comparer)];
  return [
    ...byHead.map((test) => (address: Address) => test(headOf(address) ?? '')),
    (address) => {
      const known = new Set(ADDRESS_PARTS.flatMap((part) => pieces(address[part] ?? '')));
      const hasHead = pieces(headOf(address) ?? '').every((piece) => wanted.includes(piece));
      return hasHead && wanted.every((piece) => known.has(piece));
    },
  ];
}

/**
 * A replacement with a street in another locality is a whole address, and parts that it lacks go. Any other
 * corrects the parts that it gives. An addition only fills in what is missing.
 */
function changedParts(stored: Address, given: GivenAddress, comparer: ValueComparer): Map<number, string> {
  const isReplacing = given.replaces !== undefined;
  const isElsewhere =
    given.locality !== undefined &&
    loosely(given.locality, comparer) !== loosely(stored.locality ?? '', comparer);
  const isWhole = isReplacing && given.street !== undefined && isElsewhere;
  const texts = new Map<number, string>();
  for (const [index, part] of ADDRESS_PARTS.entries()) {
    const old = stored[part];
    const text = withLineFeeds(given[part] ?? '');
    const isShown = (multiline: boolean): boolean => isShownAs(old ?? '', text, comparer, multiline);
    if (
      text === ''
        ? isWhole && old !== undefined
        : old === undefined || (isReplacing && !isShown(true) && !isShown(false))
    ) {
      texts.set(index, text);
    }
  }
  return texts;
}
