import { say } from '../../../messages/message.ts';
import { linesNamed, type Card } from '../../syntax/card.ts';
import { readCategories } from '../../read/contact.ts';
import type { ListEdit } from './list.ts';
import { joinEscaped } from '../../syntax/escapes.ts';
import type { Line } from '../../syntax/line.ts';
import { bestMatches, checkOneValue, exactTests, giveExactly, loosely, looseTest } from '../matching.ts';
import type { ValueComparer } from '../../fields/model.ts';
import { addLines, removeLines, replaceLine, replaceLines } from '../revise.ts';
import { rewriteLine, styleOf, textValue, writeLine } from '../../syntax/serialize.ts';

export function editCategories(
  card: Card,
  { add, remove, clear }: ListEdit<string>,
  comparer: ValueComparer,
): Card {
  const stored = readCategories(card);
  const removed = remove.flatMap((text, index) => {
    const matches = bestMatches(stored, [...exactTests(text, comparer), looseTest(text, comparer)]);
    const shown = matches.map((match) => comparer.display(match, false));
    checkOneValue(shown, say`remove.categories[${index}]`, giveExactly());
    return matches;
  });
  return withCategories(withoutCategories(card, new Set(clear ? stored : removed)), add, comparer);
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
function withCategories(card: Card, added: readonly string[], comparer: ValueComparer): Card {
  const style = styleOf(card);
  const present = new Set(readCategories(card).map((category) => loosely(category, comparer)));
  const items = added.flatMap((category) => {
    const key = loosely(category, comparer);
    if (present.has(key)) return [];
    present.add(key);
    return [textValue(category.trim(), style, ',')];
  });
  if (items.length === 0) return card;
  const line = card.lines.find(({ name }) => name === 'CATEGORIES');
  const value = joinEscaped(line?.text.trim() ? [line.value, ...items] : items, ',', style.legacy);
  if (!line) return addLines(card, [writeLine({ spelling: 'CATEGORIES', value }, style)]);
  return replaceLine(card, line, rewriteLine(line, { value }, style));
}
