import type { GivenTraits } from '../arguments.ts';
import type { Card } from '../../syntax/card.ts';
import { isShownAs } from '../text.ts';
import { readTraits, type Traits } from '../../read/entries.ts';
import { isCompanion, LABEL, wrapLabel } from '../../read/labels.ts';
import type { Line } from '../../syntax/line.ts';
import type { ValueComparer } from '../../fields/model.ts';
import { toOctets, type Octets } from '../../syntax/octets.ts';
import { groupNamer, replaceLines } from '../revise.ts';
import {
  parametersOf,
  rewriteLine,
  styleOf,
  textValue,
  writeLine,
  type Draft,
  type Style,
} from '../../syntax/serialize.ts';

/** What changes on one line of a list. */
export interface Rewrite {
  readonly line: Line;
  readonly value?: Octets;
  readonly parameters?: readonly Octets[];
  readonly label?: string;
}

/** Types as they are read: in lower case, with `pref` standing for `preferred`. */
export function wantedTraits({ types, preferred }: GivenTraits): Pick<GivenTraits, 'types' | 'preferred'> {
  // People say mobile, and contacts apps know only cell.
  const wordFor = (type: string): string =>
    type
      .trim()
      .toLowerCase()
      .replace(/^mobile$/, 'cell');
  const words = types && [...new Set(types.map(wordFor))];
  return {
    types: words?.filter((word) => word !== 'pref'),
    preferred: preferred ?? (words?.includes('pref') || undefined),
  };
}

/** One unquoted parameter to a word, since iOS misreads quoted lists. */
export function typeParameters(types: readonly string[], preferred: boolean, { version }: Style): Octets[] {
  const cased = (type: string): string =>
    version === '4.0' ? type : type.replace(/[a-z]+/g, (letters) => letters.toUpperCase());
  const parameters = types.map((type) => {
    const word = toOctets(cased(type)).replace(/["^\n]/g, (char) =>
      char === '"' ? "^'" : char === '^' ? '^^' : '^n',
    );
    return /[;:]/.test(word) ? `TYPE="${word}"` : `TYPE=${word}`;
  });
  return preferred ? [...parameters, version === '4.0' ? 'PREF=1' : 'TYPE=PREF'] : parameters;
}

/** The line's parameters with the given traits, or undefined when it has them already. */
export function retyped(line: Line, given: GivenTraits, style: Style): Octets[] | undefined {
  const had = readTraits(line, undefined);
  const { types = had.types, preferred = had.preferred ?? false } = wantedTraits(given);
  const isKept = (type: string): boolean =>
    given.replaces === undefined || type === 'internet' || types.includes(type);
  const added = types.filter((type) => !had.types.includes(type));
  const dropped = preferred === (had.preferred ?? false) ? [] : ['PREF'];
  if (had.types.every(isKept) && (preferred || !had.preferred)) {
    const parameters = typeParameters(added, preferred && !had.preferred, style);
    return parameters.length === 0 ? undefined : [...parametersOf(line, ...dropped), ...parameters];
  }
  const keepsRank = dropped.length === 0 && line.parameter('PREF') === '1';
  const parameters = typeParameters([...had.types.filter(isKept), ...added], preferred && !keepsRank, style);
  return [...parametersOf(line, 'TYPE', ...dropped), ...parameters];
}

/** The given label, unless the entry shows it already. */
export function newLabel(had: Traits, { label }: GivenTraits, comparer: ValueComparer): string | undefined {
  return label === undefined || (had.label !== undefined && isShownAs(had.label, label, comparer))
    ? undefined
    : label;
}

export function labelledLines(draft: Draft, label: string, group: string, style: Style): Line[] {
  return [
    writeLine({ ...draft, spelling: `${group}.${draft.spelling}` }, style),
    labelLine(label, group, style),
  ];
}

function labelLine(label: string, group: string, style: Style): Line {
  return writeLine({ spelling: `${group}.X-ABLabel`, value: textValue(wrapLabel(label), style) }, style);
}

/** A line that shares its group moves to a fresh one when it is labelled, so the others keep their label. */
export function applyRewrites(card: Card, rewrites: readonly Rewrite[]): Card {
  const style = styleOf(card);
  const freshGroup = groupNamer(card);
  const owners = new Map<string, number>();
  const labelLines = new Map<string, Line>();
  for (const line of card.lines) {
    if (!isCompanion(line)) owners.set(line.group, (owners.get(line.group) ?? 0) + 1);
    else if (line.name === LABEL && !labelLines.has(line.group)) labelLines.set(line.group, line);
  }
  const changes = new Map<Line, Line[]>();
  for (const { line, label, value, parameters } of rewrites) {
    const draft = { ...(value !== undefined && { value }), ...(parameters && { parameters }) };
    const rewritten = value === undefined && !parameters ? line : rewriteLine(line, draft, style);
    const oldLabel = labelLines.get(line.group);
    const name = line.spelling.slice(-line.name.length);
    if (label === undefined) changes.set(line, [rewritten]);
    else if (line.group === '' || owners.get(line.group) !== 1) {
      const moved = { spelling: name, parameters: parametersOf(line), value: line.value, ...draft };
      changes.set(line, labelledLines(moved, label, freshGroup(), style));
      owners.set(line.group, (owners.get(line.group) ?? 0) - 1);
    } else if (oldLabel) {
      changes.set(line, [rewritten]);
      changes.set(oldLabel, [rewriteLine(oldLabel, { value: textValue(wrapLabel(label), style) }, style)]);
    } else {
      // The label goes first because the line may be the last of a card that was cut short.
      changes.set(line, [labelLine(label, line.spelling.slice(0, line.group.length), style), rewritten]);
    }
  }
  return replaceLines(card, changes);
}
