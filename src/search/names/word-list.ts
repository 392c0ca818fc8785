import { spellings } from '../text/fold.ts';
import { addTo } from '../../text/multimap.ts';
import type { LatinSpellings } from './latin.ts';

const OTHER_SCRIPT = /[\u0370-\uffff]/;

/** Whether a folded word is written in Latin letters. */
export function isLatin(word: string): boolean {
  return !OTHER_SCRIPT.test(word);
}

/** Folded words, looked up however they are spelled and in whichever script. */
export class WordList {
  readonly #latin: LatinSpellings;
  /** Latin words by their plain spellings, and the others by themselves. */
  readonly #bySpelling = new Map<string, string[]>();
  readonly #plainByInitial = new Map<string, string[]>();
  /** The words of other scripts, by each letter with which their Latin spellings begin. */
  readonly #othersByInitial = new Map<string, string[]>();

  constructor(distinctWords: Iterable<string>, latin: LatinSpellings) {
    this.#latin = latin;
    for (const word of distinctWords) {
      for (const spelling of spellings(word)) {
        if (isLatin(word) && !this.#bySpelling.has(spelling))
          addTo(this.#plainByInitial, spelling.charAt(0), spelling);
        addTo(this.#bySpelling, spelling, word);
      }
      if (!isLatin(word))
        for (const initial of latin.initials(word)) addTo(this.#othersByInitial, initial, word);
    }
  }

  /** The words that are this one, in its own script or another. */
  find(word: string): string[] {
    const inOwnScript = spellings(word).flatMap((spelling) => this.#bySpelling.get(spelling) ?? []);
    return [...inOwnScript, ...this.inOtherScript(word)];
  }

  /** The words of other scripts that a Latin word spells, or the Latin words that spell any other. */
  inOtherScript(word: string): string[] {
    const latin = this.#latin;
    if (isLatin(word)) {
      return spellings(word).flatMap((plain) =>
        (this.#othersByInitial.get(plain.charAt(0)) ?? []).filter((other) => latin.spells(other, plain)),
      );
    }
    return [...latin.initials(word)]
      .flatMap((initial) =>
        (this.#plainByInitial.get(initial) ?? []).filter((plain) => latin.spells(word, plain)),
      )
      .flatMap((plain) => this.#bySpelling.get(plain) ?? []);
  }
}
