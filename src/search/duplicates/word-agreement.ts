// Whether two folded words of names can be one word. Relatives often have similar names, so this is strict.
import { memoized } from '../../text/memoized.ts';
import { editDistance } from '../../text/typing-slips.ts';
import type { Lexicon } from '../names/lexicon.ts';
import { isLatin } from '../names/word-list.ts';
import { spellings, UNSPACED } from '../text/fold.ts';

/**
 * Best first: the `same` in any spelling or script, a usual `variant` (Bob, Robert), `similar` by a typing slip
 * or in sound, and `short` for an initial or a clipped form, which fits other names too.
 */
export const WORD_AGREEMENTS = ['same', 'variant', 'similar', 'short'] as const;
export type WordAgreement = (typeof WORD_AGREEMENTS)[number];

const MAX_WORD_LETTERS = 40;
const MIN_CLIPPED_LETTERS = 3;
/** Shorter names that are one slip apart, such as Wang and Yang or Jon and Joan, are mostly two names. */
const MIN_LETTERS_FOR_A_SLIP = 5;
/** Paul is not short for Pauline, nor Ivan for Ivanovich. */
const ENDING_OF_ANOTHER_NAME = /(?:ine|ina|ette|[eo]vich|[eo]vna)$/;

export class WordComparer {
  readonly #lexicon: Lexicon;
  /** A word is compared with many others, and looking it up takes far longer than that. */
  readonly #formsOf = memoized((word) => this.#lexicon.shortForms.formsOf(word));

  constructor(lexicon: Lexicon) {
    this.#lexicon = lexicon;
  }

  compare(a: string, b: string, isFamilyName: boolean): WordAgreement | undefined {
    if (a === b) return 'same';
    if (/\d/.test(a + b) || Math.max(a.length, b.length) > MAX_WORD_LETTERS) return undefined;
    if (this.#isSpelling(a, b) || this.#isSpelling(b, a)) return 'same';
    const [plainA, plainB] = [this.#plain(a, b), this.#plain(b, a)];
    const [short, long] = plainA.length <= plainB.length ? [plainA, plainB] : [plainB, plainA];
    if (short.length === 1) return long.startsWith(short) && !UNSPACED.test(short) ? 'short' : undefined;
    if (isFamilyName) return this.#isSimilarFamilyName(short, long) ? 'similar' : undefined;

    // Marion and Marlon are a slip apart, but the table knows them as two names.
    if (this.isGivenName(a) && this.isGivenName(b)) {
      return this.#lexicon.shortForms.find(b).some((name) => this.#formsOf(a).has(name))
        ? 'variant'
        : undefined;
    }
    if (this.#isSimilarGivenName(short, long)) return 'similar';
    return isClipped(short, long) && !UNSPACED.test(a + b) ? 'short' : undefined;
  }

  isGivenName(word: string): boolean {
    return this.#formsOf(word).size > 0;
  }

  /** Petrova is Petrov's wife or daughter. */
  #isSimilarFamilyName(short: string, long: string): boolean {
    if (short.charAt(0) !== long.charAt(0) || /[aаα]$/.test(short) !== /[aаα]$/.test(long)) return false;
    if (long.length < MIN_LETTERS_FOR_A_SLIP) return short === withoutDoubledLetters(long);
    const slips = editDistance(short, long);
    return slips === 1 || (slips === 2 && this.#soundAlike(short, long));
  }

  /**
   * A letter dropped, added or swapped, where that changes neither the sound nor the ending: Robrt is Robert, but
   * Marina is not Maria, nor Daniela Daniel, nor Julien Julian.
   */
  #isSimilarGivenName(short: string, long: string): boolean {
    if (short === withoutDoubledLetters(long)) return true;
    if (long.length < MIN_LETTERS_FOR_A_SLIP || short.at(0) !== long.at(0) || short.at(-1) !== long.at(-1))
      return false;
    const hasOtherLetter = short.length === long.length && sortedLetters(short) !== sortedLetters(long);
    return !hasOtherLetter && editDistance(short, long) === 1 && this.#soundAlike(short, long);
  }

  #soundAlike(a: string, b: string): boolean {
    const { soundsOf, latin } = this.#lexicon;
    return soundsOf(latin.standard(a))[0] === soundsOf(latin.standard(b))[0];
  }

  #isSpelling(word: string, latin: string): boolean {
    if (!isLatin(latin)) return false;
    const plain = spellings(latin);
    if (isLatin(word)) return spellings(word).some((spelling) => plain.includes(spelling));
    return plain.some((spelling) => this.#lexicon.latin.spells(word, spelling));
  }

  /** Without accents, and in Latin letters if the other word is. */
  #plain(word: string, other: string): string {
    return isLatin(other) && !isLatin(word)
      ? this.#lexicon.latin.standard(word)
      : (spellings(word)[0] ?? word);
  }
}

function isClipped(short: string, long: string): boolean {
  const isLongEnough = Math.min(short.length, long.length - short.length) >= MIN_CLIPPED_LETTERS;
  return isLongEnough && long.startsWith(short) && !ENDING_OF_ANOTHER_NAME.test(long);
}

function withoutDoubledLetters(word: string): string {
  return word.replace(/(.)\1/g, '$1');
}

function sortedLetters(word: string): string {
  return Array.from(word).sort().join('');
}
