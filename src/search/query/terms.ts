import type { PropertyText } from '../../vcard/fields/model.ts';
import { foldWords, isAscii, lowerCase } from '../text/fold.ts';
import { readNumber } from '../text/phones.ts';

export const NAME_PROPERTIES = [
  'FN',
  'N',
  'X-MAIDENNAME',
  'NICKNAME',
  'X-PHONETIC-FIRST-NAME',
  'X-PHONETIC-MIDDLE-NAME',
  'X-PHONETIC-LAST-NAME',
  'SORT-STRING',
] as const;

export const RELATED_PROPERTIES = [
  'RELATED',
  'X-ABRELATEDNAMES',
  'X-SPOUSE',
  'X-MANAGER',
  'X-ASSISTANT',
  'X-EVOLUTION-SPOUSE',
  'X-EVOLUTION-MANAGER',
  'X-EVOLUTION-ASSISTANT',
  'X-MS-SPOUSE',
  'X-MS-MANAGER',
  'X-MS-ASSISTANT',
  'X-MS-CHILD',
  'X-KADDRESSBOOK-X-SPOUSESNAME',
  'X-KADDRESSBOOK-X-MANAGERSNAME',
  'X-KADDRESSBOOK-X-ASSISTANTSNAME',
  'X-ANDROID-CUSTOM',
] as const;

/** Searched only when a query names them. */
export const OPTIONAL_PROPERTIES = ['URL', 'IMPP', 'UID', 'BDAY'] as const;

/** In order of rank, so the names come first. */
export const SEARCH_PROPERTIES = [
  ...NAME_PROPERTIES,
  'EMAIL',
  'TEL',
  'ORG',
  'X-PHONETIC-ORG',
  'TITLE',
  'ROLE',
  'ADR',
  'CATEGORIES',
  ...RELATED_PROPERTIES,
  'NOTE',
  ...OPTIONAL_PROPERTIES,
] as const;

export type SearchProperty = (typeof SEARCH_PROPERTIES)[number];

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
const RANKS = new Map<string, number>(SEARCH_PROPERTIES.map((property, rank) => [property, rank]));

/** Clients' own spellings of a standard property, which a search reports under the standard name. */
const PHONE_ALIAS = 'X-MS-TEL';
const MESSAGING_ALIAS =
  /^X-(?:AIM|GADUGADU|GOOGLE-TALK|GROUPWISE|GTALK|ICQ|JABBER|MATRIX|MS-IMADDRESS|MSN|QQ|SIP|SKYPE|SKYPE-USERNAME|YAHOO)$/;

function standardName(property: string): string {
  if (property === PHONE_ALIAS) return 'TEL';
  return MESSAGING_ALIAS.test(property) ? 'IMPP' : property;
}

/** The place in `SEARCH_PROPERTIES` of the line that starts at `lineStart`. */
export function rankAt(lines: string, lineStart: number): number {
  return lines.charCodeAt(lineStart) - FIRST_TAG;
}

export function termsOf(texts: readonly PropertyText[]): Terms {
  const lines: string[] = [];
  const numbers: string[] = [];
  const accented: string[] = [];
  for (const { property: written, text } of texts) {
    const property = standardName(written);
    const rank = RANKS.get(property);
    if (rank === undefined) continue;
    if (property === 'TEL') {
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
