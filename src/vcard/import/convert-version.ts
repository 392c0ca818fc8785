import type { Card } from '../syntax/card.ts';
import { readDate } from '../read/dates.ts';
import { dateParts } from '../edit/dates.ts';
import { readTags } from '../read/entries.ts';
import { GROUP_PROPERTIES } from '../read/groups.ts';
import { FieldLines } from '../read/field-lines.ts';
import { builtInLabel } from '../read/labels.ts';
import type { Line } from '../syntax/line.ts';
import type { Octets } from '../../text/octets.ts';
import { inlineMedia } from '../edit/photo.ts';
import { groupNamer } from '../edit/revise.ts';
import { typeParameters } from '../edit/lists/tags.ts';
import { labelledLines } from '../edit/spelling.ts';
import {
  parametersOf,
  rewriteLine,
  textValue,
  writeLine,
  type Draft,
  type Style,
} from '../syntax/serialize.ts';

const DATES = /^(?:BDAY|ANNIVERSARY)$/;

/** The lines of a 3.0 or 4.0 card in the other version. A line that has no other form stays as it is. */
export function convertLines(card: Card, style: Style): Line[] {
  const lines = new FieldLines(card);
  const freshGroup = groupNamer(card);
  return card.lines.flatMap((original) => {
    const line = withTypesOf(withValueOf(original, style), style);
    const renamed = (name: string): string => line.spelling.slice(0, -line.name.length) + name;
    const { rfc, apple } = GROUP_PROPERTIES;
    const [from, to] = style.version === '4.0' ? [apple, rfc] : [rfc, apple];
    if (line.name === from.kind) return [rewriteLine(line, { spelling: renamed(to.kind) }, style)];
    if (line.name === from.member) return [rewriteLine(line, { spelling: renamed(to.member) }, style)];
    if (style.version === '4.0' || (line.name !== 'ANNIVERSARY' && line.name !== 'RELATED')) return [line];

    const isDate = line.name === 'ANNIVERSARY';
    const hasLabel = lines.groupLabel(line) !== undefined;
    // Under another label, an X-ABDATE would no longer be the anniversary.
    const spelling = !isDate ? 'X-ABRELATEDNAMES' : hasLabel ? 'X-ANNIVERSARY' : 'X-ABDATE';
    const draft = {
      spelling,
      parameters: isDate ? parametersOf(line) : parametersOf(line, 'VALUE'),
      value: line.value,
    };
    const label = isDate ? 'Anniversary' : builtInLabel(readTags(line).types);
    if (hasLabel || label === undefined) return [writeLine({ ...draft, spelling: renamed(spelling) }, style)];
    return labelledLines(draft, label, freshGroup(), style);
  });
}

function withValueOf(line: Line, style: Style): Line {
  const changes = valueIn(line, style);
  return changes ? rewriteLine(line, changes, style) : line;
}

function valueIn(line: Line, style: Style): Partial<Draft> | undefined {
  const isFour = style.version === '4.0';
  if (line.isMedia) return line.isBinary ? inlineMedia(line, isFour) : linkedMedia(line, isFour);
  if (DATES.test(line.name)) {
    const date = readDate(line, line.text);
    // A time of day would be lost, so such a value stays.
    return date && date.text === undefined && !/[T:]/.test(line.text)
      ? dateParts(line, date, style)
      : undefined;
  }
  if (line.name === 'TEL' && !isFour && /^tel:/i.test(line.text)) {
    return {
      parameters: parametersOf(line, 'VALUE'),
      value: textValue(line.text.slice('tel:'.length), style),
    };
  }
  const position = line.name === 'GEO' ? /^(?:geo:)?([-+\d.]+)[;,]([-+\d.]+)$/i.exec(line.text) : null;
  if (!position) return undefined;
  return { value: isFour ? `geo:${position[1]},${position[2]}` : `${position[1]};${position[2]}` };
}

function linkedMedia(line: Line, isFour: boolean): Partial<Draft> | undefined {
  const isUnmarkedLink = !isFour && line.parameter('VALUE') === undefined && line.value !== '';
  return isUnmarkedLink ? { parameters: [...parametersOf(line), 'VALUE=uri'] } : undefined;
}

/** 4.0 writes PREF=1 for 3.0's TYPE=PREF, and only 4.0 has quoted lists of types. PREF=2 and lower stay. */
function withTypesOf(line: Line, style: Style): Line {
  const { types, preferred = false } = readTags(line);
  const hasQuotedList = line.parameters.some(({ name, raw }) => name === 'TYPE' && raw.includes('"'));
  if (!preferred && !hasQuotedList) return line;
  const kept: Octets[] = preferred ? parametersOf(line, 'TYPE', 'PREF') : parametersOf(line, 'TYPE');
  return rewriteLine(line, { parameters: [...kept, ...typeParameters(types, preferred, style)] }, style);
}
