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

/** V8 compiles a pattern once for one-byte text and again for two-byte text. This value makes all prose two-byte. */
const WIDE_VALUE = `${VALUE_END}\u4e00`;
/** For a subject this long V8 goes straight to machine code, ten times faster than by way of bytecode. */
const LONG_SUBJECT = WIDE_VALUE.repeat(500);

export type Matcher = (reading: string, prose: string) => boolean;

/** The form of a reading that phrases are matched against: one separator between words, and `WIDE_VALUE` last. */
export function proseOf(reading: string): string {
  const one = (run: string): string => (run.includes('\n') ? '\n' : run.trim().charAt(0) || ' ');
  return reading.replace(SEPARATORS, one) + WIDE_VALUE;
}

export function compile(shape: SignalPattern): Matcher {
  const { phrases = [], foreign = [], inSentence = [], inPassage = [], loosely = [], markup = [] } = shape;
  const wording = [
    ...(phrases.length > 0 ? [wholeWords(phrases.join('|'))] : []),
    ...(foreign.length > 0 ? [warmed(expand(foreign.map(asRead).join('|'), `(?:${FEW_WORDS})?`))] : []),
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

/** Each concept's search only moves forward, to the stretch that holds the furthest one, so it is linear. */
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

export function patternOf(concept: string): RegExp {
  const pattern = patterns?.get(concept) ?? wholeWords(concept);
  (patterns ??= new Map()).set(concept, pattern);
  return pattern;
}

function wholeWords(phrase: string): RegExp {
  return warmed(`\\b(?=\\w)(?:${expand(phrase, `\\b${FEW_WORDS}\\b`)})\\b`);
}

function warmed(source: string): RegExp {
  const pattern = new RegExp(source, 'g');
  pattern.test(LONG_SUBJECT);
  return pattern;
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
