// Which entries an argument means. Twins are entries with one value and different types or labels.
import { say, type Message } from '../../../messages/message.ts';
import type { GivenTags, Tags, ValueComparer } from '../../fields/model.ts';
import type { Stored } from '../../read/field-lines.ts';
import { badArgument } from '../arguments.ts';
import { bestMatches, checkOneValue, loosely, splitQualifier } from '../matching.ts';
import type { ListKind } from './list-kind.ts';
import { standardType } from './type-words.ts';

/** Types that apps add by themselves. */
export const IMPLIED_TYPES = ['internet', 'voice'];

/** An entry's types and label as one set of words, since apps show either. */
export function tagWords({ types = [], label }: GivenTags, comparer: ValueComparer): Set<string> {
  const words = [...types, ...(label === undefined ? [] : [label])];
  return new Set(words.map((word) => standardType(loosely(word, comparer))));
}

function tagKey({ types = [], label }: GivenTags, comparer: ValueComparer): string {
  const own = types.map(standardType).filter((type) => !IMPLIED_TYPES.includes(type));
  return [...new Set(label === undefined ? own : [...own, loosely(label, comparer)])].toSorted().join('\n');
}

export function hasSameTags(a: GivenTags, b: GivenTags, comparer: ValueComparer): boolean {
  return tagKey(a, comparer) === tagKey(b, comparer);
}

export function hasTags(entry: Tags, tags: GivenTags, comparer: ValueComparer): boolean {
  const words = tagWords(entry, comparer);
  return [...tagWords(tags, comparer)].every((word) => words.has(word));
}

/** The twins that have these tags. One that has no others wins. */
function withTags<Item extends Tags>(
  twins: readonly Stored<Item>[],
  tags: GivenTags,
  comparer: ValueComparer,
): Stored<Item>[] {
  const having = twins.filter(({ item }) => hasTags(item, tags, comparer));
  return bestMatches(having, [({ item }) => hasSameTags(item, tags, comparer), () => true]);
}

/** The twin that an addition of the same value adjusts. */
export function closestTwin<Item extends Tags>(
  twins: readonly Stored<Item>[],
  { types = [], label, preferred }: GivenTags,
  comparer: ValueComparer,
): Stored<Item> | undefined {
  const tagSets = [{ types, label }, { types }, { label }].filter((tags) => tags.label ?? tags.types?.length);
  return [
    ...tagSets.flatMap((tags) => withTags(twins, tags, comparer)),
    ...twins.filter(({ item }) =>
      label === undefined ? preferred && item.preferred : item.label === undefined,
    ),
    ...twins,
  ][0];
}

export function describeEntry(value: string, { types = [], label, preferred }: GivenTags): string {
  const tags = [...types.filter((type) => type !== 'internet'), label, preferred && 'preferred'].filter(
    Boolean,
  );
  return tags.length > 0 ? `${value} (${tags.join(', ')})` : value;
}

/** The entries that `text` names: a value with all its twins, or one twin, as `value (type or label)`. */
export function entriesNamed<Item extends Tags, Given extends GivenTags>(
  list: ListKind<Item, Given>,
  stored: readonly Stored<Item>[],
  text: string,
  path: Message,
  comparer: ValueComparer,
): { entries: Stored<Item>[]; isQualified: boolean } {
  const matching = (value: string, among: readonly Stored<Item>[]): Stored<Item>[] =>
    bestMatches(among, list.naming(value));
  const checked = (entries: Stored<Item>[]): Stored<Item>[] => {
    checkOneValue(entries, (a, b) => list.isSameValue(a, b), path, list.remedy);
    return entries;
  };
  const plain = matching(text, stored);
  // A number matches by its digits, with or without a word in brackets, so only its exact text rules a twin out.
  const isExact = plain.some(
    ({ item }) => loosely(list.valueText(item), comparer) === loosely(text, comparer),
  );
  for (const { value, qualifier } of isExact ? [] : splitQualifier(text)) {
    const tests = list.naming(value);
    const twins = stored.filter((entry) => tests.some((test) => test(entry)));
    const [chosen] = [{ label: qualifier }, { types: qualifier.split(/[\s,/]+/) }]
      .map((tags) => matching(value, withTags(twins, tags, comparer)))
      .filter((entries) => entries.length > 0);
    if (chosen) return { entries: oneTwin(checked(chosen), path, comparer), isQualified: true };
    if (twins.length > 0 && plain.length === 0) {
      throw badArgument(
        path,
        say`has a type or label in brackets that no entry with this value has. Give one as the contact shows it.`,
      );
    }
  }
  const [first] = checked(plain);
  // Of two spellings that differ in nothing else, only the given one is meant: that is how a double is removed.
  const isTwin = (entry: Stored<Item>): boolean =>
    first !== undefined &&
    list.isSameValue(first, entry) &&
    (entry.line.name !== first.line.name || !hasSameTags(first.item, entry.item, comparer));
  const named = new Set(plain);
  return { entries: stored.filter((entry) => named.has(entry) || isTwin(entry)), isQualified: false };
}

function areAlike(entries: readonly Stored<Tags>[], comparer: ValueComparer): boolean {
  return new Set(entries.map(({ item }) => tagKey(item, comparer))).size <= 1;
}

function oneTwin<Item extends Tags>(
  entries: Stored<Item>[],
  path: Message,
  comparer: ValueComparer,
): Stored<Item>[] {
  if (entries.length > 0 && areAlike(entries, comparer)) return entries;
  throw badArgument(
    path,
    say`matches several entries with one value, and the types or label do not tell which is meant. Give those of one entry as the contact shows them, or write it as "value (type or label)".`,
  );
}

/** The twins that a replacement changes. Types that only chose one of them are not to replace its own. */
export function chooseTwin<Item extends Tags>(
  twins: Stored<Item>[],
  { types = [], label }: GivenTags,
  path: Message,
  comparer: ValueComparer,
): { entries: Stored<Item>[]; keepsTypes: boolean } {
  if (areAlike(twins, comparer)) return { entries: twins, keepsTypes: false };
  if (types.length === 0 && label === undefined) return { entries: twins, keepsTypes: true };
  const byBoth = withTags(twins, { types, label }, comparer);
  const byTypes = types.length > 0 ? withTags(twins, { types }, comparer) : [];
  const byLabel = label === undefined ? [] : withTags(twins, { label }, comparer);
  const entries = byBoth.length > 0 ? byBoth : [...byTypes, ...byLabel];
  return { entries: oneTwin(entries, path, comparer), keepsTypes: byTypes.length > 0 };
}
