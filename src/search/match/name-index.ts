import type { Lexicon } from '../names/lexicon.ts';
import { isLatin, WordList } from '../names/word-list.ts';
import { wordsOfName } from '../names/words.ts';
import { namesIn, type Terms } from '../query/terms.ts';
import { spellings } from '../text/fold.ts';
import { addTo } from '../../text/multimap.ts';

/** What a search reads of a card. */
export interface Searchable {
  readonly terms: Terms;
  readonly outline: { family?: string };
}

/** A word of a name in one of its plain spellings. */
interface Spelled {
  word: string;
  spelling: string;
}

const indexes = new WeakMap<readonly Searchable[], NameIndex>();

/** The words of a book's names. Variants are sought among these, which are far fewer than the cards' texts. */
export class NameIndex {
  readonly words: WordList;
  /** A word in another script has a Latin spelling too. */
  readonly spelled: readonly Spelled[];
  readonly #lexicon: Lexicon;
  readonly #cardsByWord = new Map<string, number[]>();
  readonly #bySound = new Map<string, Spelled[]>();

  /** Made at first need, and kept while the book is unchanged and so gives the same list. */
  static of(cards: readonly Searchable[], lexicon: Lexicon): NameIndex {
    const index = indexes.get(cards) ?? new NameIndex(cards, lexicon);
    indexes.set(cards, index);
    return index;
  }

  private constructor(cards: readonly Searchable[], lexicon: Lexicon) {
    const { latin } = lexicon;
    this.#lexicon = lexicon;
    cards.forEach(({ terms }, position) => {
      const words = new Set(namesIn(terms).flatMap(({ name }) => wordsOfName(name)));
      for (const word of words) addTo(this.#cardsByWord, word, position);
    });
    const words = [...this.#cardsByWord.keys()];
    this.words = new WordList(words, latin);
    this.spelled = words.flatMap((word) =>
      (isLatin(word) ? spellings(word) : [word, latin.standard(word)]).map((spelling) => ({
        word,
        spelling,
      })),
    );
    for (const entry of this.spelled)
      for (const sound of this.#soundsOf(entry.spelling)) addTo(this.#bySound, sound, entry);
  }

  /** The positions of the cards whose names have this word. */
  cardsWith(word: string): readonly number[] {
    return this.#cardsByWord.get(word) ?? [];
  }

  /** The words whose consonants sound like those of a plain spelling. */
  soundingLike(spelling: string): Spelled[] {
    return this.#soundsOf(spelling).flatMap((sound) => this.#bySound.get(sound) ?? []);
  }

  #soundsOf(spelling: string): string[] {
    return /^[a-z]{1,40}$/.test(spelling) ? [...new Set(this.#lexicon.soundsOf(spelling))] : [];
  }
}
