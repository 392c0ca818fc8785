// Which properties a search covers and how much each counts, from the table of fields.
import { badArgument } from '../../messages/failure.ts';
import { join, quoted, say } from '../../messages/message.ts';
import { FIELD_NAMES, rowOf, type FieldName, type KnownName } from '../../vcard/fields/kinds.ts';
import { propertiesOf } from '../../vcard/fields/properties.ts';
import type { Search } from '../../vcard/fields/row.ts';

export type SearchProperty = KnownName;

/** In order of rank. */
const SEARCHED = new Map(
  FIELD_NAMES.flatMap((field) => {
    const { properties, search } = rowOf(field);
    if (!search) return [];
    const own = search.eachProperty ? propertiesOf(field) : [properties[0]];
    return [...own, ...(search.also ?? [])].map((property): [SearchProperty, Search] => [property, search]);
  }).toSorted(
    ([, a], [, b]) => b.weight - a.weight || Number(a.onRequest ?? false) - Number(b.onRequest ?? false),
  ),
);

/** In order of rank, so the names come first. */
export const SEARCH_PROPERTIES: readonly SearchProperty[] = [...SEARCHED.keys()];
export const NAME_PROPERTIES = SEARCH_PROPERTIES.filter((property) => SEARCHED.get(property)?.isName);

/** For each property that is searched, the place in `SEARCH_PROPERTIES` under which a match is reported. */
export const RANKS: ReadonlyMap<string, number> = new Map([
  ...FIELD_NAMES.flatMap((field) => {
    const rank = SEARCH_PROPERTIES.indexOf(rowOf(field).properties[0]);
    return rank < 0 ? [] : propertiesOf(field).map((property) => [property, rank] as const);
  }),
  ...SEARCH_PROPERTIES.map((property, rank) => [property, rank] as const),
]);

/** The properties that a `fields` argument selects, in order of rank. An empty one selects the usual. */
export function selectProperties(fields: readonly string[]): SearchProperty[] {
  if (fields.length === 0) return SEARCH_PROPERTIES.filter((property) => !SEARCHED.get(property)?.onRequest);
  const selected = new Set(fields.flatMap(propertiesNamed));
  return SEARCH_PROPERTIES.filter((property) => selected.has(property));
}

/** Callers also use the names that results have, in the singular or the plural. */
function propertiesNamed(given: string): readonly SearchProperty[] {
  const name = given.trim().toUpperCase();
  if (name === 'NAME') return ['FN', 'N'];
  const rank = RANKS.get(name);
  // RELATED is also the name of its field, and so stands for every spelling.
  if (rank !== undefined && name !== 'RELATED') return SEARCH_PROPERTIES.slice(rank, rank + 1);
  const singular = (word: string): string => word.toUpperCase().replace(/[ES]{1,4}$/, '');
  const field = FIELD_NAMES.find((known) => singular(known) === singular(name));
  const properties = field ? searchedFor(field) : [];
  if (properties.length > 0) return properties;
  throw badArgument(
    say`fields holds ${quoted(given)}, which cannot be searched. Use vCard property names: ${join(SEARCH_PROPERTIES)}.`,
  );
}

function searchedFor(field: FieldName): SearchProperty[] {
  const { search } = rowOf(field);
  const also = search?.eachProperty ? (search.also ?? []) : [];
  return [...propertiesOf(field), ...also].filter((property) => SEARCHED.has(property));
}

/** How much a match in a property counts, from 0 to 1. */
export function weightOf(property: SearchProperty): number {
  return SEARCHED.get(property)?.weight ?? 0;
}
