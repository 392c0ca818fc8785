import { MAX_CARD_BYTES, MAX_XML_DEPTH } from '../../limits.ts';
import { Failure } from '../../messages/failure.ts';
import { say } from '../../messages/message.ts';
import { type Octets, toOctets, toText } from '../../text/octets.ts';
import { badReply, webPage } from '../http/failures.ts';
import { decodeEntities } from './elements.ts';

/** A card of the largest size, with room for its escaped line ends. */
const MAX_ENTRY_BYTES = MAX_CARD_BYTES * 1.25;
const MAX_MARKUP_BYTES = 1024 * 1024;
const MAX_TAG_BYTES = 16 * 1024;
/** multistatus, response, propstat, prop, address-data. */
const CARD_DEPTH = 5;

const TAG = /<(\/?)([^\s<>/!?"'=]+)(?=[\s/>])(?:[^<>"']|"[^<"]*"|'[^<']*')*>/y;
/** CDATA, comments and processing instructions, in which a `<` starts no tag. */
const SECTIONS = [
  { opener: '<![CDATA[', closer: ']]>' },
  { opener: '<!--', closer: '-->' },
  { opener: '<?', closer: '?>' },
];

/** One child of the multistatus element. */
interface Entry {
  /** Its XML, with the `address-data` element left empty. */
  markup: Octets;
  /** What that element held, still escaped. */
  card: Octets;
}

export interface Batch {
  /** A small multistatus document of its own. */
  document: string;
  /** For each entry of that document, its card if it has one. */
  cards: (Octets | undefined)[];
}

/**
 * Cuts a multistatus into batches of whole entries as it arrives. The XML parser neither streams nor notices
 * truncation, and would fold a card's line ends, so nesting and limits are checked here and cards are taken out.
 */
export class MultistatusSplitter {
  /** The names of the elements that are open. */
  readonly #open: string[] = [];
  readonly #wholeEntries: Entry[] = [];
  #root?: { opener: string; closer: string };
  #entry: Entry = { markup: '', card: '' };
  #entryBytes = 0;
  #inCard = false;
  /** Set while inside one of the SECTIONS. */
  #sectionCloser?: string;
  /** The end of the last chunk, where it stopped in the middle of a tag. */
  #unread: Octets = '';

  /** The entries that this chunk completes. */
  push(chunk: Buffer): Batch | undefined {
    const text = this.#unread + chunk.toString('latin1');
    let position = 0;
    while (position < text.length) {
      const next = this.#readNext(text, position);
      if (next === position) break;
      this.#entryBytes += next - position;
      position = next;
    }
    this.#unread = text.slice(position);
    this.#checkSize();

    const entries = this.#wholeEntries.splice(0);
    if (entries.length === 0 || !this.#root) return undefined;
    return {
      document: toText(this.#root.opener + entries.map(({ markup }) => markup).join('') + this.#root.closer),
      cards: entries.map(({ card }) => decodeEntities(card, toOctets) || undefined),
    };
  }

  /** Throws unless the document came to its end. */
  end(): void {
    if (!this.#root) throw badReply(say`is not a multistatus document`);
    if (this.#open.length > 0) throw badReply(say`was cut short`);
  }

  /** Reads one tag or run of text, and gives the position after it: the same one if that needs the next chunk. */
  #readNext(text: Octets, position: number): number {
    if (this.#sectionCloser) return this.#readSection(text, position, this.#sectionCloser);
    // What follows the root element is ignored.
    if (this.#root && this.#open.length === 0) return text.length;
    if (text[position] === '<') return this.#readTag(text, position);
    const found = text.indexOf('<', position);
    const end = found < 0 ? text.length : found;
    this.#addText(text.slice(position, end));
    return end;
  }

  #readSection(text: Octets, position: number, closer: string): number {
    const found = text.indexOf(closer, position);
    // The closer itself may be split between two chunks.
    const end = found < 0 ? Math.max(position, text.length - closer.length + 1) : found;
    if (closer === ']]>')
      this.#addText(text.slice(position, end).replaceAll('&', '&amp;').replaceAll('<', '&lt;'));
    if (found < 0) return end;
    this.#sectionCloser = undefined;
    return found + closer.length;
  }

  #readTag(text: Octets, position: number): number {
    TAG.lastIndex = position;
    const [tag, slash, name = ''] = TAG.exec(text) ?? [];
    if (tag && tag.length <= MAX_TAG_BYTES) {
      if (slash) this.#closeElement(tag, name);
      else this.#openElement(tag, name);
      return position + tag.length;
    }
    const section = SECTIONS.find(({ opener }) => text.startsWith(opener, position));
    if (section) {
      this.#sectionCloser = section.closer;
      return position + section.opener.length;
    }
    const start = text.slice(position, position + '<!doctype html'.length).toLowerCase();
    if (start === '<!doctype html') throw webPage();
    if (start.startsWith('<!doctype') && !'<!doctype html'.startsWith(start))
      throw badReply(say`has a DOCTYPE, which is not accepted`);
    const unfinished = text.length - position <= MAX_TAG_BYTES && !text.includes('<', position + 1);
    if (unfinished) return position;
    throw badReply(say`is not well-formed XML`);
  }

  #addText(text: Octets): void {
    if (this.#inCard) this.#entry.card += text;
    else if (this.#open.length > 1) this.#entry.markup += text;
  }

  #openElement(tag: string, name: string): void {
    const localName = name.slice(name.indexOf(':') + 1);
    if (this.#inCard) throw badReply(say`is not well-formed XML`);
    if (this.#open.push(name) > MAX_XML_DEPTH)
      throw badReply(say`nests more than ${MAX_XML_DEPTH} elements deep`);
    if (this.#root) this.#entry.markup += tag;
    else if (localName === 'multistatus') this.#root = { opener: tag, closer: `</${name}>` };
    else throw localName.toLowerCase() === 'html' ? webPage() : badReply(say`is not a multistatus document`);

    if (tag.endsWith('/>')) return this.#closeElement('', name);
    // Should an entry repeat its card, the first one counts.
    this.#inCard =
      localName === 'address-data' && this.#open.length === CARD_DEPTH && !this.#entry.card.trim();
  }

  #closeElement(tag: string, name: string): void {
    if (this.#open.pop() !== name) throw badReply(say`is not well-formed XML`);
    this.#inCard = false;
    this.#entry.markup += tag;
    if (this.#open.length !== 1) return;
    this.#checkSize();
    this.#wholeEntries.push(this.#entry);
    this.#entry = { markup: '', card: '' };
    this.#entryBytes = 0;
  }

  #checkSize(): void {
    if (this.#entryBytes <= MAX_ENTRY_BYTES && this.#entry.markup.length <= MAX_MARKUP_BYTES) return;
    throw new Failure(
      'too_large',
      say`The server's reply has an entry beyond the size limit, so it was not read.`,
    );
  }
}
