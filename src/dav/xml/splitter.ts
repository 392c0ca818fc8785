import { MAX_CARD_BYTES, MAX_XML_DEPTH } from '../../limits.ts';
import { Failure } from '../../messages/failure.ts';
import { say } from '../../messages/message.ts';
import { type Octets, toOctets, toText } from '../../text/octets.ts';
import { badReply, webPage } from '../http/failures.ts';
import { decodeEntities } from './elements.ts';
import { repeatAt, type Skeleton, textOf } from './skeleton.ts';

/** A card of the largest size, with room for its escaped line ends. */
const MAX_ENTRY_BYTES = MAX_CARD_BYTES * 1.25;
const MAX_MARKUP_BYTES = 1024 * 1024;
const MAX_TAG_BYTES = 16 * 1024;
/** multistatus, response, propstat, prop, address-data. */
const CARD_DEPTH = 5;

const TAG = /<(\/?)([^\s<>/!?"'=]+)(?=[\s/>])(?:[^<>"']|"[^<"]*"|'[^<']*')*>/y;
const SECTIONS = [
  { opener: '<![CDATA[', closer: ']]>' },
  { opener: '<!--', closer: '-->' },
  { opener: '<?', closer: '?>' },
];

/** One entry of a reply: which markup it has, and the texts to fill into that. */
export interface SplitResponse {
  /** The place of its markup among the children of the batch's document. */
  markup: number;
  /** Still escaped. The markup has each one's index, and a space, where it stood. */
  texts: string[];
  card?: Octets;
}

/**
 * Whole entries. Most differ only in their texts, so the document holds each distinct markup once. Parsing every
 * entry takes nearly three times the CPU time, which the first search of a large book cannot afford.
 */
export interface Batch {
  document: string;
  markups: number;
  entries: SplitResponse[];
}

/**
 * Cuts a multistatus into batches as it arrives. The XML parser neither streams nor notices truncation, and
 * would fold a card's line ends, so nesting and limits are checked here and cards are lifted out as bytes.
 * Within the class, strings are Latin-1, one character a byte.
 */
export class MultistatusSplitter {
  readonly #open: string[] = [];
  #root?: { opener: string; closer: string };
  #unread = '';
  #closer?: string;
  /** What stands in the markup before each run of tags: a text's index, or nothing for a card. */
  #gaps = [''];
  #text = '';
  #texts: string[] = [];
  #entryBytes = 0;
  #bytesBesideCard = 0;
  #card?: Octets;
  #entryCard?: Octets;
  #skeleton: Omit<Skeleton, 'markup'> = { runs: [''] };
  #lastSkeleton?: Skeleton;
  readonly #markups = new Map<string, number>();
  readonly #ready: SplitResponse[] = [];

  /** The entries that this chunk completes. */
  push(chunk: Buffer): Batch | undefined {
    const text = this.#unread + chunk.toString('latin1');
    let position = 0;
    while (position < text.length) {
      if (this.#open.length === 1 && !this.#closer) position = this.#readRepeats(text, position);
      if (position === text.length) break;
      const next = this.#closer
        ? this.#readSection(text, position, this.#closer)
        : this.#readMarkup(text, position);
      if (next === position) break;
      this.#entryBytes += next - position;
      position = next;
    }
    this.#unread = text.slice(position);
    this.#checkSize();
    if (this.#ready.length === 0 || !this.#root) return undefined;
    const markups = [...this.#markups.keys()];
    this.#markups.clear();
    const document = toText(this.#root.opener + markups.join('') + this.#root.closer);
    return { document, markups: markups.length, entries: this.#ready.splice(0) };
  }

  /** Throws unless the document came to its end. */
  end(): void {
    if (!this.#root) throw badReply(say`is not a multistatus document`);
    if (this.#open.length > 0) throw badReply(say`was cut short`);
  }

  #checkSize(): void {
    if (this.#entryBytes > MAX_ENTRY_BYTES || this.#bytesBesideCard > MAX_MARKUP_BYTES) {
      throw new Failure(
        'too_large',
        say`The server's reply has an entry beyond the size limit, so it was not read.`,
      );
    }
  }

  /** Reads the entries that have the very tags of the one before, and so need no check of their nesting. */
  #readRepeats(text: Octets, position: number): number {
    for (let repeat; this.#lastSkeleton && (repeat = repeatAt(text, position, this.#lastSkeleton));) {
      if (repeat.end - position > MAX_MARKUP_BYTES) break;
      this.#addEntry(this.#lastSkeleton.markup, repeat.texts, repeat.card);
      position = repeat.end;
    }
    return position;
  }

  #readSection(text: string, position: number, closer: string): number {
    const found = text.indexOf(closer, position);
    // The closer itself may be split between two chunks.
    const end = found < 0 ? Math.max(position, text.length - closer.length + 1) : found;
    if (closer === ']]>')
      this.#keep(text.slice(position, end).replaceAll('&', '&amp;').replaceAll('<', '&lt;'));
    if (found < 0) return end;
    this.#closer = undefined;
    return found + closer.length;
  }

  #readMarkup(text: string, position: number): number {
    // What follows the root element is ignored.
    if (this.#root && this.#open.length === 0) return text.length;
    if (text[position] !== '<') {
      const found = text.indexOf('<', position);
      const end = found < 0 ? text.length : found;
      this.#keep(text.slice(position, end));
      return end;
    }
    TAG.lastIndex = position;
    const tag = TAG.exec(text);
    if (tag && tag[0].length <= MAX_TAG_BYTES) {
      if (tag[1]) this.#close(tag[0], tag[2] ?? '');
      else this.#enter(tag[0], tag[2] ?? '');
      return position + tag[0].length;
    }
    const section = SECTIONS.find(({ opener }) => text.startsWith(opener, position));
    if (section) {
      this.#closer = section.closer;
      return position + section.opener.length;
    }
    const start = text.slice(position, position + 14).toLowerCase();
    if (start === '<!doctype html') throw webPage();
    if (start.length === 14 && start.startsWith('<!doctype'))
      throw badReply(say`has a DOCTYPE, which is not accepted`);
    const unfinished = text.length - position <= MAX_TAG_BYTES && !text.includes('<', position + 1);
    if (unfinished) return position;
    throw badReply(say`is not well-formed XML`);
  }

  #keep(text: string): void {
    if (this.#card !== undefined) this.#card += text;
    else if (this.#open.length > 1) {
      this.#text += text;
      this.#bytesBesideCard += text.length;
    }
  }

  #addTag(tag: string): void {
    const { runs } = this.#skeleton;
    if (this.#text) {
      this.#gaps.push(`${this.#texts.length} `);
      this.#texts.push(textOf(this.#text));
      runs.push('');
    }
    this.#text = '';
    runs[runs.length - 1] += tag;
    this.#bytesBesideCard += tag.length;
  }

  #enter(tag: string, name: string): void {
    const local = name.slice(name.indexOf(':') + 1);
    if (this.#card !== undefined) throw badReply(say`is not well-formed XML`);
    if (this.#open.push(name) > MAX_XML_DEPTH)
      throw badReply(say`nests more than ${MAX_XML_DEPTH} elements deep`);
    if (this.#root) this.#addTag(tag);
    else if (local === 'multistatus') this.#root = { opener: tag, closer: `</${name}>` };
    else throw local.toLowerCase() === 'html' ? webPage() : badReply(say`is not a multistatus document`);

    if (tag.endsWith('/>')) this.#close('', name);
    else if (local === 'address-data' && this.#open.length === CARD_DEPTH) this.#card = '';
  }

  #close(tag: string, name: string): void {
    if (this.#open.pop() !== name) throw badReply(say`is not well-formed XML`);
    if (this.#card !== undefined) {
      if (this.#card) {
        this.#entryCard = decodeEntities(this.#card, toOctets);
        this.#gaps.push('');
        this.#skeleton.cardAt = this.#skeleton.runs.push('') - 1;
      }
      this.#card = undefined;
    }
    this.#addTag(tag);
    if (this.#open.length === 1) this.#endEntry();
  }

  #endEntry(): void {
    this.#checkSize();
    const { runs, cardAt } = this.#skeleton;
    const markup = runs.map((run, index) => this.#gaps[index] + run).join('');
    // Of two cards in one entry, the skeleton would know only the last.
    const isRegular = runs.length === this.#texts.length + (cardAt === undefined ? 1 : 2);
    this.#lastSkeleton = isRegular ? { markup, runs, cardAt } : undefined;
    this.#addEntry(markup, this.#texts, this.#entryCard);
    this.#gaps = [''];
    this.#texts = [];
    this.#entryCard = undefined;
    this.#skeleton = { runs: [''] };
  }

  #addEntry(written: Octets, texts: string[], card: Octets | undefined): void {
    let markup = this.#markups.get(written);
    if (markup === undefined) this.#markups.set(written, (markup = this.#markups.size));
    this.#ready.push({ markup, texts, card });
    this.#entryBytes = this.#bytesBesideCard = 0;
  }
}
