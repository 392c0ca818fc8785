// How well one card answers a query.
import { wordsOfName } from '../names/words.ts';
import { matchNumber } from '../query/number-match.ts';
import type { Clause, Query } from '../query/parse.ts';
import { rankAt, SEARCH_PROPERTIES, type SearchProperty, type Terms } from '../query/terms.ts';
import { matchWord, type Weights, type Word } from '../query/word-match.ts';
import { eachName, type Searchable } from './name-index.ts';
import type { Variants } from './variants.ts';

export interface Match {
  /** An integer from 0 to 999,999; higher is better. */
  score: number;
  /** In order of rank. */
  matched: SearchProperty[];
}

const SCORE_SCALE = 950_000;
/** Too small to lift a match over one in a better property. */
const WHOLE_VALUE_BONUS = 0.05;
const SPLIT_QUALITY = 0.97;
/** One word and one initial, in either order. */
const NAME_WITH_INITIAL = /^(?:\S \S{2,}|\S{2,} \S)$/;

/** Scores cards against a query, whose words may each match one of their variants instead. */
export class Scorer {
  readonly #query: Query;
  readonly #variants: ReadonlyMap<Word, Variants> | undefined;

  constructor(query: Query, variants?: ReadonlyMap<Word, Variants>) {
    this.#query = query;
    this.#variants = variants;
  }

  /** Undefined unless every clause matches. */
  match(card: Searchable): Match | undefined {
    const { clauses } = this.#query;
    const ranks: number[] = [];
    let total = 0;
    for (const clause of clauses) {
      const score = this.#clause(clause, card, ranks);
      if (score === 0) return undefined;
      total += score;
    }
    const bonus = WHOLE_VALUE_BONUS * wholeValueWeight(this.#query, card.terms);
    return {
      score: Math.round((total / clauses.length) * (1 + bonus) * SCORE_SCALE),
      matched: SEARCH_PROPERTIES.filter((_, rank) => ranks.includes(rank)),
    };
  }

  // Each of these gives a score from 0 to 1, and adds the rank of every property that matches.

  #clause({ word, alternatives, number }: Clause, card: Searchable, ranks: number[]): number {
    let best = this.#word(word, card, ranks);
    for (const words of alternatives) best = Math.max(best, SPLIT_QUALITY * this.#allOf(words, card, ranks));
    const quality = number === undefined ? 0 : matchNumber(number, card.terms.numbers);
    if (quality === 0) return best;
    const rank = SEARCH_PROPERTIES.indexOf('TEL');
    ranks.push(rank);
    return Math.max(best, quality * (this.#query.weights[rank] ?? 0));
  }

  #allOf(words: readonly Word[], card: Searchable, ranks: number[]): number {
    const wordRanks: number[] = [];
    let worst = 1;
    for (const word of words) {
      worst = Math.min(worst, this.#word(word, card, wordRanks));
      if (worst === 0) return 0;
    }
    ranks.push(...wordRanks);
    return worst;
  }

  #word(word: Word, card: Searchable, ranks: number[]): number {
    const { weights } = this.#query;
    const exact = matchWord(word, card.terms, weights, ranks);
    const variants = this.#variants?.get(word);
    return variants?.size ? Math.max(exact, matchVariants(word, variants, card, weights, ranks)) : exact;
  }
}

function matchVariants(
  word: Word,
  variants: Variants,
  card: Searchable,
  weights: Weights,
  ranks: number[],
): number {
  // Beside another word, the family name may be a given name: some cards have the two swapped.
  const family = word.others.length === 0 ? card.contact.family : undefined;
  let best = 0;
  eachName(card.terms, (name, rank) => {
    const weight = weights[rank] ?? 0;
    for (const candidate of weight > 0 ? wordsOfName(name) : []) {
      const variant = variants.get(candidate);
      if (variant === undefined || (variant.givenName && candidate === family)) continue;
      if (variant.initial && !NAME_WITH_INITIAL.test(name)) continue;
      if (variant.within && !name.includes(variant.within)) continue;
      best = Math.max(best, weight * variant.quality);
      ranks.push(rank);
    }
  });
  return best;
}

function wholeValueWeight({ wholeValue, weights }: Query, { lines }: Terms): number {
  let best = 0;
  for (let match = wholeValue.exec(lines); match !== null; match = wholeValue.exec(lines)) {
    best = Math.max(best, weights[rankAt(lines, match.index)] ?? 0);
  }
  return best;
}
