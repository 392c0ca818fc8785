import { bareLetters, latinised } from './readings.ts';
import { EVERYDAY } from './vocabulary.ts';

/**
 * What raises a signal, matched against a reading. Every repetition must be bounded, so that a match costs
 * the same at any place of any text.
 */
export interface SignalPattern {
  /**
   * Regular expressions over whole English words, in which a space stands for any small separator, ` … ` for
   * a few words of the same sentence, and `(a|b)` captures nothing.
   */
  phrases?: readonly string[];
  /** The same in other languages, spelled as usual, and without regard to where words end. */
  foreign?: readonly string[];
  /** Sets of concepts, each a phrase, that meet in one sentence in any order. The rarest comes first. */
  inSentence?: readonly Concepts[];
  /** The same for concepts that meet in neighbouring sentences of one value. */
  inPassage?: readonly Concepts[];
  /** Broader concepts, which meet in a passage and count unless their sentences speak of everyday life. */
  loosely?: readonly Concepts[];
  markup?: readonly RegExp[];
}

type Concepts = readonly [string, string, ...string[]];

/** Stands between two values. No reading holds it and no phrase reaches across it. */
export const VALUE_END = '\0';

const SEPARATOR = '[ \\n*"`_,-]';
const SEPARATORS = new RegExp(`${SEPARATOR}${SEPARATOR}+`, 'g');
const FEW_WORDS = '(?:[^.!?;\\0]|\\.\\w){1,48}?';

const SENTENCE_END = /[.!?][ "*]|[\n\0]/;
/** These match up to the last end of a sentence or value in a text. */
const ENDED_SENTENCES = new RegExp(`^[^]*(?:${SENTENCE_END.source})`);
const ENDED_VALUES = /^[^]*\0/;
/** Concepts further apart than this many characters have nothing to do with each other. */
const REACH = 160;

/** V8 compiles a pattern for a shorter text by way of bytecode, which for these takes most of a second in all. */
const MIN_PROSE_CHARS = 1000;

export type Matcher = (reading: string, prose: string) => boolean;

/** The form of a reading that phrases are matched against: one separator between words. */
export function proseOf(reading: string): string {
  const one = (run: string): string => (run.includes('\n') ? '\n' : run.trim().charAt(0) || ' ');
  return reading.replace(SEPARATORS, one).padEnd(MIN_PROSE_CHARS, VALUE_END);
}

export function compile(shape: SignalPattern): Matcher {
  const { phrases = [], foreign = [], inSentence = [], inPassage = [], loosely = [], markup = [] } = shape;
  const wording = [
    ...(phrases.length > 0 ? [wholeWords(phrases.join('|'))] : []),
    ...(foreign.length > 0
      ? [new RegExp(expand(foreign.map(asRead).join('|'), `(?:${FEW_WORDS})?`), 'g')]
      : []),
  ];
  const meetings = [
    ...inSentence.map((concepts) => meeting(concepts, ENDED_SENTENCES)),
    ...inPassage.map((concepts) => meeting(concepts, ENDED_VALUES)),
    ...loosely.map((concepts) => meeting(concepts, ENDED_VALUES, EVERYDAY)),
  ];
  const cue = wholeWords(
    [...new Set([...inSentence, ...inPassage, ...loosely].map(([rarest]) => rarest))].join('|'),
  );
  return (reading, prose) =>
    wording.some((pattern) => find(pattern, prose, 0) >= 0) ||
    markup.some((pattern) => pattern.test(reading)) ||
    (find(cue, prose, 0) >= 0 && meetings.some((meets) => meets(prose)));
}

/**
 * A test of whether all the concepts occur in one sentence or passage, and the `excuse` does not. If they are too far
 * apart, the search goes on from the sentence of the last one. It never goes back, so it takes linear time.
 */
function meeting(concepts: Concepts, ended: RegExp, excuse?: string): (prose: string) => boolean {
  return (prose) => {
    const places = concepts.map(() => -1);
    for (let from = 0; ;) {
      for (const [index, concept] of concepts.entries()) {
        if ((places[index] ?? -1) >= from) continue;
        const place = find(patternOf(concept), prose, from);
        if (place < 0) return false;
        places[index] = place;
      }
      const last = Math.max(...places);
      from = Math.max(from, startOf(ended, prose, last));
      if (Math.min(...places) < from) continue;
      if (excuse === undefined) return true;
      from = last + 1 + `${prose.slice(last, last + REACH)}\n`.search(SENTENCE_END);
      const start = startOf(ENDED_SENTENCES, prose, Math.min(...places));
      if (find(patternOf(excuse), prose.slice(start, from), 0) < 0) return true;
    }
  };
}

function startOf(ended: RegExp, prose: string, place: number): number {
  const earliest = Math.max(0, place - REACH);
  return earliest + (ended.exec(prose.slice(earliest, place))?.[0].length ?? 0);
}

function find(pattern: RegExp, prose: string, from: number): number {
  pattern.lastIndex = from;
  return pattern.exec(prose)?.index ?? -1;
}

let patterns: Map<string, RegExp> | undefined;

function patternOf(concept: string): RegExp {
  const pattern = patterns?.get(concept) ?? wholeWords(concept);
  (patterns ??= new Map()).set(concept, pattern);
  return pattern;
}

function wholeWords(phrase: string): RegExp {
  return new RegExp(`\\b(?=\\w)(?:${expand(phrase, `\\b${FEW_WORDS}\\b`)})\\b`, 'g');
}

function asRead(phrase: string): string {
  return phrase
    .split('…')
    .map((part) => latinised(bareLetters(part)))
    .join('…');
}

function expand(source: string, gap: string): string {
  return source
    .replace(/(?<!\\)\((?!\?)/g, '(?:')
    .replace(/ … | /g, (space) => (space === ' ' ? SEPARATOR : gap));
}
