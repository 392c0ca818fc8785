import { spellings, withoutSeparators } from '../text/fold.ts';
import { NAME_PROPERTIES, rankAt, type Terms } from './terms.ts';
import type { Weights } from './word-match.ts';

const MIN_LETTERS = 3;
const MIN_LETTERS_FOR_TWO_EDITS = 7;
/** Any near spelling scores below an exact word of a name. */
const QUALITY = 0.7;
/** People rarely mistype the first letter. */
const OTHER_INITIAL = 0.9;

/** Scores a card from 0 to 1 and adds the rank of every property that matches. */
export type NearMatcher = (terms: Terms, ranks: number[]) => number;

/** Matches words of names that are a slip or two away from `text`. Numbers and addresses have none. */
export function nearMatcher(text: string, weights: Weights): NearMatcher | undefined {
  if (text.length < MIN_LETTERS || /[\d@]/.test(text)) return undefined;
  const [sought = text] = spellings(text);
  const maxEdits = sought.length < MIN_LETTERS_FOR_TWO_EDITS ? 1 : 2;
  const soughtLetters = letterSet(sought);

  function similarity(candidate: string): number {
    if (Math.abs(candidate.length - sought.length) > maxEdits) return 0;
    const letters = letterSet(candidate);
    if (exceeds(soughtLetters & ~letters, maxEdits) || exceeds(letters & ~soughtLetters, maxEdits)) return 0;
    const sameInitial = candidate.charAt(0) === sought.charAt(0);
    if (!sameInitial && sought.length === MIN_LETTERS) return 0;
    const edits = editDistance(sought, candidate);
    if (edits > maxEdits) return 0;
    return (1 - edits / Math.max(sought.length, candidate.length)) * (sameInitial ? 1 : OTHER_INITIAL);
  }

  return ({ lines }, ranks) => {
    let best = 0;
    for (let start = 0, end = 0; start < lines.length; start = end + 1) {
      end = lines.indexOf('\n', start);
      const rank = rankAt(lines, start);
      const weight = rank < NAME_PROPERTIES.length ? (weights[rank] ?? 0) : 0;
      if (weight === 0) continue;
      for (const name of spellings(lines.slice(start + 1, end))) {
        const score = weight * QUALITY * bestWord(name, similarity);
        if (score > 0 && !ranks.includes(rank)) ranks.push(rank);
        best = Math.max(best, score);
      }
    }
    return best;
  };
}

/** Tries each word, and a joined one such as O'Brien both whole and in its parts. */
function bestWord(name: string, similarity: (word: string) => number): number {
  let best = 0;
  for (let start = 0, end = 0; start < name.length; start = end + 1) {
    const space = name.indexOf(' ', start);
    end = space < 0 ? name.length : space;
    const word = name.slice(start, end);
    if (!word.includes('-')) best = Math.max(best, similarity(word));
    else
      for (const part of [withoutSeparators(word), ...word.split('-')])
        best = Math.max(best, similarity(part));
  }
  return best;
}

/** A bit for each letter. One edit adds at most one bit and removes at most one. */
function letterSet(word: string): number {
  let bits = 0;
  for (let at = 0; at < word.length; at++) bits |= 1 << (word.charCodeAt(at) % 32);
  return bits;
}

function exceeds(bits: number, count: number): boolean {
  return bits !== 0 && (count === 0 || exceeds(bits & (bits - 1), count - 1));
}

/** Insertions, deletions, replacements and swaps of neighbours. */
function editDistance(a: string, b: string): number {
  let beforeLast: number[] = [];
  let last = Array.from({ length: b.length + 1 }, (_, column) => column);
  for (let inA = 0; inA < a.length; inA++) {
    const row = [inA + 1];
    for (let inB = 0; inB < b.length; inB++) {
      const swapped = inA > 0 && inB > 0 && a[inA] === b[inB - 1] && a[inA - 1] === b[inB];
      const diagonal = (swapped ? beforeLast[inB - 1] : last[inB]) ?? 0;
      const replaced = a[inA] === b[inB] ? (last[inB] ?? 0) : diagonal + 1;
      row.push(Math.min(replaced, (last[inB + 1] ?? 0) + 1, (row[inB] ?? 0) + 1));
    }
    [beforeLast, last] = [last, row];
  }
  return last[b.length] ?? 0;
}
