// The words of a book's names that a word of a query may stand for.
import { editDistance } from '../../text/typing-slips.ts';
import type { Lexicon } from '../names/lexicon.ts';
import { isLatin } from '../names/word-list.ts';
import type { Word } from '../query/word-match.ts';
import { fold, spellings } from '../text/fold.ts';
import type { NameIndex } from './name-index.ts';

export interface Variant {
  /** From 0 to 1, where 1 would be the word itself. */
  quality: number;
  /** Holds only for a given name: Tom is Thomas Lind, but not Sarah Thomas. */
  givenName?: boolean;
  /** Holds only in a name of two words: Robert is R. Lind, but not Mary R. Lind. */
  initial?: boolean;
  /** Holds only in a name with these words: Chema is José María Ruiz, but not José Ruiz. */
  within?: string;
}

export type Variants = Map<string, Variant>;
export type VariantFinder = (word: Word, names: NameIndex, lexicon: Lexicon) => Variants;

const QUALITY = {
  otherScript: 0.95,
  shortForm: 0.85,
  doubleName: 0.8,
  feminine: 0.75,
  near: 0.7,
  initial: 0.65,
  sound: 0.6,
};
const MAX_JOINED_WORDS = 3;
const MIN_GUESSED_LETTERS = 3;
const MIN_LETTERS_FOR_TWO_SLIPS = 7;
const MIN_LETTERS_FOR_OTHER_VOWELS = 5;
/** People rarely mistype the first letter. */
const OTHER_INITIAL = 0.9;
/** Whoever seeks Petrov finds Petrova, as they would in Latin letters. */
const SLAVIC_FAMILY_NAME = /(?<=[eo][vw]|in)$|(?<=sk)[iyj]+$/;

/** Short forms and full names, and the same word in another script. */
export const usualVariants: VariantFinder = ({ text, others, scope }, { words }, { shortForms }) => {
  const variants: Variants = new Map();
  if ((scope !== undefined && scope !== 'name') || /[\d@]/.test(text)) return variants;
  for (const form of shortForms.formsOf(text)) {
    add(variants, words.find(form), { quality: QUALITY.shortForm, givenName: true });
    const parts = shortForms.partsOf(form);
    if (parts) add(variants, parts, { quality: QUALITY.doubleName, within: parts.join(' ') });
  }
  for (const name of others.flatMap((other) => [text + other, other + text])) {
    const forms = shortForms.partsOf(name) ? [...shortForms.formsOf(name)] : [];
    add(
      variants,
      forms.flatMap((form) => words.find(form)),
      { quality: QUALITY.doubleName, givenName: true },
    );
  }
  add(variants, words.inOtherScript(text), { quality: QUALITY.otherScript });
  if (!isLatin(text)) return variants;
  // Xiao Ming is one word in Chinese, and so is Il'ina in Russian.
  for (const other of others.length <= MAX_JOINED_WORDS ? others.filter(isLatin) : []) {
    const joined = [text + other, other + text].flatMap((both) => words.inOtherScript(both));
    add(variants, joined, { quality: QUALITY.otherScript });
  }
  const feminine = text.replace(SLAVIC_FAMILY_NAME, (ending) => (ending ? 'aya' : 'a'));
  if (feminine !== text) add(variants, words.inOtherScript(feminine), { quality: QUALITY.feminine });
  return variants;
};

/** The usual variants, and words that are a typing slip or two away. */
export const nearVariants: VariantFinder = (word, names, lexicon) => {
  const variants = usualVariants(word, names, lexicon);
  const sought = plainName(word);
  if (sought === undefined) return variants;
  const maxSlips = sought.length < MIN_LETTERS_FOR_TWO_SLIPS ? 1 : 2;
  for (const { word: candidate, spelling } of names.spelled) {
    const sameInitial = spelling.at(0) === sought.at(0);
    // Jan is no slip for Dan, and nobody mistypes both ends of a word.
    if (!sameInitial && (sought.length === MIN_GUESSED_LETTERS || spelling.at(-1) !== sought.at(-1)))
      continue;
    if (Math.abs(spelling.length - sought.length) > maxSlips) continue;
    const slips = editDistance(sought, spelling);
    const quality = QUALITY.near * likeness(sought, spelling, slips) * (sameInitial ? 1 : OTHER_INITIAL);
    if (slips <= maxSlips) add(variants, [candidate], { quality });
  }
  return variants;
};

/** The usual variants, and words that sound alike. */
export const soundVariants: VariantFinder = (word, names, lexicon) => {
  const variants = usualVariants(word, names, lexicon);
  const sought = plainName(word);
  if (sought === undefined || !isLatin(sought)) return variants;
  for (const { word: candidate, spelling } of names.soundingLike(sought)) {
    if (!haveLikeVowels(sought, spelling)) continue;
    const quality = QUALITY.sound * likeness(sought, spelling, editDistance(sought, spelling));
    if (quality > QUALITY.sound / 2) add(variants, [candidate], { quality });
  }
  return variants;
};

/** Double Metaphone leaves out vowels, which tell Tim from Tom and Maria from Mario, though not Mayer from Meier. */
function haveLikeVowels(a: string, b: string): boolean {
  const isShort = Math.max(a.length, b.length) < MIN_LETTERS_FOR_OTHER_VOWELS;
  const telling = isShort ? /[aiou]|e(?!$)/g : /[aiou](?=[eh]?$)/g;
  const vowelsOf = (word: string): string => word.replaceAll('y', 'i').match(telling)?.join('') ?? '';
  return vowelsOf(a) === vowelsOf(b);
}

/** From 0 to 1: the share of the letters that need no change. */
function likeness(a: string, b: string, slips: number): number {
  return 1 - slips / Math.max(a.length, b.length);
}

/** The word in plain letters, if it is one that may have been misspelt: no number, address or derived form. */
function plainName({ text, whole, scope }: Word): string | undefined {
  const isGuessable = !whole && !scope && text.length >= MIN_GUESSED_LETTERS && !/[\d@]/.test(text);
  return isGuessable ? spellings(text)[0] : undefined;
}

/** The usual variants, and the word's initial. */
export const initialVariants: VariantFinder = (word, names, lexicon) => {
  const variants = usualVariants(word, names, lexicon);
  if (word.others.length > 0 && !word.unspaced && !/[\d@]/.test(word.text)) {
    add(variants, [fold(word.text).charAt(0)], { quality: QUALITY.initial, initial: true });
  }
  return variants;
};

function add(variants: Variants, words: readonly string[], variant: Variant): void {
  for (const word of words)
    if ((variants.get(word)?.quality ?? 0) < variant.quality) variants.set(word, variant);
}
