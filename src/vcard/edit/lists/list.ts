import { say, type Message } from '../../../messages/message.ts';
import { badArgument, type GivenTraits } from '../arguments.ts';
import type { Card } from '../../syntax/card.ts';
import type { Held, Traits } from '../../read/entries.ts';
import type { Line } from '../../syntax/line.ts';
import { bestMatches, checkOneValue, type Test } from '../matching.ts';
import type { ListFields, ValueComparer } from '../../fields/model.ts';
import type { Octets } from '../../syntax/octets.ts';
import { addLines, groupNamer, removeLines } from '../revise.ts';
import {
  applyRewrites,
  labelledLines,
  newLabel,
  retyped,
  typeParameters,
  wantedTraits,
  type Rewrite,
} from './types-and-labels.ts';
import { parametersOf, styleOf, writeLine, type Draft, type Style } from '../../syntax/serialize.ts';

/** What is particular to one list of a contact. */
export interface List<Item extends Traits, Given extends GivenTraits> {
  readonly field: keyof ListFields;
  /** How to tell apart values that one text matches. */
  readonly remedy: Message;
  read(card: Card): Held<Item>[];
  /** Ways in which `text` can name an item, the most exact first. */
  naming(text: string): Test<Item>[];
  /** Ways in which an item can be the given one already, the most exact first. */
  holding(given: Given): Test<Item>[];
  identity(item: Item): string;
  draft(given: Given, style: Style): Draft & { label?: string };
  /** The line's new value, if it needs one. `valueType` replaces its VALUE parameter; empty drops it. */
  revalue(held: Held<Item>, given: Given, style: Style): { value: Octets; valueType?: string } | undefined;
}

export interface ListEdit<Given> {
  readonly add: readonly Given[];
  readonly remove: readonly string[];
  readonly clear: boolean;
}

/** Removes, then replaces, then adds. Every argument names a value as it stood before the edit. */
export function editList<Item extends Traits, Given extends GivenTraits>(
  card: Card,
  list: List<Item, Given>,
  { add, remove, clear }: ListEdit<Given>,
  comparer: ValueComparer,
): Card {
  const style = styleOf(card);
  const stored = list.read(card);
  const among = (held: readonly Held<Item>[], tests: Test<Item>[]): Held<Item>[] =>
    bestMatches(
      held,
      tests.map(
        (test) =>
          ({ item }: Held<Item>) =>
            test(item),
      ),
    );
  const named = (text: string, path: Message): Held<Item>[] => {
    const matches = among(stored, list.naming(text));
    checkOneValue(
      matches.map(({ item }) => list.identity(item)),
      path,
      list.remedy,
    );
    return matches;
  };
  const rewrite = (held: Held<Item>, given: Given): Rewrite => {
    const { line, item } = held;
    const { value, valueType } = list.revalue(held, given, style) ?? {};
    let parameters = retyped(line, given, style);
    if (valueType !== undefined) {
      parameters = (parameters ?? parametersOf(line)).filter((raw) => !/^VALUE=/i.test(raw));
      if (valueType !== '') parameters.push(`VALUE=${valueType}`);
    }
    return { line, value, parameters, label: newLabel(item, given, comparer) };
  };
  const insert = (into: Card, given: Given, twins: Held<Item>[]): Card => {
    const rewrites = twins.map((twin) => rewrite(twin, { ...given, replaces: undefined }));
    if (rewrites.length === 0) return addLines(into, newLines(into, list.draft(given, style), given, style));
    const isThere = rewrites.some(
      ({ value, parameters, label }) => (value ?? parameters ?? label) === undefined,
    );
    return isThere ? into : applyRewrites(into, rewrites.slice(0, 1));
  };

  const removed = remove.flatMap((text, index) => named(text, say`remove.${list.field}[${index}]`));
  const claimed = new Set(linesOf(clear ? stored : removed));
  let edited = removeLines(card, [...claimed]);
  const replacements = add.flatMap((given, index) => {
    if (given.replaces === undefined) return [];
    const path = say`add.${list.field}[${index}].replaces`;
    const targets = named(given.replaces, path);
    for (const { line } of targets) {
      if (claimed.has(line))
        throw badArgument(path, say`names a value that this call also removes or replaces.`);
      claimed.add(line);
    }
    return [{ given, targets }];
  });
  const twinsOf = (given: Given): Held<Item>[] =>
    among(
      list.read(edited).filter(({ line }) => !claimed.has(line)),
      list.holding(given),
    );

  for (const { given, targets } of replacements) {
    const twins = among(targets, list.holding(given)).length > 0 ? [] : twinsOf(given);
    edited =
      twins.length > 0
        ? insert(removeLines(edited, linesOf(targets)), given, twins)
        : applyRewrites(
            edited,
            targets.map((target) => rewrite(target, given)),
          );
    for (const { line } of targets) claimed.delete(line);
  }
  for (const given of add) if (given.replaces === undefined) edited = insert(edited, given, twinsOf(given));
  return edited;
}

function linesOf(held: readonly Held<unknown>[]): Line[] {
  return held.map(({ line }) => line);
}

function newLines(card: Card, draft: Draft & { label?: string }, given: GivenTraits, style: Style): Line[] {
  const { types = [], preferred = false } = wantedTraits(given);
  const typed = {
    ...draft,
    parameters: [...(draft.parameters ?? []), ...typeParameters(types, preferred, style)],
  };
  const label = given.label ?? draft.label;
  return label === undefined
    ? [writeLine(typed, style)]
    : labelledLines(typed, label, groupNamer(card)(), style);
}
