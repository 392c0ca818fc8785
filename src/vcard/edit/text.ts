import { withLineFeeds, type TEXT_FIELDS } from './arguments.ts';
import { linesNamed, type Card } from '../syntax/card.ts';
import { readNote } from '../read/contact.ts';
import { joinEscaped } from '../syntax/escapes.ts';
import type { Line } from '../syntax/line.ts';
import type { ValueComparer } from '../fields/model.ts';
import { listItems, NAME_PARTS, nicknameLines, readOrganization, structuredLines } from '../read/names.ts';
import type { Octets } from '../syntax/octets.ts';
import { addLines, removeLines, replaceLine, replaceLines } from './revise.ts';
import { meaningOf } from '../fields/vendors.ts';
import {
  rewriteLine,
  styleOf,
  textValue,
  withComponents,
  writeLine,
  type Style,
} from '../syntax/serialize.ts';

type TextField = (typeof TEXT_FIELDS)[number];

/** Where a field lives in a card. */
interface TextPosition {
  readonly property: string;
  /** The lines that hold the field, the one that is shown first. */
  lines(card: Card): Line[];
  read(line: Line): string[];
  /** The line's value with the field set, or emptied. */
  write(line: Line | undefined, text: string, style: Style): Octets;
}

function slotOf(field: TextField): TextPosition {
  switch (field) {
    case 'formatted_name':
      return wholeLine('FN');
    case 'title':
    case 'role':
    case 'note':
      return wholeLine(field.toUpperCase());
    case 'nickname':
      return { property: 'NICKNAME', lines: nicknameLines, read: listItems, write: withFirstNickname };
    case 'organization':
    case 'department':
      return organizationSlot(field);
    default:
      return nameSlot(NAME_PARTS.indexOf(field));
  }
}

function wholeLine(property: string): TextPosition {
  return {
    property,
    lines: (card) => linesNamed(card, property),
    read: ({ text }) => [text],
    write: (_, text, style) => textValue(text, style),
  };
}

function nameSlot(index: number): TextPosition {
  return {
    property: 'N',
    lines: (card) => structuredLines(card, 'N').slice(0, 1),
    read: (line) => line.components.filter((text, at) => at === index && text.trim() !== ''),
    write: (line, text, style) =>
      withComponents(line?.split(';') ?? [], new Map([[index, text]]), NAME_PARTS.length, style),
  };
}

function organizationSlot(field: 'organization' | 'department'): TextPosition {
  return {
    property: 'ORG',
    lines: (card) => structuredLines(card, 'ORG'),
    read: (line) => [readOrganization(line)[field] ?? []].flat(),
    write(line, text, style) {
      const written = line?.split(';') ?? [''];
      if (field === 'organization') return withComponents(written, new Map([[0, text]]), 1, style);
      return withComponents(written.slice(0, 1), new Map(text === '' ? [] : [[1, text]]), 2, style);
    },
  };
}

function withFirstNickname(line: Line | undefined, text: string, style: Style): Octets {
  if (!line || text === '') return textValue(text.trim(), style, ',');
  const component = meaningOf(line)?.component;
  if (component !== undefined)
    return withComponents(line.split(';'), new Map([[component, text.trim()]]), 0, style);
  const items = line.split(',');
  const first = items.findIndex((item) => line.textOf(item).trim() !== '');
  return joinEscaped(items.with(Math.max(first, 0), textValue(text.trim(), style, ',')), ',', style.legacy);
}

export function isShownAs(
  stored: string,
  given: string,
  comparer: ValueComparer,
  multiline = false,
): boolean {
  return stored === given || comparer.display(stored, multiline) === given;
}

/** What setting the field overwrites. */
export function shownText(card: Card, field: TextField): string | undefined {
  if (field === 'note') return readNote(card);
  const slot = slotOf(field);
  const [line] = slot.lines(card);
  return line && slot.read(line)[0];
}

/** What clearing the field takes away: its value on every line. */
export function wholeText(card: Card, field: TextField): string | undefined {
  if (field === 'note') return readNote(card);
  const slot = slotOf(field);
  return [...new Set(slot.lines(card).flatMap((line) => slot.read(line)))].join(', ') || undefined;
}

/** Further lines of the field stay, except a note's, which are shown as one text. */
export function setText(card: Card, field: TextField, given: string, comparer: ValueComparer): Card {
  const text = withLineFeeds(given);
  const stored = shownText(card, field);
  if (stored !== undefined && isShownAs(stored, text, comparer, field === 'note')) return card;
  if (field === 'formatted_name' && stored !== undefined && isShownAs(stored.trim(), text, comparer))
    return card;
  if (field === 'nickname') {
    const nicknames = nicknameLines(card).flatMap(listItems);
    if ([...nicknames, nicknames.join(', ')].some((name) => isShownAs(name, text.trim(), comparer)))
      return card;
  }
  const slot = slotOf(field);
  const style = styleOf(card);
  const [shown, ...further] = slot.lines(card);
  const line = shown ?? card.lines.find(({ name }) => name === slot.property);
  const value = slot.write(line, text, style);
  if (!line) return addLines(card, [writeLine({ spelling: slot.property, value }, style)]);
  const edited = replaceLine(card, line, rewriteLine(line, { value }, style));
  return field === 'note' ? removeLines(edited, further) : edited;
}

/** N stays even when it is empty, because servers ask for it. */
export function clearText(card: Card, field: Exclude<TextField, 'formatted_name'>): Card {
  const slot = slotOf(field);
  const style = styleOf(card);
  const changes = new Map<Line, Line[]>();
  const removed: Line[] = [];
  for (const line of slot.lines(card)) {
    if (slot.read(line).length === 0) continue;
    const value = slot.write(line, '', style);
    if (line.name === 'N' || /[^; ]/.test(value)) changes.set(line, [rewriteLine(line, { value }, style)]);
    else removed.push(line);
  }
  return removeLines(replaceLines(card, changes), removed);
}

export function appendNote(card: Card, text: string, comparer: ValueComparer): Card {
  const line = linesNamed(card, 'NOTE').at(-1);
  if (!line) return setText(card, 'note', text, comparer);
  const style = styleOf(card);
  const parts = [line.value, textValue(withLineFeeds(text), style)];
  const value = line.text.endsWith('\n') ? parts.join('') : joinEscaped(parts, '\n', style.legacy);
  return replaceLine(card, line, rewriteLine(line, { value }, style));
}
