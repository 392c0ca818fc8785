// The fields whose value is one string.
import { say } from '../../messages/message.ts';
import { ANDROID } from '../fields/android.ts';
import { rowOf, type KnownName, type TextField } from '../fields/kinds.ts';
import type { ValueComparer } from '../fields/model.ts';
import { isPronunciation } from '../fields/properties.ts';
import { FieldLines } from '../read/field-lines.ts';
import { NAME_PARTS } from '../read/names.ts';
import { componentOf, readText, readTexts, textLines, textsOn, wholeText } from '../read/texts.ts';
import { linesNamed, type Card } from '../syntax/card.ts';
import { joinEscaped } from '../syntax/escapes.ts';
import type { Line } from '../syntax/line.ts';
import type { Octets } from '../../text/octets.ts';
import {
  parametersOf,
  rewriteLine,
  styleOf,
  textValue,
  withComponents,
  writeLine,
  type Style,
} from '../syntax/serialize.ts';
import { withLineFeeds } from './arguments.ts';
import { droppedWith, keptBeside, outlasting, singleChange, unchanged, type Edited } from './change.ts';
import { isShownAs } from './matching.ts';
import { addLines, removeLines, replaceLine, replaceLines } from './revise.ts';
import { androidValue } from './spelling.ts';

/** What setting the field overwrites. */
export function shownText(card: Card, field: TextField): string | undefined {
  return readText(new FieldLines(card), field);
}

/** Lines that repeat the old value change with it. Others stay, except a note's, which are shown as one text. */
export function setText(card: Card, field: TextField, given: string, comparer: ValueComparer): Edited {
  const text = withLineFeeds(given);
  const lines = new FieldLines(card);
  const old = readText(lines, field);
  if (old !== undefined && showsAlready(lines, field, old, text, comparer)) return unchanged(card);
  const style = styleOf(card);
  const { kind, properties } = rowOf(field);
  const [shown, ...further] = textLines(lines, field);
  const first = shown ?? card.lines.find((line) => line.name === properties[0] && !isPronunciation(line));
  if (!first) {
    const blank = writeLine({ spelling: properties[0], value: kind === 'name-part' ? ';;;;' : '' }, style);
    const line = rewriteLine(blank, { value: valueWith(blank, field, text, style) }, style);
    return { card: addLines(card, [line]), changes: [singleChange(field, given, old)] };
  }
  const repeats = further.filter(
    (line) =>
      field !== 'note' && field !== 'department' && old !== undefined && textsOn(line, field)[0] === old,
  );
  const stale = old === undefined ? [] : companionsOn([first], field);
  const rewrite = (line: Line): Line =>
    rewriteLine(
      line,
      { value: valueWith(line, field, text, style), parameters: parametersOf(line, ...stale) },
      style,
    );
  const edited = replaceLines(card, new Map([first, ...repeats].map((line) => [line, [rewrite(line)]])));
  const hasOthers =
    field !== 'note' &&
    field !== 'nickname' &&
    further.filter((line) => textsOn(line, field).length > 0).length > repeats.length;
  const kept =
    old === undefined
      ? []
      : [...outlasting(card, field), ...(hasOthers ? [say`a further ${properties[0]} line`] : [])];
  return {
    card: field === 'note' ? removeLines(edited, further) : edited,
    changes: [singleChange(field, given, old, [...droppedWith(field, stale), ...keptBeside(field, kept)])],
  };
}

function showsAlready(
  lines: FieldLines,
  field: TextField,
  old: string,
  text: string,
  comparer: ValueComparer,
): boolean {
  if (field === 'nickname') {
    const nicknames = readTexts(lines, field);
    return [...nicknames, nicknames.join(', ')].some((name) => isShownAs(name, text.trim(), comparer));
  }
  const forms = field === 'formatted_name' ? [old, old.trim()] : [old];
  return forms.some((form) => isShownAs(form, text, comparer, field === 'note'));
}

function companionsOn(lines: readonly Line[], field: TextField): KnownName[] {
  const names = rowOf(field).companions?.parameters ?? [];
  return names.filter((name) => lines.some((line) => line.parameter(name) !== undefined));
}

/** N stays even when it is empty, because servers ask for it. */
export function clearText(card: Card, field: Exclude<TextField, 'formatted_name'>): Edited {
  const lines = new FieldLines(card);
  const old = wholeText(lines, field);
  if (old === undefined) return unchanged(card);
  const style = styleOf(card);
  const isNamePart = rowOf(field).kind === 'name-part';
  const rewritten = new Map<Line, Line[]>();
  const removed: Line[] = [];
  const cleared = textLines(lines, field)
    .slice(0, isNamePart ? 1 : undefined)
    .filter((line) => textsOn(line, field).length > 0);
  const stale = companionsOn(cleared, field);
  for (const line of cleared) {
    const parameters = parametersOf(line, ...stale);
    const value = field === 'nickname' ? '' : valueWith(line, field, '', style);
    if (isNamePart || /[^; ]/.test(value))
      rewritten.set(line, [rewriteLine(line, { value, parameters }, style)]);
    else removed.push(line);
  }
  return {
    card: removeLines(replaceLines(card, rewritten), removed),
    changes: [
      singleChange(field, undefined, old, [
        ...droppedWith(field, stale),
        ...keptBeside(field, outlasting(card, field)),
      ]),
    ],
  };
}

export function appendNote(card: Card, text: string, comparer: ValueComparer): Edited {
  // It overwrites nothing, so it is the same change whatever the note holds by then.
  const changes = [{ field: 'note', action: 'appended', value: text, remarks: [] }] as const;
  const line = linesNamed(card, 'NOTE').at(-1);
  if (!line) return { card: setText(card, 'note', text, comparer).card, changes };
  const style = styleOf(card);
  const parts = [line.value, textValue(withLineFeeds(text), style)];
  const value = line.text.endsWith('\n') ? parts.join('') : joinEscaped(parts, '\n', style.legacy);
  return { card: replaceLine(card, line, rewriteLine(line, { value }, style)), changes };
}

/** The line's value with the field set, and the rest of it as it was written. */
function valueWith(line: Line, field: TextField, text: string, style: Style): Octets {
  if (field === 'nickname') return withFirstNickname(line, text.trim(), style);
  if (field === 'department') {
    return withComponents(line.split(';').slice(0, 1), new Map(text === '' ? [] : [[1, text]]), 2, style);
  }
  const component = componentOf(line, field);
  if (component === undefined) return textValue(text, style);
  return withComponents(line.split(';'), new Map([[component, text]]), NAME_PARTS.length, style);
}

function withFirstNickname(line: Line, text: string, style: Style): Octets {
  if (line.name === ANDROID) return androidValue(line, text, style);
  const items = line.split(',');
  const first = items.findIndex((item) => line.textOf(item).trim() !== '');
  return joinEscaped(items.with(Math.max(first, 0), textValue(text, style, ',')), ',', style.legacy);
}
