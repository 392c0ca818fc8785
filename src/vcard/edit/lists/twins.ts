// Which entries an argument means. Twins are entries with one value and different types or labels.
import { say, type Message } from '../../../messages/message.ts';
import type { GivenTags } from '../../fields/model.ts';
import type { Stored } from '../../read/field-lines.ts';
import { badValue } from '../arguments.ts';
import { IMPLIED_TYPES, valueOf, type Item } from '../items.ts';
import {
  bestMatches,
  loosely,
  matchesNothing,
  MAX_COMPARED,
  type Test,
  type ValueComparer,
} from '../matching.ts';
import { standardType } from './type-words.ts';

/** How the entries of one list are named in `remove` and `replaces`. */
export interface Naming {
  /** Tests for an entry that `text` names, the strictest first. */
  naming(text: string): Test<Stored<Item>>[];
  isSameValue(a: Stored<Item>, b: Stored<Item>): boolean;
  /** How to tell apart values that one text matches. */
  readonly remedy?: Message;
}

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

export function hasTags(entry: GivenTags, tags: GivenTags, comparer: ValueComparer): boolean {
  const words = tagWords(entry, comparer);
  return [...tagWords(tags, comparer)].every((word) => words.has(word));
}

/** The twins with exactly these tags, or else those that have these among others. */
function withTags<Entry extends Stored<Item>>(
  twins: readonly Entry[],
  tags: GivenTags,
  comparer: ValueComparer,
): Entry[] {
  const having = twins.filter(({ item }) => hasTags(item, tags, comparer));
  return bestMatches(having, [({ item }) => hasSameTags(item, tags, comparer), () => true]);
}

/** The twin that an addition of the same value adjusts. */
export function closestTwin<Entry extends Stored<Item>>(
  twins: readonly Entry[],
  { types = [], label, preferred }: GivenTags,
  comparer: ValueComparer,
): Entry | undefined {
  const tagSets = [{ types, label }, { types }, { label }].filter((tags) => tags.label ?? tags.types?.length);
  return (
    tagSets.flatMap((tags) => withTags(twins, tags, comparer))[0] ??
    twins.find(({ item }) =>
      label === undefined ? preferred && item.preferred : item.label === undefined,
    ) ??
    twins[0]
  );
}

/** The entries that `text` names: a value with all its twins, or one twin, as `value (type or label)`. */
export function entriesNamed<Entry extends Stored<Item>>(
  list: Naming,
  stored: readonly Entry[],
  text: string,
  path: Message,
  comparer: ValueComparer,
): { entries: Entry[]; isQualified: boolean } {
  const plain = bestMatches(stored, list.naming(text));
  // "555 0100 (fax)" also matches as a plain number. So brackets are read as a type, unless a value is spelled just so.
  const isExact = plain.some(({ item }) => loosely(valueOf(item), comparer) === loosely(text, comparer));
  for (const { value, qualifier } of isExact ? [] : splitQualifier(text)) {
    const tests = list.naming(value);
    const twins = stored.filter((entry) => tests.some((test) => test(entry)));
    const chosen = [{ label: qualifier }, { types: qualifier.split(/[\s,/]+/) }]
      .map((tags) => bestMatches(withTags(twins, tags, comparer), tests))
      .find((entries) => entries.length > 0);
    if (chosen) {
      checkOneValue(list, chosen, path);
      return { entries: oneTwin(chosen, path, comparer), isQualified: true };
    }
    if (twins.length > 0 && plain.length === 0)
      throw badValue(
        path,
        say`has a type or label in brackets that no entry with this value has. Give one as the contact shows it.`,
      );
  }
  const [first] = plain;
  if (!first) throw matchesNothing(path);
  checkOneValue(list, plain, path);
  // Another spelling of the value with the same tags is a double and no twin, so that one of the two can be removed.
  const isTwin = (entry: Entry): boolean =>
    list.isSameValue(first, entry) &&
    (entry.line.name !== first.line.name || !hasSameTags(first.item, entry.item, comparer));
  const named = new Set(plain);
  return { entries: stored.filter((entry) => named.has(entry) || isTwin(entry)), isQualified: false };
}

/** The twins that a replacement changes. `keepsTypes`: the given types only pick a twin, and do not replace its own. */
export function entriesReplaced<Entry extends Stored<Item>>(
  list: Naming,
  stored: readonly Entry[],
  { types = [], label }: GivenTags,
  replaces: string,
  path: Message,
  comparer: ValueComparer,
): { entries: Entry[]; keepsTypes: boolean } {
  const { entries: twins, isQualified } = entriesNamed(list, stored, replaces, path, comparer);
  if (isQualified || areAlike(twins, comparer)) return { entries: twins, keepsTypes: false };
  if (types.length === 0 && label === undefined) return { entries: twins, keepsTypes: true };
  const byBoth = withTags(twins, { types, label }, comparer);
  const byTypes = types.length > 0 ? withTags(twins, { types }, comparer) : [];
  const byLabel = label === undefined ? [] : withTags(twins, { label }, comparer);
  const entries = byBoth.length > 0 ? byBoth : [...byTypes, ...byLabel];
  return { entries: oneTwin(entries, path, comparer), keepsTypes: byTypes.length > 0 };
}

/** The readings of `value (type or label)`. Either may have brackets of its own, so the last three are tried. */
function splitQualifier(text: string): { value: string; qualifier: string }[] {
  const trimmed = text.trim();
  if (!trimmed.endsWith(')')) return [];
  return [...trimmed.matchAll(/\(/g)]
    .map(({ index }) => ({
      value: trimmed.slice(0, index).trim(),
      qualifier: trimmed.slice(index + 1, -1).trim(),
    }))
    .filter(({ value, qualifier }) => value !== '' && qualifier !== '')
    .toReversed()
    .slice(0, 3);
}

function checkOneValue(list: Naming, matches: readonly Stored<Item>[], path: Message): void {
  const different: Stored<Item>[] = [];
  for (const match of matches) {
    if (different.length < MAX_COMPARED && !different.some((other) => list.isSameValue(other, match)))
      different.push(match);
  }
  const { remedy = say`Give one of them exactly as the contact shows it.` } = list;
  if (different.length > 1)
    throw badValue(path, say`matches ${different.length} different values on this card. ${remedy}`);
}

function areAlike(entries: readonly Stored<Item>[], comparer: ValueComparer): boolean {
  return new Set(entries.map(({ item }) => tagKey(item, comparer))).size <= 1;
}

function oneTwin<Entry extends Stored<Item>>(
  entries: Entry[],
  path: Message,
  comparer: ValueComparer,
): Entry[] {
  if (entries.length > 0 && areAlike(entries, comparer)) return entries;
  throw badValue(
    path,
    say`matches several entries with one value, and the types or label do not tell which is meant. Give those of one entry as the contact shows them, or write it as "value (type or label)".`,
  );
}
