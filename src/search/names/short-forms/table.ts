// Each row of the tables holds the spellings of one full name, a colon, and its short forms. A man's and a woman's
// name have a row each, even where they share a short form: Alex is either, but Alexander is not Alexandra.
// A double name has a hyphen, however people write it.
import { foldWords, withoutSeparators } from '../../text/fold.ts';
import { addTo } from '../../../text/multimap.ts';
import { editDistance } from '../../../text/typing-slips.ts';
import type { LatinSpellings } from '../latin.ts';
import { WordList } from '../word-list.ts';
import { ENGLISH_MEN, ENGLISH_WOMEN } from './english.ts';
import { GERMAN } from './german.ts';
import { GREEK, ITALIAN, POLISH, PORTUGUESE_AND_FRENCH } from './others.ts';
import { RUSSIAN } from './russian.ts';
import { SPANISH } from './spanish.ts';

interface Row {
  full: string[];
  short: string[];
}

const SAME_STEM_LETTERS = 3;

/** Given names and what people shorten them to. Words are folded, and may be in any script. */
export class ShortForms {
  readonly #rowsByName = new Map<string, Row[]>();
  readonly #doubleNames = new Map<string, string[]>();
  readonly #names: WordList;

  constructor(latin: LatinSpellings) {
    const tables = [
      ENGLISH_MEN,
      ENGLISH_WOMEN,
      GERMAN,
      SPANISH,
      RUSSIAN,
      GREEK,
      ITALIAN,
      POLISH,
      PORTUGUESE_AND_FRENCH,
    ];
    for (const line of tables.flatMap((table) => table.trim().split(/\n+/))) {
      const [written = [], short = []] = line.split(': ').map((names) => foldWords(names).split(' '));
      const full = written.map(withoutSeparators);
      for (const name of written) {
        if (name.includes('-')) this.#doubleNames.set(withoutSeparators(name), name.split('-'));
      }
      for (const name of [...full, ...short]) addTo(this.#rowsByName, name, { full, short });
    }
    this.#names = new WordList(this.#rowsByName.keys(), latin);
  }

  /** What else a person of this name is called, and the name as the table has it. Empty for an unknown name. */
  formsOf(word: string): Set<string> {
    return new Set(
      this.#names
        .find(word)
        .flatMap((name) =>
          (this.#rowsByName.get(name) ?? []).flatMap(({ full, short }) => [
            ...full,
            ...(full.includes(name) ? short : short.filter((other) => soundsRelated(name, other))),
          ]),
        ),
    );
  }

  /** The two words of a double name, which the table and its answers have closed up. */
  partsOf(name: string): string[] | undefined {
    return this.#doubleNames.get(name);
  }

  /** The names of the table that this word is. */
  find(word: string): string[] {
    return this.#names.find(word);
  }
}

/** Whoever is Bob may be Bobby or Rob too, but is hardly Bert. */
function soundsRelated(a: string, b: string): boolean {
  return a.slice(0, SAME_STEM_LETTERS) === b.slice(0, SAME_STEM_LETTERS) || editDistance(a, b) === 1;
}
