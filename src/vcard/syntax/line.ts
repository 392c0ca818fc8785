import { splitEscaped, unescapeValue } from './escapes.ts';
import { contentEnd, decodeQuotedPrintable, transcode, unfold } from './decoding.ts';
import { toText, type Octets } from '../../text/octets.ts';
import { indexOutsideQuotes, parseParameters, type Parameter } from './parameters.ts';

const NAME = /^[\w.-]+(?=[ \t]*[;:])/;
const PLAIN_HEAD = /^[\w.-]{1,40}(?:;TYPE=[\w,-]{1,80}){1,8}:/i;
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
  readonly legacy: boolean;
  /** Group and name as written. */
  readonly spelling: string;
  /** Lower case; empty when there is none. */
  readonly group: string;
  /** Upper case; empty when the line is not a property. */
  readonly name: string;
  #colon: number | undefined;
  #plain: boolean | undefined;
  #parameters: readonly Parameter[] | undefined;
  #value: Octets | undefined;
  #text: string | undefined;
  #components: readonly string[] | undefined;

  constructor(raw: Octets, legacy: boolean) {
    this.raw = raw;
    this.legacy = legacy;
    const colon = raw.indexOf(':');
    this.spelling =
      colon < 0 ? '' : ((NAME.exec(raw) ?? NAME.exec(unfold(raw.slice(0, colon + 1))))?.[0] ?? '');
    const dot = this.spelling.lastIndexOf('.');
    this.group = dot < 0 ? '' : this.spelling.slice(0, dot).toLowerCase();
    this.name = this.spelling.slice(dot + 1).toUpperCase();
  }

  get #headEnd(): number {
    if (this.#colon !== undefined) return this.#colon;
    const colon = indexOutsideQuotes(this.raw, ':', 0);
    return (this.#colon = colon < 0 ? this.raw.indexOf(':') : colon);
  }

  get parameters(): readonly Parameter[] {
    return (this.#parameters ??=
      this.name === '' || this.#headEnd === this.spelling.length
        ? []
        : parseParameters(unfold(this.raw.slice(0, this.#headEnd)), this.legacy));
  }

  parameter(name: string): string | undefined {
    return this.parameters.find((parameter) => parameter.name === name)?.value;
  }

  /** Most lines have types at most, and their values are read without parsing those. */
  get #isPlain(): boolean {
    return (this.#plain ??= this.#headEnd === this.spelling.length || PLAIN_HEAD.test(this.raw));
  }

  get encoding(): 'quoted-printable' | 'base64' | undefined {
    if (this.#isPlain) return undefined;
    const encoding = this.parameter('ENCODING')?.toLowerCase();
    if (encoding === 'quoted-printable') return encoding;
    return encoding === 'b' || encoding === 'base64' ? 'base64' : undefined;
  }

  /** The value as written. */
  get folded(): Octets {
    return this.raw.slice(this.#headEnd + 1, contentEnd(this.raw));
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
    if (this.#isPlain) return unfold(folded);
    const charset = this.parameter('CHARSET') ?? 'utf-8';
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
    return splitEscaped(this.value, separator, this.legacy);
  }

  get components(): readonly string[] {
    return (this.#components ??= this.split(';').map((part) => this.textOf(part)));
  }

  textOf(escaped: Octets): string {
    return toText(unescapeValue(escaped, this.legacy));
  }
}
