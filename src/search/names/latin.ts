import anyAscii from 'any-ascii';
import { UNSPACED } from '../text/fold.ts';
import { readLatinVariants } from './latin-variants.ts';

/** The positions in a Latin word are the bits of one integer. */
const MAX_LATIN_LETTERS = 30;

/** How folded words of other scripts are written in Latin letters. */
export class LatinSpellings {
  readonly #variants = readLatinVariants();
  readonly #byLetter = new Map<string, readonly string[]>();

  /** The one spelling that any-ascii gives. */
  standard(word: string): string {
    return anyAscii(word)
      .toLowerCase()
      .replace(/[^a-z]/g, '');
  }

  /** The letters with which a spelling of the word can begin. */
  initials(word: string): Set<string> {
    const [first = '', second = ''] = word;
    const starts = [...this.#ofLetter(first), ...(this.#variants.get(first + second) ?? [])];
    return new Set(starts.map((start) => start.charAt(0)));
  }

  /** Whether each letter of `word` is written in `latin` in one of its usual ways: юрии as Yuri, Iurii or Jurij. */
  spells(word: string, latin: string): boolean {
    if (latin.length > MAX_LATIN_LETTERS) return false;
    // The positions in `latin` that are reached before this letter, and before the previous one.
    let reached = 1;
    let earlier = 0;
    let previous = '';
    for (const letter of word) {
      let next = advance(reached, this.#ofLetter(letter), latin);
      if (earlier !== 0) next |= advance(earlier, this.#variants.get(previous + letter) ?? [], latin);
      // A double letter is often written once.
      if (letter === previous && !UNSPACED.test(letter)) next |= reached;
      if (next === 0 && reached === 0) return false;
      earlier = reached;
      reached = next;
      previous = letter;
    }
    return (reached & (1 << latin.length)) !== 0;
  }

  #ofLetter(letter: string): readonly string[] {
    let spellings = this.#byLetter.get(letter);
    if (spellings === undefined) {
      spellings = [this.standard(letter), ...(this.#variants.get(letter) ?? [])];
      this.#byLetter.set(letter, spellings);
    }
    return spellings;
  }
}

/** The positions that follow one of the spellings, read from one of the given positions. */
function advance(positions: number, spellings: readonly string[], latin: string): number {
  let reached = 0;
  for (let at = 0; positions >> at !== 0; at++) {
    if ((positions & (1 << at)) === 0) continue;
    for (const spelling of spellings)
      if (latin.startsWith(spelling, at)) reached |= 1 << (at + spelling.length);
  }
  return reached;
}
