import { splitEscaped, unescapeValue } from './escapes.ts';
import { contentEnd, decodeQuotedPrintable, transcode, unfold } from './decoding.ts';
import { toText, type Octets } from '../../text/octets.ts';
import { indexOutsideQuotes, type Parameter, parseParameters } from './parameters.ts';

const NAME = /^[\w.-]+(?=[ \t]*[;:])/;
const MEDIA = /^(?:PHOTO|LOGO|SOUND|KEY)$/;
/** Some phones write these in base64, though they are text. */
const TEXT = /^(?:FN|N|NICKNAME|ORG|TITLE|ROLE|NOTE|ADR|LABEL|EMAIL|TEL|URL|CATEGORIES)$/;
/** Enough of a folded value to tell what kind it is. */
const PEEK_OCTETS = 64;

/** One logical line. Only its name is read up front, so a photo costs nothing until it is asked for. */
export class Line {
  /** Every byte, with folds, the line end and any blank lines after it. */
  readonly raw: Octets;
  /** Whether vCard 2.1's rules apply. */
  readonly isV21: boolean;
  /** Group and name as written. */
  readonly spelling: string;
  /** Lower case; empty when there is none. */
  readonly group: string;
  /** Upper case; empty when the line is not a property. */
  readonly name: string;
  /** Where the colon before the value is, or -1 without one. */
  readonly #colon: number;
  #parameters: readonly Parameter[] | undefined;
  #value: Octets | undefined;
  #text: string | undefined;
  #components: readonly string[] | undefined;

  constructor(raw: Octets, isV21: boolean) {
    this.raw = raw;
    this.isV21 = isV21;
    const firstColon = raw.indexOf(':');
    this.#colon = Math.max(firstColon, indexOutsideQuotes(raw, ':', 0));
    this.spelling = NAME.exec(unfold(raw.slice(0, firstColon + 1)))?.[0] ?? '';
    const dot = this.spelling.lastIndexOf('.');
    this.group = dot < 0 ? '' : this.spelling.slice(0, dot).toLowerCase();
    this.name = this.spelling.slice(dot + 1).toUpperCase();
  }

  get parameters(): readonly Parameter[] {
    const head = (): Octets => (this.name === '' ? '' : unfold(this.raw.slice(0, this.#colon)));
    return (this.#parameters ??= parseParameters(head(), this.isV21));
  }

  parameter(name: string): string | undefined {
    return this.parameters.find((parameter) => parameter.name === name)?.value;
  }

  get encoding(): 'quoted-printable' | 'base64' | undefined {
    const name = this.parameter('ENCODING')?.toLowerCase();
    if (name === 'quoted-printable') return name;
    return name === 'b' || name === 'base64' ? 'base64' : undefined;
  }

  /** The value as written. */
  get folded(): Octets {
    return this.raw.slice(this.#colon + 1, contentEnd(this.raw));
  }

  /** The start of the value, for telling its kind without unfolding all of it. */
  get peek(): Octets {
    return unfold(this.folded.slice(0, PEEK_OCTETS)).trimStart();
  }

  get isMedia(): boolean {
    return MEDIA.test(this.name);
  }

  /** Whether the value is inline data and not text. */
  get isBinary(): boolean {
    if (!this.isMedia) return this.encoding === 'base64' && !TEXT.test(this.name);
    const { peek } = this;
    if (/^[a-z][\w+.-]*\\?:/i.test(peek)) return /^data\\?:/i.test(peek);
    return this.encoding === 'base64' || (this.name !== 'KEY' && /^[\w+/= ]{40}/.test(peek));
  }

  /** vCard 2.1 writes an AGENT's card on lines of its own. */
  get holdsCard(): boolean {
    return this.name === 'AGENT' && /^[ \t]*[\r\n]+BEGIN/i.test(this.folded);
  }

  /** The value in UTF-8, free of folds and transfer encoding but still escaped. */
  get value(): Octets {
    return (this.#value ??= this.#decode());
  }

  #decode(): Octets {
    const { encoding, folded } = this;
    if (this.holdsCard) return folded.trimStart().replace(/[\r\n]+/g, '\n');
    const charset = this.parameter('CHARSET');
    if (encoding === undefined) return transcode(unfold(folded), charset);
    if (encoding === 'base64' && !TEXT.test(this.name)) return unfold(folded);
    const decoded =
      encoding === 'base64'
        ? Buffer.from(folded, 'base64').toString('latin1')
        : decodeQuotedPrintable(folded);
    return transcode(decoded, charset).replace(/\r\n?/g, '\n');
  }

  get text(): string {
    return (this.#text ??= this.textOf(this.value));
  }

  /** The components of a structured value or the items of a list, still escaped. */
  split(separator: ';' | ','): Octets[] {
    return splitEscaped(this.value, separator, this.isV21);
  }

  get components(): readonly string[] {
    return (this.#components ??= this.split(';').map((part) => this.textOf(part)));
  }

  textOf(escaped: Octets): string {
    return toText(unescapeValue(escaped, this.isV21));
  }
}
