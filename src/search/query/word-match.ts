// Finds one word of a query in a card's text.
import { DIGRAPHS, UNSPACED } from '../text/fold.ts';
import { isAscii } from '../../text/octets.ts';
import { NAME_PROPERTIES, SEARCH_PROPERTIES, type SearchProperty } from './fields.ts';
import { rankAt, type Terms } from './terms.ts';

/** A word of a query, or an e-mail address. */
export interface Word {
  readonly text: string;
  /** In lower case, with its accents. */
  readonly typed: string;
  readonly pattern: RegExp;
  /** The query's other words. A card may write two of them as one. */
  readonly others: readonly string[];
  readonly unspaced: boolean;
  /** Matches nothing but a whole word. */
  readonly whole?: boolean;
  /** Matches only in names, only outside them, or only in what says what a person does or is like. */
  readonly scope?: 'name' | 'other' | 'description';
}

/** A place where a card has a word of the query. */
export interface Finding {
  /** The property's place in `SEARCH_PROPERTIES`. */
  rank: number;
  /** From 0 to 1. */
  score: number;
  /** How much of the card's word it is. */
  extent: 'whole' | 'start' | 'inside';
}

/** The weight of each property, by its place in `SEARCH_PROPERTIES`; 0 where it is not searched. */
export type Weights = readonly number[];

const QUALITY = { whole: 1, prefix: 0.78, insideUnspaced: 0.6, acrossWords: 0.3, inside: 0.15 };
const OTHER_SPELLING = 0.94;
const TAKEN_BY_OTHER_WORD = 0.3;
const MIN_INSIDE_LETTERS = 3;
const MIN_ACROSS_LETTERS = 6;
const DESCRIPTIONS: readonly (SearchProperty | undefined)[] = ['ORG', 'TITLE', 'ROLE', 'CATEGORIES', 'NOTE'];
const GAP = '[ -]?';

/** Matches the letters in either spelling, whether or not the card parts them. */
export function patternFor(text: string): string {
  const letters = Array.from(text.replace(/[ -]/g, ''));
  const parts: string[] = [];
  for (let at = 0; at < letters.length; at++) {
    const letter = letters[at] ?? '';
    const pair = letter + (letters[at + 1] ?? '');
    const single = [...DIGRAPHS].find(([, digraph]) => digraph === pair)?.[0];
    if (single === undefined) parts.push(letterPattern(letter));
    else parts.push(`(?:${letterPattern(letter)}${GAP}${letterPattern(letters[++at] ?? '')}|${single})`);
  }
  return parts.join(GAP);
}

function letterPattern(letter: string): string {
  const digraph = DIGRAPHS.get(letter);
  const plain = digraph?.charAt(0) ?? letter;
  const variants = [...DIGRAPHS].flatMap(([single, pair]) => (pair.startsWith(plain) ? single : []));
  const anyVariant = variants.length > 0 ? `[${plain}${variants.join('')}]` : plain;
  return digraph === undefined ? anyVariant : `(?:${digraph}|${anyVariant})`;
}

export function wordFor(text: string, typed: string, others: readonly string[]): Word {
  return { text, typed, others, pattern: new RegExp(patternFor(text), 'g'), unspaced: UNSPACED.test(text) };
}

export function findWord(word: Word, terms: Terms, weights: Weights): Finding[] {
  const { lines } = terms;
  const { pattern } = word;
  const findings: Finding[] = [];
  let lineStart = 0;
  let lineEnd = -1;
  let hasAccents: boolean | undefined;
  pattern.lastIndex = 0;
  for (let match = pattern.exec(lines); match !== null; match = pattern.exec(lines)) {
    if (match.index > lineEnd) {
      lineStart = lines.lastIndexOf('\n', match.index) + 1;
      lineEnd = lines.indexOf('\n', match.index);
    }
    const rank = rankAt(lines, lineStart);
    const weight = isInScope(word, rank) ? (weights[rank] ?? 0) : 0;
    const quality = weight > 0 ? qualityOf(word, lines, match, lineStart) : 0;
    if (quality > 0) {
      const asTyped =
        rank < NAME_PROPERTIES.length && !isAscii(word.typed)
          ? (hasAccents ??= terms.accented.includes(word.typed))
          : match[0] === word.text;
      const score = weight * quality * (asTyped ? 1 : OTHER_SPELLING);
      const last = findings.at(-1);
      // A long note may have the word thousands of times.
      if (last?.rank !== rank || last.score < score)
        findings.push({ rank, score, extent: extentOf(word, quality) });
    }
    pattern.lastIndex = weight === 0 || quality === QUALITY.whole ? lineEnd : match.index + 1;
  }
  return findings;
}

function isInScope({ scope }: Word, rank: number): boolean {
  if (scope === 'description') return DESCRIPTIONS.includes(SEARCH_PROPERTIES[rank]);
  return scope === undefined || (scope === 'name') === rank < NAME_PROPERTIES.length;
}

/** Text without spaces does not show where its words end. */
function extentOf({ unspaced }: Word, quality: number): Finding['extent'] {
  if (unspaced || quality === QUALITY.whole) return 'whole';
  return quality === QUALITY.inside ? 'inside' : 'start';
}

function isSeparator(character: string): boolean {
  return character === ' ' || character === '-' || character === '@' || character === '\n';
}

/** From 0 to 1, by how much of the card's word the match covers. Another word of the query may adjoin it: johnsmith. */
function qualityOf(word: Word, lines: string, match: RegExpExecArray, lineStart: number): number {
  const { text, others } = word;
  const start = match.index;
  const end = start + match[0].length;
  const opens = start === lineStart + 1 || isSeparator(lines.charAt(start - 1)) || text.startsWith('@');
  const closes = isSeparator(lines.charAt(end)) || text.endsWith('@');
  const starts = opens || others.some((other) => lines.endsWith(other, start));
  const ends = closes || others.some((other) => lines.startsWith(other, end));
  if (starts && ends) return QUALITY.whole;
  if (word.whole) return 0;
  if (word.unspaced) return starts ? QUALITY.prefix : QUALITY.insideUnspaced;
  if (match[0].includes(' ')) return starts && text.length >= MIN_ACROSS_LETTERS ? QUALITY.acrossWords : 0;
  if (!starts) return text.length >= MIN_INSIDE_LETTERS ? QUALITY.inside : 0;
  if (text.length < MIN_INSIDE_LETTERS && /\d/.test(text.charAt(0)) && /\d/.test(lines.charAt(end))) return 0;
  // In "maria m" the initial stands for another word than Maria.
  const taken = others.some((other) => other.length > text.length && lines.startsWith(other, start));
  return QUALITY.prefix * (taken ? TAKEN_BY_OTHER_WORD : 1);
}
