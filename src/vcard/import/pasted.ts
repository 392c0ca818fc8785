// Finds the card in text as people paste it: quoted, indented, or in a code fence.
import { MAX_RAW_VCARD_BYTES } from '../../limits.ts';
import type { Failure } from '../../messages/failure.ts';
import { say, type Message } from '../../messages/message.ts';
import { badValue, UNSTORABLE } from '../edit/arguments.ts';
import { MULTILINE_PROPERTIES, withContinuations } from '../read/continuations.ts';
import { cardCount, parseCard, textBefore, type Card } from '../syntax/card.ts';
import type { Line } from '../syntax/line.ts';

const FENCE = /^[ \t]*(?:```|~~~)[`~]*[\w-]*[ \t]*$/;
/** After a row this long, a row of spaces may be a fold, and so part of the value. After a shorter one it is blank. */
const MIN_FOLDED_OCTETS = 70;

export function badCard(rule: Message): Failure {
  return badValue(say`raw_vcard`, rule);
}

/** The one card in pasted text, with CRLF line ends. Its rows keep their numbers. */
export function readPasted(text: string): { card: Card; notes: Message[] } {
  if (Buffer.byteLength(text) > MAX_RAW_VCARD_BYTES) {
    throw badCard(say`is larger than ${MAX_RAW_VCARD_BYTES} bytes. Leave out the photo or shorten the card.`);
  }
  const rows = withoutFileMarks(text).split(/\r{0,2}\n|\r/);
  const unstorable = rows.findIndex((row) => UNSTORABLE.test(row));
  if (unstorable >= 0) {
    throw badCard(say`holds a control character or invalid Unicode on line ${unstorable + 1}. Remove it.`);
  }
  const card = parseCard(Buffer.from(`${undecorated(unquoted(rows)).join('\r\n')}\r\n`));
  if (!card) throw badCard(whyNoCard(text));
  const count = cardCount(card);
  if (count > 1)
    throw badCard(say`holds ${count} cards and must hold exactly one. Send each in its own call.`);
  const junk = withContinuations(card.lines)
    .flatMap(({ line, rows: further }) => (MULTILINE_PROPERTIES.has(line.name) ? [] : [line, ...further]))
    .find(({ name }) => name === '' || name === 'BEGIN' || name === 'END');
  if (junk) {
    throw badCard(
      say`has text on line ${rowNumber(card, junk)} that is no property. Write it as NAME:value, start it with a space if it continues the line before, or remove it.`,
    );
  }
  const notes: Message[] = [];
  if (card.closing === '')
    notes.push(say`The card had no END:VCARD line, so check that none of it was cut off.`);
  if ((textBefore(card) + card.rest).trim() !== '')
    notes.push(say`Text before BEGIN:VCARD or after END:VCARD was left out.`);
  return { card, notes };
}

/** Without a byte order mark, and without the Ctrl-Z or NULs with which DOS and some phones end a file. */
function withoutFileMarks(text: string): string {
  const end = [...text.matchAll(/END ?: ?VCARD/gi)].at(-1)?.index ?? text.length;
  return (
    text.slice(0, end).replace(/^\ufeff/, '') + text.slice(end).replaceAll('\0', '').replaceAll('\x1a', '')
  );
}

function whyNoCard(text: string): Message {
  // A note's own line breaks are written the same way, so such text cannot be mended without a guess.
  if (/BEGIN:VCARD(?:\\{1,2}r)?\\{1,2}n/i.test(text)) {
    return say`has a literal \\n, a backslash and an n, between its lines. Send real line breaks there instead.`;
  }
  if (/BEGIN:VCARD[ \t]*\S/i.test(text))
    return say`has lost its line breaks. Put each property on a line of its own.`;
  return say`holds no vCard. A card runs from a BEGIN:VCARD line to an END:VCARD line.`;
}

/** Without the marks that a mail program puts before each quoted row. */
function unquoted(rows: readonly string[]): readonly string[] {
  const mark = rows.map((row) => /^([ \t]*>[> \t]*)BEGIN ?: ?VCARD\s*$/i.exec(row)?.[1]).find(Boolean);
  if (mark === undefined) return rows;
  return rows.map((row) =>
    row.startsWith(mark) ? row.slice(mark.length) : row.trim() === mark.trim() ? '' : row,
  );
}

/** Without a Markdown fence or indentation. The indentation is taken from END, since pasting often trims BEGIN's. */
function undecorated(rows: readonly string[]): string[] {
  const begin = rows.findIndex((row) => /^\s*BEGIN ?: ?VCARD\s*$/i.test(row));
  const last = rows.findLastIndex((row) => /^\s*END ?: ?VCARD\s*$/i.test(row));
  const indent = /^\s*/.exec(rows[last] ?? rows[begin] ?? '')?.[0] ?? '';
  const end = last < 0 ? rows.findLastIndex((row) => row.trim() !== '') : last;
  return rows.map((row, index) => {
    if ((index < begin || index >= end) && FENCE.test(row)) return '';
    if (row.trim() === '' && Buffer.byteLength(rows[index - 1] ?? '') < MIN_FOLDED_OCTETS) return '';
    return row.startsWith(indent) ? row.slice(indent.length) : row;
  });
}

export function rowNumber(card: Card, line: Line): number {
  const before = card.lines.slice(0, card.lines.indexOf(line)).map(({ raw }) => raw);
  return (card.opening + before.join('')).split('\n').length;
}
