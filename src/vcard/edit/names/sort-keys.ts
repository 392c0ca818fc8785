// The lines and parameters that describe a card's name: its sort keys, and further details of its parts.
import { rowOf } from '../../fields/kinds.ts';
import type { Contact } from '../../fields/model.ts';
import { FieldLines } from '../../read/field-lines.ts';
import { NAME_PARTS } from '../../read/names.ts';
import { textLines } from '../../read/texts.ts';
import type { Card } from '../../syntax/card.ts';
import type { Line } from '../../syntax/line.ts';
import { parametersOf, rewriteLine, styleOf, withComponents } from '../../syntax/serialize.ts';
import { NAME_DETAILS } from '../losses.ts';
import { holdsWords, wordsOf } from '../matching.ts';
import { replaceLines } from '../revise.ts';
import { changedParts } from './display-name.ts';

function wordsOfName({ name, name_parts, organization = '' }: Contact): Set<string> {
  return new Set([name, organization, ...Object.values(name_parts)].flatMap(wordsOf));
}

/** A key goes when it has a word that the name lost or, after a change of given or family name, any word that the name lacks. */
export function withoutStaleKeys(card: Card, before: Contact, after: Contact): Card {
  const [oldWords, newWords] = [wordsOfName(before), wordsOfName(after)];
  const changed = changedParts(before.name_parts, after.name_parts);
  const replaced = changed.flatMap((part) => before.name_parts[part] ?? []);
  const isRenamed = changed.includes('given_name') || changed.includes('family_name');
  const isStale = (key: string): boolean =>
    replaced.some((old) => holdsWords(key, old)) ||
    wordsOf(key).some((word) => !newWords.has(word) && (isRenamed || oldWords.has(word)));
  // RFC 9555's JSCOMPS lists the parts in their order, so it is void once one comes or goes.
  const isReshaped = changed.some((part) => !before.name_parts[part] || !after.name_parts[part]);
  const [shownN] = textLines(new FieldLines(card), 'family_name');

  const { parameters = [], properties = [] } = rowOf('formatted_name').companions ?? {};
  const style = styleOf(card);
  const changes = new Map<Line, Line[]>();
  for (const line of card.lines) {
    if (properties.some((name) => name === line.name) && isStale(line.text)) changes.set(line, []);
    if (line.name !== 'N' && line.name !== 'FN') continue;
    const stale: string[] = parameters.filter((name) => isStale(line.parameter(name) ?? ''));
    if (isReshaped && line === shownN && line.parameter('JSCOMPS')) stale.push('JSCOMPS');
    const details = NAME_DETAILS.filter(({ component, part }) => {
      const [detail, text = ''] = [line.components[component]?.trim(), after.name_parts[part]];
      const isEdited = changed.includes(part) && (line.components[NAME_PARTS.indexOf(part)] ?? '') === text;
      return line.name === 'N' && detail && isEdited && !holdsWords(text, detail);
    });
    if (stale.length + details.length === 0) continue;
    const value = withComponents(
      line.split(';'),
      new Map(details.map(({ component }) => [component, ''])),
      0,
      style,
    );
    changes.set(line, [rewriteLine(line, { parameters: parametersOf(line, ...stale), value }, style)]);
  }
  return replaceLines(card, changes);
}
