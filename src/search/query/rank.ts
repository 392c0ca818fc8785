import { nearMatcher, type NearMatcher } from './near-match.ts';
import { matchNumber } from './number-match.ts';
import type { Clause, Query } from './parse.ts';
import { rankAt, SEARCH_PROPERTIES, type SearchProperty, type Terms } from './terms.ts';
import { matchWord, type Weights, type Word } from './word-match.ts';

interface Hit<T> {
  entry: T;
  /** An integer from 0 to 999,999; higher is better. */
  score: number;
  /** In order of rank. */
  matched: SearchProperty[];
}

const SCORE_SCALE = 950_000;
/** Too small to lift a match over one in a better property. */
const WHOLE_VALUE_BONUS = 0.05;
const SPLIT_QUALITY = 0.97;

/** The cards that match every word, unsorted. When there are none, those with a name spelled nearly so. */
export function search<T extends { terms: Terms }>(
  query: Query,
  entries: Iterable<T>,
): { hits: Hit<T>[]; approximate: boolean } {
  const all = [...entries];
  const exact = findHits(query, all, []);
  if (exact.length > 0) return { hits: exact, approximate: false };
  const nearMatchers = query.clauses.map(({ word }) => nearMatcher(word.text, query.weights));
  const hits = nearMatchers.some(Boolean) ? findHits(query, all, nearMatchers) : [];
  return { hits, approximate: hits.length > 0 };
}

function findHits<T extends { terms: Terms }>(
  query: Query,
  entries: readonly T[],
  nearMatchers: readonly (NearMatcher | undefined)[],
): Hit<T>[] {
  const hits: Hit<T>[] = [];
  for (const entry of entries) {
    const ranks: number[] = [];
    const score = matchCard(query, entry.terms, nearMatchers, ranks);
    if (score === 0) continue;
    const matched = SEARCH_PROPERTIES.filter((_, rank) => ranks.includes(rank));
    hits.push({ entry, score: Math.round(score * SCORE_SCALE), matched });
  }
  return hits;
}

function matchCard(
  query: Query,
  terms: Terms,
  nearMatchers: readonly (NearMatcher | undefined)[],
  ranks: number[],
): number {
  let total = 0;
  let index = 0;
  for (const clause of query.clauses) {
    const near = nearMatchers[index++]?.(terms, ranks) ?? 0;
    const score = Math.max(near, matchClause(clause, terms, query.weights, ranks));
    if (score === 0) return 0;
    total += score;
  }
  return (total / query.clauses.length) * (1 + WHOLE_VALUE_BONUS * wholeValueWeight(query, terms));
}

function wholeValueWeight({ wholeValue, weights }: Query, { lines }: Terms): number {
  let best = 0;
  for (let match = wholeValue.exec(lines); match !== null; match = wholeValue.exec(lines)) {
    best = Math.max(best, weights[rankAt(lines, match.index)] ?? 0);
  }
  return best;
}

function matchClause(
  { word, splits, number }: Clause,
  terms: Terms,
  weights: Weights,
  ranks: number[],
): number {
  let best = matchWord(word, terms, weights, ranks);
  for (const parts of splits) best = Math.max(best, SPLIT_QUALITY * matchParts(parts, terms, weights, ranks));
  const quality = number === undefined ? 0 : matchNumber(number, terms.numbers);
  if (quality === 0) return best;
  const rank = SEARCH_PROPERTIES.indexOf('TEL');
  ranks.push(rank);
  return Math.max(best, quality * (weights[rank] ?? 0));
}

function matchParts(parts: readonly Word[], terms: Terms, weights: Weights, ranks: number[]): number {
  const partRanks: number[] = [];
  let worst = 1;
  for (const part of parts) {
    worst = Math.min(worst, matchWord(part, terms, weights, partRanks));
    if (worst === 0) return 0;
  }
  ranks.push(...partRanks);
  return worst;
}
