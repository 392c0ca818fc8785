import { toText, type Octets } from '../../text/octets.ts';

export interface Parameter {
  /** Upper case. A bare vCard 2.1 word gets the name that it implies. */
  readonly name: string;
  /** Decoded, without quotes. */
  readonly value: string;
  /** As written, without the semicolon before it. */
  readonly raw: Octets;
}

/** The first `char` outside double quotes. A quote that is never closed is an ordinary character. */
export function indexOutsideQuotes(text: Octets, char: ':' | ';', from: number): number {
  for (let at = from; at < text.length; at++) {
    if (text[at] === char) return at;
    if (text[at] === '"') at = Math.max(at, text.indexOf('"', at + 1));
  }
  return -1;
}

/** `head` is an unfolded line up to its colon. */
export function parseParameters(head: Octets, isV21: boolean): Parameter[] {
  const parameters: Parameter[] = [];
  for (let at = head.indexOf(';'); at >= 0;) {
    const next = indexOutsideQuotes(head, ';', at + 1);
    const raw = head.slice(at + 1, next < 0 ? head.length : next);
    if (raw !== '') parameters.push(parseParameter(raw, isV21));
    at = next;
  }
  return parameters;
}

function parseParameter(raw: Octets, isV21: boolean): Parameter {
  const equals = raw.indexOf('=');
  const written = toText(raw.slice(equals + 1));
  const unquoted = (written.includes('"') ? written.replaceAll('"', '') : written).trim();
  const value = isV21 || !unquoted.includes('^') ? unquoted : decodeCarets(unquoted);
  return {
    name: equals < 0 ? impliedName(value) : toText(raw.slice(0, equals)).trim().toUpperCase(),
    value,
    raw,
  };
}

/** RFC 6868. */
function decodeCarets(value: string): string {
  return value.replace(/\^[n'^]/g, (pair) => (pair === '^n' ? '\n' : pair === "^'" ? '"' : '^'));
}

function impliedName(word: string): string {
  if (/^(?:quoted-printable|base64|[78]bit)$/i.test(word)) return 'ENCODING';
  if (/^(?:inline|url|cid|content-id)$/i.test(word)) return 'VALUE';
  return /^utf-8$/i.test(word) ? 'CHARSET' : 'TYPE';
}

/** Every TYPE word in lower case, `pref` included, however the list is spelled. */
export function typeWords(parameters: readonly Parameter[]): string[] {
  const words = new Set<string>();
  for (const { name, value } of parameters) {
    if (name === 'TYPE') for (const word of value.toLowerCase().split(',')) words.add(word.trim());
  }
  words.delete('');
  return [...words];
}
