// How well one card answers a query.
import { wordsOfName } from '../names/words.ts';
import { NAME_PROPERTIES, SEARCH_PROPERTIES } from '../query/fields.ts';
import { matchNumber } from '../query/number-match.ts';
import type { Clause, Query } from '../query/parse.ts';
import { namesIn, rankAt, type Terms } from '../query/terms.ts';
import { type Finding, findWord, type Weights, type Word } from '../query/word-match.ts';
import type { Searchable } from './name-index.ts';
import type { Variants } from './variants.ts';

export interface Match {
  /** An integer from 0 to 999,999; higher is better. */
  score: number;
  /** For each clause of the query, where the card has it. */
  findings: Finding[][];
}

const SCORE_SCALE = 950_000;
/** Too small to lift a match over one in a better property. */
const WHOLE_VALUE_BONUS = 0.05;
const ALTERNATIVE_QUALITY = 0.97;
const PHONE_RANK = SEARCH_PROPERTIES.indexOf('TEL');
/** One word and one initial, in either order. */
const NAME_WITH_INITIAL = /^(?:\S \S{2,}|\S{2,} \S)$/;
/** A shorter word that only begins another outside the names is there by chance, as Mark is in Marketing. */
const MIN_STEM_LETTERS = 6;

/** Undefined unless every clause matches. Each word may match one of its `variants` instead. */
export function matchCard(
  query: Query,
  card: Searchable,
  variants?: ReadonlyMap<Word, Variants>,
): Match | undefined {
  const findings: Finding[][] = [];
  let total = 0;
  for (const clause of query.clauses) {
    const found = findClause(clause, card, query.weights, variants);
    if (found.length === 0) return undefined;
    findings.push(found);
    total += bestScore(found);
  }
  const bonus = WHOLE_VALUE_BONUS * wholeValueWeight(query, card.terms);
  return { score: Math.round((total / findings.length) * (1 + bonus) * SCORE_SCALE), findings };
}

/** The properties that matched, in order of rank. */
export function matchedProperties(findings: readonly Finding[]): typeof SEARCH_PROPERTIES {
  const ranks = new Set(findings.map(({ rank }) => rank));
  return SEARCH_PROPERTIES.filter((_, rank) => ranks.has(rank));
}

export function isInName({ rank }: Finding): boolean {
  return rank < NAME_PROPERTIES.length;
}

/**
 * Whether a look-up may list this match. Parts of words are mostly there by chance: "Li Na" begins "lives" in
 * Ben Nagy's note, and his name. So they count only at the start of a name's word, and beside a whole word of the
 * name, as in "R. Lind".
 */
export function answersLookUp({ clauses }: Query, { findings }: Match): boolean {
  const isWhole = ({ extent }: Finding): boolean => extent === 'whole';
  const begins = ({ extent }: Finding): boolean => extent === 'start';
  const inPart = findings.filter((found) => !found.some(isWhole));
  if (inPart.length === 0) return true;
  const beginNames = inPart.every((found) => found.filter(isInName).some(begins));
  if (clauses.length > 1) return beginNames && findings.flat().filter(isInName).some(isWhole);
  const isStem = clauses.every(({ word }) => word.text.length >= MIN_STEM_LETTERS);
  return beginNames || (isStem && findings.flat().some(begins));
}

/** Whether a word of a full name, other than an initial, is only part of the card's: Paul Roth is not Paula Roth. */
export function hasLongerName({ clauses }: Query, { findings }: Match): boolean {
  const isOnlyPart = ({ word }: Clause, index: number): boolean =>
    word.text.length > 1 && !findings[index]?.some(({ extent }) => extent === 'whole');
  return clauses.length > 1 && clauses.some(isOnlyPart);
}

function findClause(
  { word, alternatives, number }: Clause,
  card: Searchable,
  weights: Weights,
  variants: ReadonlyMap<Word, Variants> | undefined,
): Finding[] {
  const findings = findWordOrVariant(word, card, weights, variants?.get(word));
  for (const words of alternatives) findings.push(...findAll(words, card, weights, variants));
  const quality = number ? matchNumber(number, card.terms.numbers) : 0;
  if (quality > 0)
    findings.push({ rank: PHONE_RANK, score: quality * (weights[PHONE_RANK] ?? 0), extent: 'whole' });
  return findings;
}

/** Nothing unless the card has all the words. They count as much as the one that matches worst. */
function findAll(
  words: readonly Word[],
  card: Searchable,
  weights: Weights,
  variants: ReadonlyMap<Word, Variants> | undefined,
): Finding[] {
  const each: Finding[][] = [];
  for (const word of words) {
    const found = findWordOrVariant(word, card, weights, variants?.get(word));
    if (found.length === 0) return [];
    each.push(found);
  }
  const score = ALTERNATIVE_QUALITY * Math.min(...each.map(bestScore));
  return each.flat().map((finding) => ({ ...finding, score }));
}

function findWordOrVariant(
  word: Word,
  card: Searchable,
  weights: Weights,
  variants: Variants | undefined,
): Finding[] {
  const findings = findWord(word, card.terms, weights);
  if (!variants?.size) return findings;
  // Beside another word, the family name may be a given name: some cards have the two swapped.
  const isFamilyName = (candidate: string): boolean =>
    word.others.length === 0 && candidate === card.outline.family;
  for (const { name, rank } of namesIn(card.terms)) {
    const weight = weights[rank] ?? 0;
    for (const candidate of weight > 0 ? wordsOfName(name) : []) {
      const variant = variants.get(candidate);
      if (variant === undefined || (variant.givenName && isFamilyName(candidate))) continue;
      if (variant.initial && !NAME_WITH_INITIAL.test(name)) continue;
      if (variant.within && !name.includes(variant.within)) continue;
      findings.push({ rank, score: weight * variant.quality, extent: 'whole' });
    }
  }
  return findings;
}

function bestScore(findings: readonly Finding[]): number {
  return findings.reduce((best, { score }) => Math.max(best, score), 0);
}

function wholeValueWeight({ wholeValue, weights }: Query, { lines }: Terms): number {
  let best = 0;
  for (let match = wholeValue.exec(lines); match !== null; match = wholeValue.exec(lines)) {
    best = Math.max(best, weights[rankAt(lines, match.index)] ?? 0);
  }
  return best;
}
