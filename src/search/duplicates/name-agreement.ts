// How far the names on two cards agree.
import type { Lexicon } from '../names/lexicon.ts';
import { generationOf, isTitle } from '../names/titles.ts';
import { unspacedParts } from '../names/words.ts';
import { foldWords, UNSPACED } from '../text/fold.ts';
import { isNameless, type Person } from './person.ts';
import { type WordAgreement, WordComparer } from './word-agreement.ts';

export const AGREEMENT = {
  none: 0,
  /** Nothing speaks against it: only a family or middle name, a new family name, or no name at all. */
  possible: 1,
  /** An initial, a clipped name or the given name alone. */
  partial: 2,
  /** The same words in any order, spelling or script, or usual forms of them. */
  full: 3,
};

interface Name {
  /** Each way to part the card's names into words. */
  readings: string[][];
  family: string[];
  title: string;
  generation?: number;
  /** The card is a couple's or a family's. */
  joint: boolean;
}

const MAX_WORDS = 6;
const REMARK = /\(.*?\)|\[.*?\]/g;
const JOINT = /[&+/]|\b(?:and|und|family|familie|familia|fam\.)(?:\s|$)/i;
/** "Hans u. Ute Lind", but not "Hans U. Lind". */
const JOINT_IN_SHORT = / u\. /;

export class NameComparer {
  readonly #words: WordComparer;
  readonly #names = new Map<Person, Name>();

  constructor(lexicon: Lexicon) {
    this.#words = new WordComparer(lexicon);
  }

  /** One of `AGREEMENT`. */
  compare(one: Person, other: Person): number {
    if (isNameless(one) || isNameless(other))
      return one.folded === other.folded ? AGREEMENT.full : AGREEMENT.possible;
    const [a, b] = [this.#nameOf(one), this.#nameOf(other)];
    if (a.joint !== b.joint) return AGREEMENT.none;
    let best = AGREEMENT.none;
    for (const left of a.readings) {
      for (const right of b.readings) {
        // Mr Lind is not Mrs Lind.
        if (left.length === 1 && right.length === 1 && a.title && b.title && a.title !== b.title) continue;
        const agreement =
          left.length <= right.length ? this.#align(left, right, a, b) : this.#align(right, left, b, a);
        if (agreement === AGREEMENT.full) return agreement;
        best = Math.max(best, agreement);
      }
    }
    return best;
  }

  /** 1 for a senior, 2 for a junior, and so on. */
  generationOf(person: Person): number | undefined {
    return this.#nameOf(person).generation;
  }

  /** Finds each word of the shorter name in the longer one. */
  #align(short: readonly string[], long: readonly string[], ofShort: Name, ofLong: Name): number {
    const isFamily = (word: string, other: string): boolean =>
      ofShort.family.includes(word) && ofLong.family.includes(other);
    const fitOf = (word: string, other: string): WordAgreement => {
      const fit = this.#words.compare(word, other, isFamily(word, other));
      // María does not clip the joined reading of María Teresa: it is a word of that name.
      return fit === 'short' && (hasWord(ofLong, word) || hasWord(ofShort, other)) ? undefined : fit;
    };
    const fits = short.map((word) => long.map((other) => fitOf(word, other)));
    const pairs = pairUp(fits);
    const given = Math.max(
      0,
      long.findIndex((word) => !ofLong.family.includes(word)),
    );
    const givenPair = pairs.find(({ column }) => column === given);
    if (pairs.length < short.length) {
      const familyChanged = givenPair?.fit === 'same' && short.length === 2 && long.length === 2;
      return familyChanged && !ofShort.family.includes(short[givenPair.row] ?? '')
        ? AGREEMENT.possible
        : AGREEMENT.none;
    }
    if (pairs.every(({ fit }) => fit === 'short')) return AGREEMENT.possible;
    if (givenPair === undefined) return AGREEMENT.possible;
    const isWhole = short.length > 1 || long.length === 1;
    return isWhole && pairs.every(({ fit }) => fit !== 'short') ? AGREEMENT.full : AGREEMENT.partial;
  }

  #nameOf(person: Person): Name {
    let name = this.#names.get(person);
    if (name === undefined) this.#names.set(person, (name = this.#read(person)));
    return name;
  }

  #read({ name, folded, family, suffix, otherNames = [] }: Person): Name {
    const shown = /[([]/.test(name)
      ? foldWords(name.slice(0, folded.length * 2).replace(REMARK, ' ')) || folded
      : folded;
    const all = shown.split(' ');
    const generation = all.length > 2 ? generationOf(all.at(-1) ?? '') : undefined;
    const words = generation === undefined ? all : all.slice(0, -1);
    const titles = words.filter((word) => isTitle(word) && word !== family && !this.#words.isGivenName(word));
    const bare = titles.length < words.length ? words.filter((word) => !titles.includes(word)) : words;
    const familyName = family ?? (bare.length > 1 ? bare.at(name.includes(',') ? 0 : -1) : undefined) ?? '';
    return {
      readings: [bare.join(' '), ...otherNames].flatMap(readingsOf),
      family: [...familyName.split(/[ -]/), familyName.replace(/[ -]/g, '')],
      title: titles.join(' '),
      generation: generation ?? generationOf(suffix ?? ''),
      joint: JOINT.test(name) || JOINT_IN_SHORT.test(name),
    };
  }
}

/** Cards part a name differently: Xiao Ming and Xiaoming, de la Cruz and Delacruz, 王小明 and 小明 王. */
function readingsOf(name: string): string[][] {
  const words = name.split(/[ -]/, MAX_WORDS);
  if (words.length === 1) return [words, ...unspacedParts(name).map(([family, given]) => [given, family])];
  const readings = [words];
  for (let start = 0; start < words.length - 1; start++) {
    for (let end = start + 2; end <= words.length && end - start < words.length; end++) {
      const joined = words.slice(start, end);
      if (!joined.some(isInitial)) readings.push(words.toSpliced(start, end - start, joined.join('')));
    }
  }
  return readings;
}

function hasWord({ readings: [words] }: Name, word: string): boolean {
  return word.length > 1 && words !== undefined && words.includes(word);
}

function isInitial(word: string): boolean {
  return word.length === 1 && !UNSPACED.test(word);
}

/** Gives each row a column of its own where one fits, the best fits first. */
function pairUp(
  fits: readonly (readonly WordAgreement[])[],
): { row: number; column: number; fit: WordAgreement }[] {
  const pairs: { row: number; column: number; fit: WordAgreement }[] = [];
  for (const fit of ['same', 'variant', 'short'] as const) {
    fits.forEach((columns, row) => {
      if (pairs.some((pair) => pair.row === row)) return;
      const column = columns.findIndex(
        (each, at) => each === fit && !pairs.some((pair) => pair.column === at),
      );
      if (column >= 0) pairs.push({ row, column, fit });
    });
  }
  return pairs;
}
