import { say, type Message } from '../../../messages/message.ts';
import type { GivenTags, Tags } from '../../fields/model.ts';
import type { Stored } from '../../read/field-lines.ts';
import type { Card } from '../../syntax/card.ts';
import { badArgument } from '../arguments.ts';
import type { EditContext, Edited } from '../change.ts';
import { ListEditor, type Addition } from './list-editor.ts';
import type { ListEdit, ListKind } from './list-kind.ts';
import { chooseTwin, describeEntry, entriesNamed } from './twins.ts';
import { standardTags } from './type-words.ts';

/** Removes, then replaces, then adds. Every argument names a value as it stood before the edit. */
export function editList<Item extends Tags, Given extends GivenTags>(
  card: Card,
  list: ListKind<Item, Given>,
  { add, remove, clear, prefix }: ListEdit<Given>,
  context: EditContext,
): Edited {
  const { comparer } = context;
  const { field } = list;
  const stored = list.read(card);
  const named = remove.flatMap(
    (text, index) => entriesNamed(list, stored, text, say`remove.${field}[${index}]`, comparer).entries,
  );
  const claimed = new Set(clear ? stored : named);
  const removed = [...claimed];

  const additions = add.map((asGiven, index): Addition<Given> => {
    const path = say`${prefix}${field}[${index}]`;
    const { tags, unused } = standardTags(asGiven, field, card);
    const { given, remarks } = list.prepare({ ...asGiven, ...tags }, card, path);
    if (unused)
      remarks.push(
        say`A word in ${path}.types is no type that contacts apps know. The entry has a label, so it is left out.`,
      );
    return { given, path, remarks, value: describeEntry(list.valueText(asGiven), asGiven) };
  });
  const replacements = additions.flatMap((addition) => {
    const { given } = addition;
    if (given.replaces === undefined) return [];
    const path = say`${addition.path}.replaces`;
    const twins = entriesNamed(list, stored, given.replaces, path, comparer);
    const { entries, keepsTypes } = twins.isQualified
      ? { ...twins, keepsTypes: false }
      : chooseTwin(twins.entries, given, path, comparer);
    for (const entry of entries) claim(entry, claimed, path);
    return [
      { entries, addition: keepsTypes ? { ...addition, given: { ...given, types: undefined } } : addition },
    ];
  });

  const editor = new ListEditor(
    card,
    list,
    replacements.flatMap(({ entries }) => entries),
    context,
  );
  editor.remove(removed);
  for (const { entries, addition } of replacements) editor.replace(entries, addition);
  for (const addition of additions) if (addition.given.replaces === undefined) editor.add(addition);
  return editor.finish();
}

function claim<Item>(entry: Stored<Item>, claimed: Set<Stored<Item>>, path: Message): void {
  if (claimed.has(entry))
    throw badArgument(path, say`names a value that this call also removes or replaces.`);
  claimed.add(entry);
}
