import { say } from '../../../messages/message.ts';
import { FieldLines } from '../../read/field-lines.ts';
import { readCategories } from '../../read/texts.ts';
import { linesNamed, type Card } from '../../syntax/card.ts';
import { joinEscaped } from '../../syntax/escapes.ts';
import type { Line } from '../../syntax/line.ts';
import { rewriteLine, styleOf, textValue, writeLine } from '../../syntax/serialize.ts';
import { matchesNothing } from '../matching.ts';
import { addLines, removeLines, replaceLine, replaceLines } from '../revise.ts';
import type { ListEdit } from './list.ts';

/** A category goes in every spelling and from every line, or listings would still show the card under it. */
export function editCategories(
  card: Card,
  add: readonly string[],
  { remove, clear, comparer }: ListEdit,
): Card {
  const keyOf = (category: string): string => comparer.categoryKey(category.replace(/\s+/g, ' '));
  const present = new Set(readCategories(new FieldLines(card)).map(keyOf));
  const unknown = remove.findIndex((category) => !present.has(keyOf(category)));
  if (unknown >= 0) throw matchesNothing(say`remove.categories[${unknown}]`);
  const removed = new Set(clear ? present : remove.map(keyOf));
  for (const key of removed) present.delete(key);
  const added = add.filter((category) => !present.has(keyOf(category)) && present.add(keyOf(category)));
  return withCategories(
    withoutCategories(card, (category) => removed.has(keyOf(category))),
    added,
  );
}

function withoutCategories(card: Card, isRemoved: (category: string) => boolean): Card {
  const style = styleOf(card);
  const changes = new Map<Line, Line[]>();
  const emptied: Line[] = [];
  for (const line of linesNamed(card, 'CATEGORIES')) {
    const items = line.split(',');
    const kept = items.filter((item) => !isRemoved(line.textOf(item).trim()));
    if (kept.length === items.length) continue;
    if (kept.length === 0) emptied.push(line);
    else changes.set(line, [rewriteLine(line, { value: joinEscaped(kept, ',', style.isV21) }, style)]);
  }
  return removeLines(replaceLines(card, changes), emptied);
}

/** New categories join the first line, the only one that Nextcloud reads. */
function withCategories(card: Card, added: readonly string[]): Card {
  const style = styleOf(card);
  const items = added.map((category) => textValue(category.trim(), style, ','));
  if (items.length === 0) return card;
  const line = card.lines.find(({ name }) => name === 'CATEGORIES');
  const value = joinEscaped(line?.text.trim() ? [line.value, ...items] : items, ',', style.isV21);
  if (!line) return addLines(card, [writeLine({ spelling: 'CATEGORIES', value }, style)]);
  return replaceLine(card, line, rewriteLine(line, { value }, style));
}
