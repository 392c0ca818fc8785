import type { PropertyText } from '../../vcard/fields/model.ts';
import { foldWords, lowerCase } from '../text/fold.ts';
import { isAscii } from '../../text/octets.ts';
import { readNumber } from '../text/phones.ts';
import { NAME_PROPERTIES, RANKS } from './fields.ts';

export { NAME_PROPERTIES, SEARCH_PROPERTIES, type SearchProperty } from './fields.ts';

/** What the index keeps of a card: three flat strings, which a query scans without allocating. */
export interface Terms {
  /** A line for each value: a tag for its property, its folded words and a line feed. */
  readonly lines: string;
  /** Each phone number as `+4930123456x78`, followed by a space. */
  readonly numbers: string;
  /** The names that have accents, in lower case, which rank the exact spelling first. */
  readonly accented: string;
}

/** Folded words hold nothing from U+0080 to U+00BF, so no query matches a tag. */
const FIRST_TAG = 0x80;
const PHONE_RANK = RANKS.get('TEL');

/** The place in `SEARCH_PROPERTIES` of the line that starts at `lineStart`. */
export function rankAt(lines: string, lineStart: number): number {
  return lines.charCodeAt(lineStart) - FIRST_TAG;
}

export function termsOf(texts: readonly PropertyText[]): Terms {
  const lines: string[] = [];
  const numbers: string[] = [];
  const accented: string[] = [];
  for (const { property, text } of texts) {
    const rank = RANKS.get(property);
    if (rank === undefined) continue;
    if (rank === PHONE_RANK) {
      const { plus, digits, extension, numeric } = readNumber(text);
      if (digits !== '') numbers.push(plus ? '+' : '', digits, extension && `x${extension}`, ' ');
      if (numeric) continue;
    }
    const words = foldWords(text);
    if (words !== '') lines.push(String.fromCharCode(FIRST_TAG + rank), words, '\n');
    if (rank < NAME_PROPERTIES.length && !isAscii(text)) accented.push(lowerCase(text), '\n');
  }
  // Joining copies, so the terms keep no slice of a server's reply alive.
  return { lines: lines.join(''), numbers: numbers.join(''), accented: accented.join('') };
}
