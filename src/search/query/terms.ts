import type { PropertyText } from '../../vcard/fields/model.ts';
import { foldWords, lowerCase } from '../text/fold.ts';
import { detached } from '../../text/detached.ts';
import { isAscii } from '../../text/octets.ts';
import { readNumber, type WrittenNumber } from '../text/phones.ts';
import { NAME_PROPERTIES, RANKS } from './fields.ts';

/** A card's searchable text. Flat strings take little memory, and a regular expression scans them quickly. */
export interface Terms {
  /** A line for each value: a tag for its property, its folded words and a line feed. */
  readonly lines: string;
  readonly numbers: readonly WrittenNumber[];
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

/** The folded names of a card, each with the rank of its property. */
export function namesIn({ lines }: Terms): { name: string; rank: number }[] {
  return lines
    .split('\n')
    .filter((line) => rankAt(line, 0) < NAME_PROPERTIES.length)
    .map((line) => ({ name: line.slice(1), rank: rankAt(line, 0) }));
}

export function termsOf(texts: readonly PropertyText[]): Terms {
  const lines: string[] = [];
  const numbers: WrittenNumber[] = [];
  const accented: string[] = [];
  for (const { property, text } of texts) {
    const rank = RANKS.get(property);
    if (rank === undefined) continue;
    if (rank === PHONE_RANK) {
      const { plus, digits, extension, numeric } = readNumber(text);
      if (digits !== '') numbers.push({ plus, digits: detached(digits), extension: detached(extension) });
      if (numeric) continue;
    }
    const words = foldWords(text);
    if (words !== '') lines.push(String.fromCharCode(FIRST_TAG + rank), words, '\n');
    if (rank < NAME_PROPERTIES.length && !isAscii(text)) accented.push(lowerCase(text), '\n');
  }
  // These copies keep no slice of a server's reply alive, and no spare room.
  return { lines: lines.join(''), numbers: [...numbers], accented: accented.join('') };
}
