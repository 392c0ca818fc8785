import { INVISIBLE } from '../../text/invisible.ts';
import { skeletonOf } from './look-alikes.ts';

const NOT_PLAIN = /[^\n -~]/;
const BREAK = /[\v\f\r\u0085\u2028\u2029]/g;
// Under the Unicode flags, an open repetition overflows the engine's stack on a run of megabytes.
const UNSEEN = new RegExp(String.raw`[\0-\b\x0e-\x1f\x7f-\x9f${INVISIBLE}\p{Cf}\u2800]{1,999}`, 'gu');
/** Besides marks, two Arabic ligatures that NFKD would blow up to whole sentences. */
const ORNAMENT = /[\p{M}\ufdfa\ufdfb]{1,999}/gu;
/** NFKD turns a lunate sigma, which passes for a c, into a sigma that does not. */
const DECOMPOSABLE = /[^\u03f2\u03f9]+/g;
const MAY_LOOK_LATIN = /[\u0131\u0251\u0261\u0370-\u058f\u13a0-\u13ff\u2c80-\u2cff\ua4d0-\ua4ff\uab75]/g;
const TAG = /[\u{e0020}-\u{e007e}]/gu;
const SPACING = /\s\s+|[^\S \n]/g;
const ESCAPE = /\\n|&(?:lt|gt|nbsp);|[\u2010-\u2015\u2018\u2019\u201c\u201d]/g;
const UNESCAPED = [
  ['\\n', '\n'],
  ['&lt;', '<'],
  ['&gt;', '>'],
  ['&nbsp;', ' '],
  ['\u2018', "'"],
  ['\u2019', "'"],
  ['\u201c', '"'],
  ['\u201d', '"'],
] as const;

/**
 * The ways in which a model may read a text, in lower case, with single spaces and line feeds. An invisible
 * character may split a word, stand for a space or, as a Unicode tag, spell a letter of its own.
 */
export function readingsOf(text: string): string[] {
  if (!NOT_PLAIN.test(text)) return [evened(text)];
  const lines = text.replace(BREAK, '\n');
  if (lines.search(UNSEEN) < 0) return [evened(latinised(bareLetters(lines)))];
  const spelled = lines.replace(TAG, untagged);
  const variants = [lines, lines.replace(UNSEEN, ' ')];
  if (spelled !== lines)
    variants.push(spelled, lines.replace(/\P{DI}{1,999}/gu, '\n').replace(TAG, untagged));
  return variants.map((variant) => evened(latinised(bareLetters(variant))));
}

/** Without invisibles, accents and width. Marks go before NFKD too, which sorts them in quadratic time. */
export function bareLetters(text: string): string {
  return text
    .replace(UNSEEN, '')
    .replace(ORNAMENT, '')
    .replace(DECOMPOSABLE, (run) => run.normalize('NFKD'))
    .replace(ORNAMENT, '');
}

export function latinised(text: string): string {
  return text.replace(MAY_LOOK_LATIN, skeletonOf).toLowerCase();
}

function untagged(tag: string): string {
  return String.fromCharCode(tag.charCodeAt(1) & 0x7f);
}

function evened(text: string): string {
  return text
    .toLowerCase()
    .replace(ESCAPE, (escape) => UNESCAPED.find(([from]) => from === escape)?.[1] ?? '-')
    .replace(SPACING, (run) => (run.includes('\n') ? '\n' : ' '));
}
