// Splits a card's text into logical lines. A row is one physical line of the text.
import { Line } from './line.ts';
import { contentEnd } from './decoding.ts';
import type { Octets } from '../../text/octets.ts';

/** The last character of a line end, in any style, that neither a fold nor a blank line follows. */
const LINE_END = /[\r\n](?![\r\n \t])/g;
const BEGIN = /(?:\xef\xbb\xbf)?BEGIN[ \t]*:[ \t]*VCARD[ \t]*[\r\n]/iy;
const END = /END[ \t]*:[ \t]*VCARD/iy;
const PROPERTY = /[\w.-]+[;:]/y;
const BASE64_ROW = /[A-Za-z\d+/=]+[ \t]*(?:[\r\n]|$)/y;

/** The lines from `start` up to the card's END, the next card or the end of the text. */
export function scanLines(text: Octets, start: number): { lines: Line[]; closing: Octets; end: number } {
  const lines: Line[] = [];
  let at = start;
  while (at < text.length) {
    const line = lineAt(text, at);
    // Behind a byte order mark, BEGIN is no property's name.
    if ((line.name === 'BEGIN' || line.name === '') && startsAt(BEGIN, text, at)) break;
    if (line.name === 'END' && startsAt(END, text, at))
      return { lines, closing: text.slice(at, END.lastIndex), end: END.lastIndex };
    lines.push(line);
    at += line.raw.length;
  }
  return { lines, closing: '', end: at };
}

function startsAt(pattern: RegExp, text: Octets, at: number): boolean {
  pattern.lastIndex = at;
  return pattern.test(text);
}

function foldedEnd(text: Octets, start: number): number {
  return startsAt(LINE_END, text, start) ? LINE_END.lastIndex : text.length;
}

/** vCard 2.1 continues a line without indenting it in three cases: a nested card, quoted-printable and base64. */
function lineAt(text: Octets, start: number): Line {
  const first = new Line(text.slice(start, foldedEnd(text, start)), false);
  const firstEnd = start + first.raw.length;
  let end = firstEnd;
  if (first.name === 'AGENT' && first.peek === '') end = nestedCardEnd(text, end);
  else if (endsInEquals(first.raw) && first.encoding === 'quoted-printable') end = softBreaksEnd(text, start);
  else if (!startsAt(PROPERTY, text, end) && first.encoding === 'base64') end = base64End(text, start);
  return end === firstEnd ? first : new Line(text.slice(start, end), false);
}

/** Mail programs may pad a soft break with spaces (RFC 2045 6.7). */
export function endsInEquals(raw: Octets): boolean {
  let end = contentEnd(raw);
  while (raw[end - 1] === ' ' || raw[end - 1] === '\t') end--;
  return raw[end - 1] === '=';
}

function endsInBlankLine(raw: Octets): boolean {
  return !/^(?:\r*\n|\r|)$/.test(raw.slice(contentEnd(raw)));
}

function softBreaksEnd(text: Octets, start: number): number {
  for (let at = start; ;) {
    const end = foldedEnd(text, at);
    const row = text.slice(at, end);
    if (end === text.length || !endsInEquals(row) || startsAt(END, text, end)) return end;
    // Android ends a value with a soft break and an empty line.
    if (endsInBlankLine(row) && startsAt(PROPERTY, text, end)) return end;
    at = end;
  }
}

function base64End(text: Octets, start: number): number {
  let end = foldedEnd(text, start);
  while (startsAt(BASE64_ROW, text, end)) end = foldedEnd(text, end);
  return end;
}

function nestedCardEnd(text: Octets, start: number): number {
  let depth = 0;
  let at = start;
  do {
    if (startsAt(BEGIN, text, at)) depth++;
    else if (depth === 0) break;
    else if (startsAt(END, text, at)) depth--;
    at = foldedEnd(text, at);
  } while (depth > 0 && at < text.length);
  return at;
}
