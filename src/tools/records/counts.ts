// The rows of count_by, and the categories of list_groups.
import type { Count } from '../../../generated/handlers.ts';
import { sortKeyOf } from '../../books/index/indexed-card.ts';
import { countryOfAddress } from '../../search/places/countries.ts';
import { fold, lowerCase } from '../../search/text/fold.ts';
import { spelledOut } from '../../search/text/words.ts';
import type { Outline } from '../../search/outline.ts';
import { isInPlace } from '../../search/places/match.ts';
import { counted, say } from '../../messages/message.ts';
import type { ToolContext } from '../handler/handler.ts';
import { ordinal, type Row, Rows, textId } from '../handler/rows.ts';
import { categoryKey } from '../groups/categories.ts';

const LARGEST_COUNT = 999_999;

type CountedField = 'organization' | 'locality' | 'country' | 'category';

/** How many contacts have each value, largest first. With a `place`, only the addresses in it count. */
export function countRows(
  contacts: readonly Outline[],
  field: CountedField,
  place: string | undefined,
  context: ToolContext,
): Rows<Count> {
  const isCounted = place === undefined ? () => true : isInPlace(place);
  const lists = contacts.map(({ organizations, categories, places }) => {
    if (field === 'category') return categories;
    if (field === 'organization') return organizations;
    return places.filter(isCounted).flatMap((address) => address[field] ?? []);
  });
  const without = lists.filter((values) => values.length === 0).length;
  if (without > 0) context.note(say`Not counted: ${counted(without, 'contact')} with no ${field}.`);

  const keyOf =
    field === 'category' ? categoryKey : field === 'country' ? countryKey : nameKeysAmong(lists.flat());
  return new Rows(
    tally(lists, keyOf).map(({ key, spellings: [name = ''], count }) =>
      countRow(key, name, count, ordinal(LARGEST_COUNT - count)),
    ),
  );
}

/** The contacts' categories by name, or `only` these of them. */
export function categoryRows(contacts: readonly Outline[], only?: readonly string[]): Rows<Count> {
  const wanted = only && new Set(only.map(categoryKey));
  const lists = contacts.map(({ categories }) => categories);
  return new Rows(
    tally(lists, categoryKey)
      .filter(({ key }) => wanted?.has(key) ?? true)
      .map(({ key, spellings, count }) => countRow(key, spellings.toSorted()[0] ?? '', count)),
  );
}

function countRow(key: string, name: string, count: number, rank = ''): Row<Count> {
  return {
    id: textId(key),
    order: rank + sortKeyOf(name),
    load: () => ({ name, count, signals: { names: [name], texts: [name] } }),
  };
}

interface Tally {
  key: string;
  /** The most frequent first. */
  spellings: string[];
  count: number;
}

/** For each value, how many of the lists hold it. Values with one key are one value. */
function tally(lists: readonly (readonly string[])[], keyOf: (value: string) => string): Tally[] {
  const found = new Map<string, { count: number; lastList: number; uses: Map<string, number> }>();
  lists.forEach((values, list) => {
    for (const value of values) {
      const key = keyOf(value);
      if (key === '') continue;
      let entry = found.get(key);
      if (!entry) found.set(key, (entry = { count: 0, lastList: -1, uses: new Map() }));
      if (entry.lastList !== list) entry.count++;
      entry.lastList = list;
      entry.uses.set(value, (entry.uses.get(value) ?? 0) + 1);
    }
  });
  return [...found].map(([key, { count, uses }]) => {
    // A tie is settled by the text, so the order in which the server sent the cards does not matter.
    const ranked = [...uses].sort(([a, usesOfA], [b, usesOfB]) => usesOfB - usesOfA || (a < b ? -1 : 1));
    return { key, spellings: ranked.map(([spelling]) => spelling.trim()), count };
  });
}

function plainKey(name: string): string {
  return fold(name)
    .replace(/[.,]/g, '')
    .replace(/[\s-]+/g, ' ')
    .trim();
}

/** Keys for these names, equal whatever the case, accents and punctuation. Muenchen is München if that is among them. */
function nameKeysAmong(names: Iterable<string>): (name: string) => string {
  const shortKeys = new Map<string, string>();
  for (const name of new Set(names)) {
    const long = spelledOut(name);
    if (long !== lowerCase(name)) shortKeys.set(plainKey(long), plainKey(name));
  }
  return (name) => {
    const key = plainKey(name);
    return shortKeys.get(key) ?? key;
  };
}

function countryKey(name: string): string {
  return countryOfAddress(name) ?? plainKey(name);
}
