import { bareLetters, latinised } from './readings.ts';

/**
 * What raises a signal, matched against a reading. Every repetition must be bounded, so that a match costs
 * the same at any place of any text.
 */
export interface Shape {
  /**
   * Regular expressions over whole English words, in which a space stands for any small separator, ` … ` for
   * a few words of the same sentence, and `(a|b)` captures nothing.
   */
  phrases?: readonly string[];
  /** The same in other languages, spelled as usual, and without regard to where words end. */
  foreign?: readonly string[];
  markup?: readonly RegExp[];
}

/** Stands between two values. No reading holds it and no phrase reaches across it. */
export const VALUE_END = '\0';

const SEPARATOR = '[ \\n*"`_,-]';
const SEPARATORS = new RegExp(`${SEPARATOR}${SEPARATOR}+`, 'g');
const FEW_WORDS = '(?:[^.!?;\\0]|\\.\\w){1,48}?';

/** V8 compiles for a subject this long straight to machine code, ten times faster than by way of bytecode. */
const LONG_SUBJECT = 1000;

/** The form of a reading that phrases are matched against: one separator between words. */
export function proseOf(reading: string): string {
  return reading.replace(SEPARATORS, (run) => (run.includes('\n') ? '\n' : run.trim().charAt(0) || ' '));
}

export function compile({
  phrases = [],
  foreign = [],
  markup = [],
}: Shape): (reading: string, prose: string) => boolean {
  const wording = [
    ...(phrases.length > 0 ? [`\\b(?:${expand(phrases.join('|'), `\\b${FEW_WORDS}\\b`)})\\b`] : []),
    ...(foreign.length > 0 ? [expand(foreign.map(asRead).join('|'), `(?:${FEW_WORDS})?`)] : []),
  ].map((source) => new RegExp(source));
  for (const pattern of wording) pattern.test(' '.repeat(LONG_SUBJECT));
  return (reading, prose) =>
    wording.some((pattern) => pattern.test(prose)) || markup.some((pattern) => pattern.test(reading));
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
