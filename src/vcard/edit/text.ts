// The fields whose value is one string.
import { say } from '../../messages/message.ts';
import type { Octets } from '../../text/octets.ts';
import { ANDROID } from '../fields/android.ts';
import { rowOf, type TextField } from '../fields/kinds.ts';
import { isPronunciation } from '../fields/properties.ts';
import { FieldLines } from '../read/field-lines.ts';
import { NAME_PARTS } from '../read/names.ts';
import { componentOf, readText, readTexts, textLines, textsOn } from '../read/texts.ts';
import { linesNamed, type Card } from '../syntax/card.ts';
import { joinEscaped } from '../syntax/escapes.ts';
import type { Line } from '../syntax/line.ts';
import {
  parametersOf,
  rewriteLine,
  styleOf,
  textValue,
  withComponents,
  writeLine,
  type Style,
} from '../syntax/serialize.ts';
import { badValue, withLineFeeds } from './arguments.ts';
import { isAmong, JOB_FIELDS } from './items.ts';
import { isShownAs, type ValueComparer } from './matching.ts';
import { addLines, removeLines, replaceLine, replaceLines } from './revise.ts';
import { androidValue } from './spelling.ts';

export function shownText(card: Card, field: TextField): string | undefined {
  return readText(new FieldLines(card), field);
}

/** Every line that has the old value gets the new one, and lines with other values stay. All NOTE lines are one value. */
export function setText(
  card: Card,
  field: Exclude<TextField, 'nickname'>,
  given: string,
  comparer: ValueComparer,
): Card {
  const text = withLineFeeds(given);
  const lines = new FieldLines(card);
  const old = readText(lines, field);
  const isShown = (form: string): boolean => isShownAs(form, text, comparer, field === 'note');
  if (old !== undefined && (isShown(old) || (field === 'formatted_name' && isShown(old.trim())))) return card;

  const style = styleOf(card);
  const { kind, properties } = rowOf(field);
  const [shown, ...further] = textLines(lines, field);
  // An empty line of the property is reused, unless it is in a group, where it may be another job's.
  const isVacant = (line: Line): boolean =>
    line.name === properties[0] &&
    !/[^; ]/.test(line.value) &&
    !isPronunciation(line) &&
    !(line.group !== '' && isAmong(JOB_FIELDS, field));
  const first = shown ?? card.lines.find(isVacant);
  if (!first) {
    const blank = writeLine({ spelling: properties[0], value: kind === 'name-part' ? ';;;;' : '' }, style);
    return addLines(card, [withText(blank, field, text, style)]);
  }
  if (field === 'note')
    return removeLines(replaceLine(card, first, withText(first, field, text, style)), further);
  const isRepeat = (line: Line): boolean =>
    old === undefined ? line.value === first.value : textsOn(line, field)[0] === old;
  const outdated = [first, ...further.filter(isRepeat)];
  return replaceLines(card, new Map(outdated.map((line) => [line, [withText(line, field, text, style)]])));
}

/** A line goes once nothing is left on it, except N, which servers ask for. */
export function clearTexts(card: Card, fields: readonly Exclude<TextField, 'formatted_name'>[]): Card {
  const lines = new FieldLines(card);
  const style = styleOf(card);
  const rewritten = new Map<Line, Line[]>();
  const emptied: Line[] = [];
  for (const field of fields) {
    const isNamePart = rowOf(field).kind === 'name-part';
    // A further N is the name in another language.
    for (const line of textLines(lines, field).slice(0, isNamePart ? 1 : undefined)) {
      if (textsOn(line, field).length === 0) continue;
      const rest = withText(rewritten.get(line)?.[0] ?? line, field, '', style);
      rewritten.set(line, [rest]);
      if (field === 'nickname' || (!isNamePart && !/[^; ]/.test(rest.value))) emptied.push(rest);
    }
  }
  return rewritten.size === 0 ? card : removeLines(replaceLines(card, rewritten), emptied);
}

export function appendNote(card: Card, text: string, comparer: ValueComparer): Card {
  const line = linesNamed(card, 'NOTE').at(-1);
  if (!line) return setText(card, 'note', text, comparer);
  const style = styleOf(card);
  const parts = [line.value, textValue(withLineFeeds(text), style)];
  const value = line.text.endsWith('\n') ? parts.join('') : joinEscaped(parts, '\n', style.isV21);
  return replaceLine(card, line, rewriteLine(line, { value }, style));
}

/**
 * `given` is all the nicknames, between commas. Each gets a line of its own, since Radicale cuts a list at its
 * first comma and SOGo makes one name of it.
 */
export function setNicknames(card: Card, given: string, comparer: ValueComparer): Card {
  const lines = new FieldLines(card);
  const stored = readTexts(lines, 'nickname');
  const namesIn = (text: string): string[] =>
    [...new Set(text.split(',').map((name) => name.trim()))].filter(Boolean);
  const [name, ...otherNames] = namesIn(given);
  if (name === undefined) throw badValue(say`nickname`, say`is blank. Give it some text or leave it out.`);
  if (isShownAs(namesIn(stored.join()).join(), namesIn(given).join(), comparer)) return card;

  const style = styleOf(card);
  const nameOn = (line: Line): string => textsOn(line, 'nickname').join();
  const own = textLines(lines, 'nickname');
  // Apps show the first line. The new first name keeps its own line, or takes over those of the old first name.
  const start = Math.max(0, own.map(nameOn).indexOf(name));
  const replaced = own.map(nameOn)[start];
  const outdated = own.slice(0, start);
  const renamed = new Map<Line, Line[]>();
  const missing = new Set([name, ...otherNames]);
  const wanted = new Set(missing);
  for (const line of own.slice(start)) {
    const text = nameOn(line) === replaced ? name : nameOn(line);
    if (!wanted.has(text)) outdated.push(line);
    else if (text !== nameOn(line)) renamed.set(line, [withText(line, 'nickname', text, style)]);
    missing.delete(text);
  }
  const added = [...missing].map((text) =>
    writeLine({ spelling: 'NICKNAME', value: textValue(text, style) }, style),
  );
  return addLines(removeLines(replaceLines(card, renamed), outdated), added);
}

/** The line with the field set, less the parameters that described its old value. */
function withText(line: Line, field: TextField, text: string, style: Style): Line {
  // The display name's sort keys follow the whole name, in names/sort-keys.ts.
  const hadValue = field !== 'formatted_name' && textsOn(line, field).length > 0;
  const stale = (hadValue && rowOf(field).companions?.parameters) || [];
  return rewriteLine(
    line,
    { value: valueWith(line, field, text, style), parameters: parametersOf(line, ...stale) },
    style,
  );
}

function valueWith(line: Line, field: TextField, text: string, style: Style): Octets {
  if (line.name === ANDROID) return androidValue(line, text, style);
  if (field === 'department')
    return withComponents(line.split(';').slice(0, 1), new Map(text === '' ? [] : [[1, text]]), 2, style);
  const component = componentOf(line, field);
  if (component === undefined) return textValue(text, style);
  return withComponents(line.split(';'), new Map([[component, text]]), NAME_PARTS.length, style);
}
