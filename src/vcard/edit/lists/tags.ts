// Writing an entry's types, label and preference.
import { rowOf } from '../../fields/kinds.ts';
import { GROUP_LABEL } from '../../fields/properties.ts';
import { describesGroup, wrapLabel } from '../../read/labels.ts';
import type { Card } from '../../syntax/card.ts';
import type { Line } from '../../syntax/line.ts';
import { toOctets, type Octets } from '../../../text/octets.ts';
import { parseParameters, typeWords } from '../../syntax/parameters.ts';
import { parametersOf, rewriteLine, styleOf, textValue, type Style } from '../../syntax/serialize.ts';
import { groupNamer, groupPrefix, inGroup, replaceLines } from '../revise.ts';
import { labelLine } from '../spelling.ts';

/** These share an address's group without being values of their own. */
const ADDRESS_COMPANIONS = new Set<string>(rowOf('addresses').companions?.properties);

interface TypeChange {
  readonly added?: readonly string[];
  readonly dropped?: readonly string[];
  /** Left as it is when absent. */
  readonly preferred?: boolean;
}

/** Each type is a parameter of its own, since iOS misreads quoted lists. */
export function typeParameters(types: readonly string[], preferred: boolean, { version }: Style): Octets[] {
  // Not every letter comes back from upper case.
  const cased = (type: string): string =>
    version !== '4.0' && type.toUpperCase().toLowerCase() === type ? type.toUpperCase() : type;
  const parameters = types.map((type) => {
    const word = toOctets(cased(type)).replace(/["^\n]/g, (char) =>
      char === '"' ? "^'" : char === '^' ? '^^' : '^n',
    );
    return /[;:]/.test(word) ? `TYPE="${word}"` : `TYPE=${word}`;
  });
  return preferred ? [...parameters, version === '4.0' ? 'PREF=1' : 'TYPE=PREF'] : parameters;
}

/** A parameter that loses none of its words stays as it was written. */
export function retyped(line: Line, { added = [], dropped = [], preferred }: TypeChange, style: Style): Line {
  const gone = new Set(preferred === false ? [...dropped, 'pref'] : dropped);
  let isPreferred = preferred === true;
  const kept = parametersOf(line, ...(preferred === undefined ? [] : ['PREF'])).flatMap((raw) => {
    const words = typeWords(parseParameters(`;${raw}`, line.isV21));
    if (!words.some((word) => gone.has(word))) return raw;
    isPreferred ||= words.includes('pref') && !gone.has('pref');
    return typeParameters(
      words.filter((word) => word !== 'pref' && !gone.has(word)),
      false,
      style,
    );
  });
  return rewriteLine(line, { parameters: [...kept, ...typeParameters(added, isPreferred, style)] }, style);
}

/**
 * Writes Apple's label beside each line. One that has no group, or shares it with another value, moves to a fresh
 * group, so that the others keep their label.
 */
export function withGroupLabels(
  card: Card,
  labels: ReadonlyMap<Line, string>,
): { card: Card; moved: Map<Line, Line> } {
  const style = styleOf(card);
  const freshGroup = groupNamer(card);
  const values = new Map<string, number>();
  const labelLines = new Map<string, Line>();
  for (const line of card.lines) {
    if (!describesGroup(line) && !ADDRESS_COMPANIONS.has(line.name))
      values.set(line.group, (values.get(line.group) ?? 0) + 1);
    if (line.name === GROUP_LABEL && !labelLines.has(line.group)) labelLines.set(line.group, line);
  }
  const changes = new Map<Line, Line[]>();
  const moved = new Map<Line, Line>();
  for (const [line, label] of labels) {
    const isAlone = line.group !== '' && (values.get(line.group) ?? 0) <= 1;
    const oldLabel = isAlone ? labelLines.get(line.group) : undefined;
    if (oldLabel) {
      changes.set(oldLabel, [rewriteLine(oldLabel, { value: textValue(wrapLabel(label), style) }, style)]);
      continue;
    }
    const labelled = isAlone ? line : inGroup(line, freshGroup(), style);
    const lines = [labelled, labelLine(label, groupPrefix(labelled).slice(0, -1), style)];
    // The label goes first where the line is the last of a card that was cut short.
    changes.set(line, /[\r\n]$/.test(line.raw) ? lines : lines.toReversed());
    moved.set(line, labelled);
    values.set(line.group, (values.get(line.group) ?? 0) - 1);
  }
  return { card: replaceLines(card, changes), moved };
}
