import type { Person } from '../duplicates/person.ts';
import type { LatinSpellings } from '../names/latin.ts';
import { isLatin, WordList } from '../names/word-list.ts';
import { wordsOfName } from '../names/words.ts';
import { NAME_PROPERTIES, rankAt, type Terms } from '../query/terms.ts';
import { spellings } from '../text/fold.ts';

/** What a search reads of a card. */
export interface Searchable {
  readonly terms: Terms;
  readonly contact: Pick<Person, 'family'>;
}

/** Calls `visit` with each folded name of a card and the rank of its property. */
export function eachName({ lines }: Terms, visit: (name: string, rank: number) => void): void {
  for (let start = 0, end = 0; start < lines.length; start = end + 1) {
    end = lines.indexOf('\n', start);
    const rank = rankAt(lines, start);
    if (rank < NAME_PROPERTIES.length) visit(lines.slice(start + 1, end), rank);
  }
}

const indexes = new WeakMap<readonly Searchable[], NameIndex>();

/** The words of a book's names. Variants are sought among these, which are far fewer than the cards' texts. */
export class NameIndex {
  readonly words: WordList;
  readonly #latin: LatinSpellings;
  readonly #cardsByWord = new Map<string, number[]>();
  #spelled?: { word: string; spelling: string }[];

  /** Made at first need, and kept while the list is. */
  static of(cards: readonly Searchable[], latin: LatinSpellings): NameIndex {
    const index = indexes.get(cards) ?? new NameIndex(cards, latin);
    indexes.set(cards, index);
    return index;
  }

  private constructor(cards: readonly Searchable[], latin: LatinSpellings) {
    cards.forEach(({ terms }, position) =>
      eachName(terms, (name) => {
        for (const word of wordsOfName(name)) {
          const holders = this.#cardsByWord.get(word);
          if (holders === undefined) this.#cardsByWord.set(word, [position]);
          else if (holders.at(-1) !== position) holders.push(position);
        }
      }),
    );
    this.#latin = latin;
    this.words = new WordList(this.#cardsByWord.keys(), latin);
  }

  /** The positions of the cards whose names have this word. */
  cardsWith(word: string): readonly number[] {
    return this.#cardsByWord.get(word) ?? [];
  }

  /** Each word in each of its plain spellings, a Latin one included. */
  get spelled(): readonly { word: string; spelling: string }[] {
    return (this.#spelled ??= [...this.#cardsByWord.keys()].flatMap((word) =>
      (isLatin(word) ? spellings(word) : [word, this.#latin.standard(word)]).map((spelling) => ({
        word,
        spelling,
      })),
    ));
  }
}
