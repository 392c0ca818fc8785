import { counted, say, type Message } from '../../messages/message.ts';
import { cardVersion, linesNamed, type Card } from '../syntax/card.ts';
import { readContact } from '../read/contact.ts';
import { convertLines } from './convert-version.ts';
import { withContinuations } from '../read/continuations.ts';
import { unfold } from '../syntax/decoding.ts';
import { escapeBareCommas, joinEscaped } from '../syntax/escapes.ts';
import { readGroup } from '../read/groups.ts';
import type { Line } from '../syntax/line.ts';
import type { Contact, NameParts, Stamp } from '../fields/model.ts';
import { withoutBlankRows, hasV21Syntax, upgradeLine } from './from-vcard21.ts';
import { splitName, hasLegalForm } from '../edit/names/split-name.ts';
import { fallbackName, NAME_PARTS } from '../read/names.ts';
import { badCard, readPasted } from './pasted.ts';
import { cardOf, replaceLine } from '../edit/revise.ts';
import {
  rewriteLine,
  textValue,
  withComponents,
  writeLine,
  type Draft,
  type Style,
} from '../syntax/serialize.ts';

/** Properties in which a comma is always text. Radicale cuts a value at a bare one. */
const SINGLE_VALUED =
  /^(?:UID|FN|TITLE|ROLE|NOTE|ORG|LABEL|EMAIL|TEL|URL|IMPP|RELATED|SORT-STRING|BDAY|ANNIVERSARY|X-ABLABEL|X-ABRELATEDNAMES|X-PHONETIC-[A-Z-]+)$/;

interface Options {
  stamp: Stamp;
  /** The versions that the book takes; empty when it does not say. */
  accepts: readonly string[];
}

/** A pasted card, mended so that servers take it. A card that needs nothing keeps its bytes. */
export function importCard(text: string, options: Options): { card: Card; notes: Message[] } {
  const { card: pasted, notes } = readPasted(text);
  const stated = cardVersion(pasted);
  if (stated !== undefined && stated !== '2.1' && stated !== '3.0' && stated !== '4.0') {
    throw badCard(say`has a VERSION other than 2.1, 3.0 and 4.0. Correct that line.`);
  }
  const own = stated === '4.0' ? stated : '3.0';
  const other = own === '3.0' ? '4.0' : '3.0';
  const version = options.accepts.includes(other) && !options.accepts.includes(own) ? other : own;
  const style: Style = { version, isV21: false, lineEnd: '\r\n' };
  if (stated === undefined) notes.push(say`The card had no VERSION and is stored as vCard ${version}.`);
  else if (stated === '2.1')
    notes.push(say`The card was converted from vCard 2.1, which many servers refuse, to ${version}.`);
  else if (stated !== version)
    notes.push(say`The card was converted to vCard ${version}, the version that this book takes.`);

  const upgraded = cardOf(withCurrentSyntax(pasted, style, notes));
  const lines = withEscapedCommas(
    version === own ? upgraded.lines : convertLines(upgraded, style),
    style,
    notes,
  );
  const named = withRequiredLines(cardOf(lines), options.stamp, style, notes);
  const card = withVersion(named, style);
  const isIntact =
    pasted.lines.length === card.lines.length && pasted.lines.every((line, at) => line === card.lines[at]);
  return { card: (isIntact && asPasted(card, text)) || card, notes };
}

/** Keeps the spelling of BEGIN and END, and the lack of a last line end, which some servers give their cards. */
function asPasted(card: Card, text: string): Card | undefined {
  const opening = /^BEGIN:VCARD\r\n/i.exec(text)?.[0];
  const [, closing, rest] = /\r\n(END:VCARD)((?:\r\n)?)$/i.exec(text) ?? [];
  return opening && closing && rest !== undefined ? { ...card, opening, closing, rest } : undefined;
}

function withCurrentSyntax(pasted: Card, style: Style, notes: Message[]): Line[] {
  let v21Lines = 0;
  let joinedRows = 0;
  let lostControls = false;
  const currentLine = (line: Line): Line => {
    if (!hasV21Syntax(line)) return withoutBlankRows(line);
    const upgraded = upgradeLine(pasted, line, style);
    if (!line.isV21) v21Lines++;
    lostControls ||= upgraded.lostControls;
    return upgraded.line;
  };
  const lines = withContinuations(pasted.lines).map(({ line, rows }) => {
    joinedRows += rows.length;
    return withRows(currentLine(line), rows, style);
  });
  if (joinedRows > 0)
    notes.push(
      say`${counted(joinedRows, 'line')} after a NOTE or LABEL read as more of its text, and became part of it.`,
    );
  if (v21Lines > 0)
    notes.push(say`The vCard 2.1 syntax of ${counted(v21Lines, 'line')} was brought up to date.`);
  if (lostControls)
    notes.push(say`Encoded control characters were left out, since they break other clients' listings.`);
  return lines;
}

/** The line with these rows as further lines of its text. */
function withRows(line: Line, rows: readonly Line[], style: Style): Line {
  if (rows.length === 0) return line;
  const texts = rows.map((row) => textValue(row.textOf(unfold(row.raw)), style));
  return rewriteLine(line, { value: joinEscaped([line.value, ...texts], '\n', false) }, style);
}

function withEscapedCommas(lines: readonly Line[], style: Style, notes: Message[]): Line[] {
  let count = 0;
  const mended = lines.map((line) => {
    const value = SINGLE_VALUED.test(line.name) ? escapeBareCommas(line.value) : undefined;
    if (value === undefined || value === line.value) return line;
    count++;
    return rewriteLine(line, { value }, style);
  });
  if (count > 0)
    notes.push(
      say`Commas in ${counted(count, 'line')} were escaped, since some servers cut a value at a bare one.`,
    );
  return mended;
}

function withRequiredLines(original: Card, { uid }: Stamp, style: Style, notes: Message[]): Card {
  let card = original;
  const supply = (draft: Draft, note: Message): void => {
    const line = writeLine(draft, style);
    const blank = card.lines.find(({ name }) => name === draft.spelling);
    card = blank ? replaceLine(card, blank, line) : cardOf([...card.lines, line]);
    notes.push(note);
  };
  const contact = readContact(card);
  if (contact.name === '') {
    throw badCard(say`has no name, organization, nickname, e-mail address or phone number. Add an FN line.`);
  }
  if (contact.uid === undefined) {
    supply({ spelling: 'UID', value: textValue(uid, style) }, say`The card had no UID and was given one.`);
  }
  if (linesNamed(card, 'FN').length === 0) {
    supply(
      { spelling: 'FN', value: textValue(contact.name, style) },
      say`The card had no FN, so one was made from its other fields.`,
    );
  }
  if (style.version === '3.0' && !card.lines.some(({ name }) => name === 'N')) {
    const parts = partsForMissingN(card, contact);
    const texts = new Map(NAME_PARTS.map((part, index) => [index, parts[part] ?? '']));
    const value = withComponents([], texts, NAME_PARTS.length, style);
    supply({ spelling: 'N', value }, say`The card had no N, which vCard 3.0 requires, so one was added.`);
  }
  return card;
}

/** Apple's apps show N and ignore FN. A name that only repeats the company or a number has no parts. */
function partsForMissingN(card: Card, contact: Contact): NameParts {
  const { name } = contact;
  if (name === fallbackName(contact)) return {};
  return readGroup(card) || hasLegalForm(name) ? { family_name: name } : splitName(name);
}

/** vCard 4.0 wants VERSION first. */
function withVersion(card: Card, style: Style): Card {
  const versions = card.lines.filter(({ name }) => name === 'VERSION');
  const isInPlace = style.version === '3.0' || card.lines[0] === versions[0];
  if (versions.length === 1 && versions[0]?.value === style.version && isInPlace) return card;
  const version = writeLine({ spelling: 'VERSION', value: style.version }, style);
  return cardOf([version, ...card.lines.filter(({ name }) => name !== 'VERSION')]);
}
