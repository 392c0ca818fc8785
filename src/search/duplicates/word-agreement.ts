// Whether two folded words of names can be one word.
import { editDistance } from '../names/edit-distance.ts';
import type { Lexicon } from '../names/lexicon.ts';
import { isLatin } from '../names/word-list.ts';
import { spellings, UNSPACED } from '../text/fold.ts';

/** `short` is an initial or a clipped form, which fits other names too. */
export type WordAgreement = 'same' | 'variant' | 'short' | undefined;

const MIN_CLIPPED_LETTERS = 3;
const MIN_LETTERS_FOR_A_SLIP = 4;
const MIN_LETTERS_FOR_A_WRONG_ONE = 6;
const MIN_LETTERS_FOR_TWO_SLIPS = 8;
const MAX_WORD_LETTERS = 40;

/** Spellings of one sound, in the order in which they are replaced. */
const SOUNDS: readonly [RegExp, string][] = [
  [/s?c?h?tsch|shch|t?ch|sch|[kzs]h/g, 'h'],
  [/ph|[vw]$/g, 'f'],
  [/th|dt/g, 't'],
  [/x/g, 'ks'],
  [/t[sz]|z/g, 's'],
  [/ck?|q/g, 'k'],
  [/w/g, 'v'],
  [/ou/g, 'u'],
  [/[yj]|ie$/g, 'i'],
  [/ai/g, 'ei'],
  [/^ie/g, 'e'],
  [/(?<=[aeiou])h(?![aeiou])/g, ''],
  [/(.)\1+/g, '$1'],
];

export class WordComparer {
  readonly #lexicon: Lexicon;
  readonly #known = new Map<string, { names: string[]; forms: Set<string>; sound: string }>();

  constructor(lexicon: Lexicon) {
    this.#lexicon = lexicon;
  }

  /** Relatives have similar given names, so a family name may differ by more than another word may. */
  compare(a: string, b: string, isFamilyName: boolean): WordAgreement {
    if (a === b) return 'same';
    if (/\d/.test(a + b) || Math.max(a.length, b.length) > MAX_WORD_LETTERS) return undefined;
    if (this.#isSpelling(a, b) || this.#isSpelling(b, a)) return 'same';
    const [plainA, plainB] = [this.#plain(a, b), this.#plain(b, a)];
    const [short, long] = plainA.length <= plainB.length ? [plainA, plainB] : [plainB, plainA];
    if (short.length === 1) return long.startsWith(short) && !UNSPACED.test(short) ? 'short' : undefined;

    const [left, right] = [this.#about(a), this.#about(b)];
    if (left.sound === right.sound || right.names.some((name) => left.forms.has(name))) return 'variant';
    if (isFamilyName)
      return isSlip(short, long, long.length < MIN_LETTERS_FOR_TWO_SLIPS ? 1 : 2) ? 'variant' : undefined;
    // Marion and Marlon are a slip apart, but both are names.
    if (left.names.length > 0 && right.names.length > 0) return undefined;
    if (isSlip(short, long, 1)) return isOtherGivenName(short, long) ? undefined : 'variant';
    // The start of 王伟 is the family's name.
    if (UNSPACED.test(a + b)) return undefined;
    const isClipped =
      short.length >= MIN_CLIPPED_LETTERS && long.length - short.length >= MIN_CLIPPED_LETTERS;
    return isClipped && long.startsWith(short) && !/(?:ine|ina|ette|[eo]vich|[eo]vna)$/.test(long)
      ? 'short'
      : undefined;
  }

  isGivenName(word: string): boolean {
    return this.#about(word).names.length > 0;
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

  #about(word: string): { names: string[]; forms: Set<string>; sound: string } {
    let known = this.#known.get(word);
    if (known === undefined) {
      const { shortForms } = this.#lexicon;
      const names = shortForms.find(word);
      const plain = spellings(word).at(-1) ?? word;
      const sound = SOUNDS.reduce((text, [spelling, letters]) => text.replace(spelling, letters), plain);
      this.#known.set(word, (known = { names, forms: shortForms.formsOf(word), sound }));
    }
    return known;
  }
}

function isSlip(short: string, long: string, maxEdits: number): boolean {
  if (long.length < MIN_LETTERS_FOR_A_SLIP || long.length - short.length > maxEdits) return false;
  return editDistance(short, long) <= maxEdits;
}

/** One letter tells Paul from Paula, Mario from Maria, Jason from Mason and Maria from Marta. */
function isOtherGivenName(short: string, long: string): boolean {
  if (short.charAt(0) !== long.charAt(0)) return true;
  const isSwap =
    short.length === long.length && Array.from(short).sort().join() === Array.from(long).sort().join();
  if (isSwap) return false;
  const endingDiffers = short.at(-1) !== long.at(-1) && /[aeoаяα]/.test(`${short.at(-1)}${long.at(-1)}`);
  return endingDiffers || (short.length === long.length && long.length < MIN_LETTERS_FOR_A_WRONG_ONE);
}
