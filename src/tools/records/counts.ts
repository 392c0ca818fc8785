// The rows of count_by, and the categories of list_groups.
import type { Count } from '../../../generated/handlers.ts';
import { sortKeyOf } from '../../books/index/indexed-card.ts';
import { countryKey, nameKeysAmong, tally } from '../../search/filters/counts.ts';
import type { Outline } from '../../search/filters/outline.ts';
import { isInPlace } from '../../search/filters/places/match.ts';
import { counted, say } from '../../messages/message.ts';
import type { ToolContext } from '../contract/handler.ts';
import { ordinal, type Row, Rows, textId } from '../contract/rows.ts';
import { categoryKey } from '../resolve/categories.ts';

const LARGEST_COUNT = 999_999;

export type CountedField = 'organization' | 'locality' | 'country' | 'category';

/** How many contacts have each value, largest first. With a `place`, only the addresses in it count. */
export function countRows(
  contacts: readonly Outline[],
  field: CountedField,
  place: string | undefined,
  context: ToolContext,
): Rows<Count> {
  const isCounted = place === undefined ? () => true : isInPlace(place);
  const lists = contacts.map(({ organization, categories, places }) => {
    if (field === 'category') return categories;
    const values =
      field === 'organization' ? [organization] : places.filter(isCounted).map((address) => address[field]);
    return values.filter((value) => value !== undefined);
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
