import { cardVersion, type Card } from './card.ts';
import { escapeText, joinEscaped } from './escapes.ts';
import { Line } from './line.ts';
import { contentEnd, isUtf8Label } from './decoding.ts';
import { isAscii, toOctets, type Octets } from '../../text/octets.ts';

/** How a card writes its lines. */
export interface Style {
  readonly version: '2.1' | '3.0' | '4.0';
  readonly isV21: boolean;
  readonly lineEnd: string;
}

/** A line before it is encoded and folded. */
export interface Draft {
  /** Group and name. */
  readonly spelling: string;
  readonly parameters?: readonly Octets[];
  /** Escaped, in UTF-8. */
  readonly value: Octets;
}

const MAX_LINE_OCTETS = 75;
/** The most continuation bytes that a UTF-8 character has. A fold moves back past them. */
const MAX_TRAIL_OCTETS = 3;

export function styleOf(card: Card): Style {
  const stated = cardVersion(card);
  const version = stated === '2.1' || stated === '4.0' ? stated : '3.0';
  const lineEnd = /VCARD[ \t]*(\r{0,2}\n|\r)/i.exec(card.opening)?.[1] ?? '\r\n';
  return { version, isV21: version === '2.1', lineEnd };
}

export function textValue(text: string, style: Style, separator?: ';' | ','): Octets {
  return toOctets(escapeText(text, style.isV21, separator));
}

/** A structured value with some components set, and the others as they were written. */
export function withComponents(
  written: readonly Octets[],
  texts: ReadonlyMap<number, string>,
  count: number,
  style: Style,
): Octets {
  const components = written.length > 0 ? [...written] : Array.from({ length: count }, () => '');
  for (const [index, text] of texts) {
    while (index >= components.length && components.length < count) components.push('');
    components[index] = textValue(text, style, ';');
  }
  return joinEscaped(components, ';', style.isV21);
}

/** A line's parameters as written, less those named and those that describe its old encoding. */
export function parametersOf(line: Line, ...dropped: string[]): Octets[] {
  return (
    line.parameters
      .filter(({ name, value }) => {
        if (name === 'CHARSET' && !isUtf8Label(value)) return false;
        const isDecoded = line.encoding === 'base64' ? !line.isBinary : !line.isV21;
        return !dropped.includes(name) && !(name === 'ENCODING' && isDecoded);
      })
      // A quote that is never closed could swallow the colon of the rewritten line.
      .map(({ raw }) => (raw.split('"').length % 2 === 0 ? raw.replaceAll('"', "^'") : raw))
  );
}

export function writeLine(draft: Draft, style: Style): Line {
  return new Line(encode(draft, style) + style.lineEnd, style.isV21);
}

/** The line with some of its parts changed. Blank lines after it stay. */
export function rewriteLine(line: Line, changes: Partial<Draft>, style: Style): Line {
  const draft = { spelling: line.spelling, parameters: parametersOf(line), value: line.value, ...changes };
  return new Line(encode(draft, style) + line.raw.slice(contentEnd(line.raw)), style.isV21);
}

function encode({ spelling, parameters = [], value }: Draft, { isV21, lineEnd }: Style): Octets {
  const head = [spelling, ...parameters].join(';');
  if (!isV21) return foldLine(`${head}:${value.replaceAll('\n', '\\n')}`, lineEnd);
  // Readers of 2.1 unfold in different ways, so a long value becomes quoted-printable, whose soft breaks they all read.
  const isQuoted = parameters.some((raw) => /^(?:ENCODING=)?"?QUOTED-PRINTABLE"?$/i.test(raw));
  const isPlain = !/[^\t -~]/.test(value) && head.length + value.length < MAX_LINE_OCTETS;
  if (isPlain && !isQuoted) return `${head}:${value}`;
  const needsCharset = !isAscii(value) && !parameters.some((raw) => /^CHARSET=/i.test(raw));
  const added = (needsCharset ? ';CHARSET=UTF-8' : '') + (isQuoted ? '' : ';ENCODING=QUOTED-PRINTABLE');
  return quotedPrintable(`${head}${added}:`, value, lineEnd);
}

function foldLine(line: Octets, lineEnd: string): Octets {
  const rows: Octets[] = [];
  for (let start = 0; start < line.length;) {
    const limit = start + MAX_LINE_OCTETS - (start > 0 ? 1 : 0);
    let end = limit;
    while (end > limit - MAX_TRAIL_OCTETS && (line.charCodeAt(end) & 0xc0) === 0x80) end--;
    rows.push(line.slice(start, end));
    start = end;
  }
  return rows.join(`${lineEnd} `);
}

/** Spaces and colons are encoded too, so that no row looks like a fold or a property. */
function quotedPrintable(head: Octets, value: Octets, lineEnd: string): Octets {
  const rows: Octets[] = [];
  let row = head;
  for (const [character] of value.replaceAll('\n', '\r\n').matchAll(/[^][\x80-\xbf]{0,3}/g)) {
    const encoded = character.replace(
      /[^!-9;<>-~]/g,
      (octet) => `=${octet.charCodeAt(0).toString(16).toUpperCase().padStart(2, '0')}`,
    );
    if (row.length + encoded.length >= MAX_LINE_OCTETS) {
      rows.push(row);
      row = '';
    }
    row += encoded;
  }
  return [...rows, row].join(`=${lineEnd}`);
}
