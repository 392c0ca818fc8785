import { say } from '../../../messages/message.ts';
import { linesNamed, type Card } from '../../syntax/card.ts';
import { FieldLines } from '../../read/field-lines.ts';
import { readCategories } from '../../read/texts.ts';
import type { Edited, FieldChange } from '../change.ts';
import type { ListEdit } from './list-kind.ts';
import { joinEscaped } from '../../syntax/escapes.ts';
import type { Line } from '../../syntax/line.ts';
import { bestMatches, checkOneValue, exactTests, loosely, looseTest } from '../matching.ts';
import type { ValueComparer } from '../../fields/model.ts';
import { addLines, removeLines, replaceLine, replaceLines } from '../revise.ts';
import { rewriteLine, styleOf, textValue, writeLine } from '../../syntax/serialize.ts';

export function editCategories(
  card: Card,
  { add, remove, clear }: ListEdit<string>,
  comparer: ValueComparer,
): Edited {
  const stored = readCategories(new FieldLines(card));
  const named = remove.flatMap((text, index) => {
    const matches = bestMatches(stored, [...exactTests(text, comparer), looseTest(text, comparer)]);
    checkOneValue(
      matches,
      (a, b) => comparer.display(a, false) === comparer.display(b, false),
      say`remove.categories[${index}]`,
    );
    return matches;
  });
  const removed = new Set(clear ? stored : named);
  const present = new Set(
    stored.filter((category) => !removed.has(category)).map((category) => loosely(category, comparer)),
  );
  const added = add.filter((category) => {
    const key = loosely(category, comparer);
    return !present.has(key) && present.add(key);
  });
  const changes = [
    ...[...removed].map((old): FieldChange => ({ field: 'categories', action: 'removed', old, remarks: [] })),
    ...added.map((value): FieldChange => ({ field: 'categories', action: 'added', value, remarks: [] })),
  ];
  return { card: withCategories(withoutCategories(card, removed), added), changes };
}

function withoutCategories(card: Card, removed: ReadonlySet<string>): Card {
  const style = styleOf(card);
  const changes = new Map<Line, Line[]>();
  const emptied: Line[] = [];
  for (const line of linesNamed(card, 'CATEGORIES')) {
    const items = line.split(',');
    const kept = items.filter((item) => !removed.has(line.textOf(item).trim()));
    if (kept.length === items.length) continue;
    if (kept.length === 0) emptied.push(line);
    else changes.set(line, [rewriteLine(line, { value: joinEscaped(kept, ',', style.legacy) }, style)]);
  }
  return removeLines(replaceLines(card, changes), emptied);
}

/** New categories join the first line, the only one that Nextcloud reads. */
function withCategories(card: Card, added: readonly string[]): Card {
  const style = styleOf(card);
  const items = added.map((category) => textValue(category.trim(), style, ','));
  if (items.length === 0) return card;
  const line = card.lines.find(({ name }) => name === 'CATEGORIES');
  const value = joinEscaped(line?.text.trim() ? [line.value, ...items] : items, ',', style.legacy);
  if (!line) return addLines(card, [writeLine({ spelling: 'CATEGORIES', value }, style)]);
  return replaceLine(card, line, rewriteLine(line, { value }, style));
}
