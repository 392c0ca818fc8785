// The lines and parameters that describe a card's name: its sort keys, and further details of its parts.
import { join, say, type Message } from '../../../messages/message.ts';
import { rowOf, type KnownName } from '../../fields/kinds.ts';
import type { Contact } from '../../fields/model.ts';
import { FieldLines } from '../../read/field-lines.ts';
import { NAME_PARTS } from '../../read/names.ts';
import { textLines } from '../../read/texts.ts';
import type { Card } from '../../syntax/card.ts';
import type { Line } from '../../syntax/line.ts';
import { parametersOf, rewriteLine, styleOf, withComponents } from '../../syntax/serialize.ts';
import { replaceLines } from '../revise.ts';
import { holdsWords, wordsOf } from '../words.ts';
import { changedParts } from './display-name.ts';

/** RFC 9554's further components of N, each with the part that repeats it. */
const DETAILS = [
  { component: 5, part: 'family_name', name: say`the secondary surname` },
  { component: 6, part: 'name_suffix', name: say`the generation` },
] as const;

export interface Remarked {
  card: Card;
  remarks: Message[];
}

function wordsOfName({ name, name_parts, organization = '' }: Contact): Set<string> {
  return new Set([name, organization, ...Object.values(name_parts)].flatMap(wordsOf));
}

/** A key goes when it has a word that the name lost or, after a change of given or family name, any foreign word. */
export function withoutStaleKeys(card: Card, before: Contact, after: Contact): Remarked {
  const [oldWords, newWords] = [wordsOfName(before), wordsOfName(after)];
  const changed = changedParts(before.name_parts, after.name_parts);
  const replaced = changed.flatMap((part) => before.name_parts[part] ?? []);
  const isRenamed = changed.includes('given_name') || changed.includes('family_name');
  const isReshaped = changed.some((part) => !before.name_parts[part] || !after.name_parts[part]);
  const [shownName] = textLines(new FieldLines(card), 'family_name');
  const isStale = (key: string): boolean =>
    replaced.some((old) => holdsWords(key, old)) ||
    wordsOf(key).some((word) => !newWords.has(word) && (isRenamed || oldWords.has(word)));

  const { parameters = [], properties = [] } = rowOf('formatted_name').companions ?? {};
  const style = styleOf(card);
  const dropped = new Set<KnownName | Message>();
  const changes = new Map<Line, Line[]>();
  for (const line of card.lines) {
    const property = properties.find((name) => name === line.name);
    if (property && isStale(line.text)) {
      dropped.add(property);
      changes.set(line, []);
    }
    if (line.name !== 'N' && line.name !== 'FN') continue;
    const stale = parameters.filter((name) => isStale(line.parameter(name) ?? ''));
    const details = DETAILS.filter(({ component, part }) => {
      const text = line.components[component]?.trim();
      const isEdited =
        changed.includes(part) &&
        (line.components[NAME_PARTS.indexOf(part)] ?? '') === (after.name_parts[part] ?? '');
      return line.name === 'N' && text && isEdited && !holdsWords(after.name_parts[part] ?? '', text);
    });
    // RFC 9555's order of the parts counts them, so it is void once one comes or goes.
    const order = isReshaped && line === shownName && line.parameter('JSCOMPS') ? ['JSCOMPS'] : [];
    if (stale.length + details.length + order.length === 0) continue;
    if (order.length > 0) dropped.add(say`the order of its parts (JSCOMPS)`);
    for (const name of [...stale, ...details.map((detail) => detail.name)]) dropped.add(name);
    const value = withComponents(
      line.split(';'),
      new Map(details.map(({ component }) => [component, ''])),
      0,
      style,
    );
    changes.set(line, [
      rewriteLine(line, { parameters: parametersOf(line, ...stale, ...order), value }, style),
    ]);
  }
  const names = [...dropped].map((name) => (typeof name === 'string' ? say`the sort key ${name}` : name));
  return {
    card: replaceLines(card, changes),
    remarks: names.length === 0 ? [] : [say`What described the old name goes with it: ${join(names)}.`],
  };
}
