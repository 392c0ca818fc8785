// How far the names on two cards agree.
import type { Contact } from '../../vcard/fields/model.ts';
import { type Lexicon, loadLexicon } from '../names/lexicon.ts';
import { generationOf, isTitle } from '../names/titles.ts';
import { unspacedParts } from '../names/words.ts';
import { foldWords, sameName, UNSPACED } from '../text/fold.ts';
import { isNameless, MAX_NAME_CHARS, type Person, personOf } from './person.ts';
import { WORD_AGREEMENTS, type WordAgreement, WordComparer } from './word-agreement.ts';

export const AGREEMENT = {
  none: 0,
  /** With an initial, a clipped name, a typing slip, or the given name alone. */
  partial: 1,
  /** With a usual form of the given name, such as Bob for Robert. */
  variant: 2,
  /** The same words in any order, spelling or script, whatever the titles and middle names. */
  same: 3,
};

interface Name {
  /** Each way to part the card's names into words. */
  readings: string[][];
  family: string[];
  title: string;
  /** What tells a card from another of that name: Jr., "and" in a couple's name, or a word such as "mother". */
  distinction: string;
}

const MAX_WORDS = 6;
const REMARK = /\(.*?\)|\[.*?\]/g;
const COUPLE = /[&+/]|\b(?:and|und|family|familie|familia|fam\.)(?:\s|$)/i;
/** "Hans u. Ute Lind", but not "Hans U. Lind". */
const COUPLE_IN_SHORT = / u\. /;
const RELATIVE =
  /\b(?:m[ou]m|mother|mama|mutter|dad|father|papa|vater|son|sohn|daughter|tochter|wife|husband|assistant)\b/;

/** A test of whether another contact has this one's name, as fully or more so: Robert Lind has that of Bob or R. Lind. */
export async function loadNameMatcher(contact: Contact): Promise<(other: Contact) => boolean> {
  const names = new NameComparer(await loadLexicon());
  const person = personOf(contact);
  return (other) => {
    if (sameName(contact.name, other.name)) return true;
    const fuller = personOf(other);
    return fuller.folded.length >= person.folded.length && names.compare(person, fuller) > AGREEMENT.none;
  };
}

export class NameComparer {
  readonly #words: WordComparer;
  readonly #names = new Map<Person, Name>();

  constructor(lexicon: Lexicon) {
    this.#words = new WordComparer(lexicon);
  }

  /** One of `AGREEMENT`. */
  compare(one: Person, other: Person): number {
    if (isNameless(one) || isNameless(other))
      return isNameless(one) && isNameless(other) ? AGREEMENT.same : AGREEMENT.none;
    const [a, b] = [this.#nameOf(one), this.#nameOf(other)];
    if (a.distinction !== b.distinction) return AGREEMENT.none;
    const titlesDiffer = a.title !== '' && b.title !== '' && a.title !== b.title;
    let best = AGREEMENT.none;
    for (const left of a.readings) {
      for (const right of b.readings) {
        // Mr A. Lind is not Mrs A. Lind, but Dr. Ann Lind may be Mrs Ann Lind.
        if (titlesDiffer && !(isFullName(left) && isFullName(right))) continue;
        const agreement =
          left.length <= right.length ? this.#align(left, right, a, b) : this.#align(right, left, b, a);
        if (agreement === AGREEMENT.same) return agreement;
        best = Math.max(best, agreement);
      }
    }
    return best;
  }

  /** Each word of the shorter name must be in the longer one, and the given name must be among them. */
  #align(short: readonly string[], long: readonly string[], ofShort: Name, ofLong: Name): number {
    const fitOf = (word: string, other: string): WordAgreement | undefined => {
      const isFamilyName = ofShort.family.includes(word) && ofLong.family.includes(other);
      const fit = this.#words.compare(word, other, isFamilyName);
      // María is a word of María Teresa, and so no clipped form of its reading Mariateresa.
      return fit === 'short' && (hasWord(ofLong, word) || hasWord(ofShort, other)) ? undefined : fit;
    };
    const paired = pairUp(short.map((word) => long.map((other) => fitOf(word, other))));
    const given = long.findIndex((word) => !ofLong.family.includes(word));
    if (paired.size < short.length || !paired.has(Math.max(0, given))) return AGREEMENT.none;

    const fits = [...paired.values()];
    if (fits.includes('short')) return fits.includes('same') ? AGREEMENT.partial : AGREEMENT.none;
    if (fits.includes('similar') || (short.length === 1 && long.length > 1)) return AGREEMENT.partial;
    return fits.includes('variant') ? AGREEMENT.variant : AGREEMENT.same;
  }

  #nameOf(person: Person): Name {
    const name = this.#names.get(person) ?? this.#read(person);
    this.#names.set(person, name);
    return name;
  }

  #read({ name, folded, family, suffix = '', otherNames = [] }: Person): Name {
    const all = folded.split(' ');
    // In a name of two words, Jun and Sen are names.
    const generation = all.length > 2 ? generationOf(all.at(-1) ?? '') : undefined;
    const shown = (foldWords(name.slice(0, MAX_NAME_CHARS).replace(REMARK, ' ')) || folded).split(' ');
    const words = generation && shown.at(-1) === all.at(-1) ? shown.slice(0, -1) : shown;
    const titles = words.filter((word) => isTitle(word) && word !== family && !this.#words.isGivenName(word));
    const bare = titles.length < words.length ? words.filter((word) => !titles.includes(word)) : words;
    const familyName = family ?? (bare.length > 1 ? bare.at(name.includes(',') ? 0 : -1) : undefined) ?? '';
    return {
      readings: [bare.join(' '), ...otherNames].flatMap(readingsOf),
      family: [...familyName.split(/[ -]/), familyName.replace(/[ -]/g, '')],
      title: titles.join(' '),
      distinction: [
        generation ?? generationOf(suffix),
        COUPLE.test(name) || COUPLE_IN_SHORT.test(name),
        all.length > 1 ? RELATIVE.exec(folded) : undefined,
      ].join(),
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

function isFullName(words: readonly string[]): boolean {
  return words.filter((word) => !isInitial(word)).length > 1;
}

/** Gives each row a column of its own where one fits, the best fits first. The answer is by column. */
function pairUp(rows: readonly (readonly (WordAgreement | undefined)[])[]): Map<number, WordAgreement> {
  const paired = new Map<number, WordAgreement>();
  const unpaired = new Set(rows);
  for (const fit of WORD_AGREEMENTS) {
    for (const row of unpaired) {
      const column = row.findIndex((each, at) => each === fit && !paired.has(at));
      if (column < 0) continue;
      paired.set(column, fit);
      unpaired.delete(row);
    }
  }
  return paired;
}
