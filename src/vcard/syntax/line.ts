import { splitEscaped, unescapeValue } from './escapes.ts';
import { contentEnd, decodeQuotedPrintable, transcode, unfold } from './decoding.ts';
import { toText, type Octets } from '../../text/octets.ts';
import { type Head, headOf } from './head.ts';
import type { Parameter } from './parameters.ts';

/** Some phones write these in base64, though they are text. */
const TEXT = /^(?:FN|N|NICKNAME|ORG|TITLE|ROLE|NOTE|ADR|LABEL|EMAIL|TEL|URL|CATEGORIES)$/;
/** Enough of a folded value to tell what kind it is. */
const PEEK_OCTETS = 64;

/** One logical line. Only its head is read up front, so a photo costs nothing until it is asked for. */
export class Line {
  /** Every byte, with folds, the line end and any blank lines after it. */
  readonly raw: Octets;
  /** Whether vCard 2.1's rules apply. */
  readonly legacy: boolean;
  /** Upper case; empty when the line is not a property. */
  readonly name: string;
  readonly #head: Head;
  #value: Octets | undefined;
  #text: string | undefined;
  #components: readonly string[] | undefined;

  constructor(raw: Octets, legacy: boolean) {
    this.raw = raw;
    this.legacy = legacy;
    this.#head = headOf(raw, legacy);
    this.name = this.#head.name;
  }

  /** Group and name as written. */
  get spelling(): string {
    return this.#head.spelling;
  }

  /** Lower case; empty when there is none. */
  get group(): string {
    return this.#head.group;
  }

  get parameters(): readonly Parameter[] {
    return this.#head.parameters;
  }

  parameter(name: string): string | undefined {
    return this.#head.parameter(name);
  }

  get encoding(): Head['encoding'] {
    return this.#head.encoding;
  }

  /** The value as written. */
  get folded(): Octets {
    return this.raw.slice(this.#head.end + 1, contentEnd(this.raw));
  }

  /** The start of the value, for telling its kind without unfolding all of it. */
  get peek(): Octets {
    return unfold(this.folded.slice(0, PEEK_OCTETS)).trimStart();
  }

  get isMedia(): boolean {
    return this.#head.isMedia;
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
    const { charset } = this.#head;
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
