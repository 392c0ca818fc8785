// Writing an entry's types, label and preference.
import { rowOf } from '../../fields/kinds.ts';
import { GROUP_LABEL, meaningOf } from '../../fields/properties.ts';
import { describesGroup, wrapLabel } from '../../read/labels.ts';
import type { Card } from '../../syntax/card.ts';
import type { Line } from '../../syntax/line.ts';
import { toOctets, type Octets } from '../../../text/octets.ts';
import { parseParameters, typeWords } from '../../syntax/parameters.ts';
import { parametersOf, rewriteLine, styleOf, textValue, type Style } from '../../syntax/serialize.ts';
import { groupNamer, replaceLine, replaceLines } from '../revise.ts';
import { labelLine } from '../spelling.ts';

export interface TypeChange {
  readonly added?: readonly string[];
  readonly dropped?: readonly string[];
  /** Left as it is when absent. */
  readonly preferred?: boolean;
}

/** One unquoted parameter to a word, since iOS misreads quoted lists. */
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
    const words = typeWords(parseParameters(`;${raw}`, line.legacy));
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

/** A line that shares its group moves to a fresh one when it is labelled, so the others keep their label. */
export function withGroupLabel(card: Card, line: Line, label: string): { card: Card; line: Line } {
  const style = styleOf(card);
  const group = card.lines.filter((other) => other !== line && other.group === line.group);
  // The label goes first where the line may be the last of a card that was cut short.
  const beside = (labelled: Line, name: string): Line[] => {
    const lines = [labelled, labelLine(label, name, style)];
    return /[\r\n]$/.test(line.raw) ? lines : lines.toReversed();
  };
  const field = meaningOf(line)?.field;
  const companions: readonly string[] = (field && rowOf(field).companions?.properties) ?? [];
  if (
    line.group === '' ||
    group.some((other) => !describesGroup(other) && !companions.includes(other.name))
  ) {
    const name = groupNamer(card)();
    const moved = rewriteLine(line, { spelling: `${name}.${line.spelling.slice(-line.name.length)}` }, style);
    return { card: replaceLines(card, new Map([[line, beside(moved, name)]])), line: moved };
  }
  const old = group.find(({ name }) => name === GROUP_LABEL);
  if (!old)
    return {
      card: replaceLines(card, new Map([[line, beside(line, line.spelling.slice(0, line.group.length))]])),
      line,
    };
  return {
    card: replaceLine(card, old, rewriteLine(old, { value: textValue(wrapLabel(label), style) }, style)),
    line,
  };
}
