import { INVISIBLE } from '../../text/invisible.ts';
import { memoized } from '../../text/memoized.ts';
import { isAscii } from '../../text/octets.ts';

const INVISIBLES = new RegExp(`[${INVISIBLE}]`, 'gu');
/** Normalising sorts a run of marks in quadratic time, and no spelling stacks this many. */
const PILED_MARKS = /[\p{M}\uff9e\uff9f]{16}/gu;
/** Accents, Hebrew and Arabic points, tatweel and nukta. Indic vowel signs and kana voicing spell a word. */
const ACCENTS =
  /[\u0300-\u036f]|[\u1ab0-\u1aff]|[\u1dc0-\u1dff]|(?=\p{M})[\u0591-\u06ed]|\u0640|\u093c|\u09bc|\u0a3c/gu;
const KATAKANA = /[\u30a1-\u30f6]/g;
const KATAKANA_TO_HIRAGANA = 0x60;
/** The zeros of the Arabic, Persian, Devanagari, Bengali and Thai digits. */
const ZEROS = [0x660, 0x6f0, 0x966, 0x9e6, 0xe50];

/** Letters that Unicode does not decompose, and variants of one letter. */
// oxfmt-ignore
const LETTERS = new Map([
  ['ß', 'ss'], ['æ', 'ae'], ['œ', 'oe'], ['þ', 'th'], ['ł', 'l'], ['ı', 'i'], ['ħ', 'h'], ['ŧ', 't'],
  ['ŋ', 'n'], ['ə', 'e'], ['ɛ', 'e'], ['ɔ', 'o'], ['ς', 'σ'], ['ґ', 'г'],
  ['ä', 'ä'], ['ö', 'ö'], ['ø', 'ö'], ['ü', 'ü'], ['å', 'å'], ['đ', 'ð'],
  ['\u02b9', "'"], ['\u02bb', "'"], ['\u02bc', "'"], ['\u02be', "'"], ['\u02bf', "'"], ['\u00b4', "'"],
  ['\u06cc', '\u064a'], ['\u0649', '\u064a'], ['\u06d2', '\u064a'], ['\u06a9', '\u0643'], ['\u0671', '\u0627'],
  ['\u0629', '\u0647'], ['\u06c1', '\u0647'], ['\u06be', '\u0647'], ['\u06c0', '\u0647'], ['\u06d5', '\u0647'],
]);

/** Letters that people without them write in two ways: Müller is Muller or Mueller. */
export const DIGRAPHS: ReadonlyMap<string, string> = new Map([
  ['ä', 'ae'],
  ['ö', 'oe'],
  ['ü', 'ue'],
  ['å', 'aa'],
  ['ð', 'dj'],
]);
const DIGRAPH_LETTERS = /[äöüåð]/g;

/** Scripts whose names are written without spaces. */
export const UNSPACED = /[\p{scx=Han}\p{scx=Hira}\p{scx=Kana}\p{sc=Hang}\p{sc=Thai}\p{sc=Laoo}\p{sc=Khmr}]/u;

/** Folding a letter takes two normalisations, and a book in Cyrillic has a million letters. */
const foldedLetter = memoized(foldLetter);

/** Lower case, in ordinary widths and without invisible characters, but with its accents. */
export function lowerCase(text: string): string {
  if (isAscii(text)) return text.toLowerCase();
  return text.replace(INVISIBLES, '').replace(PILED_MARKS, '').normalize('NFKC').toLowerCase();
}

function foldLetter(letter: string): string {
  const code = letter.charCodeAt(0);
  const zero = ZEROS.find((first) => code >= first && code <= first + 9);
  if (zero !== undefined) return String(code - zero);
  const bare = letter.normalize('NFD').replace(ACCENTS, '').normalize('NFC');
  return (
    LETTERS.get(letter) ??
    LETTERS.get(bare) ??
    bare.replace(KATAKANA, (kana) => String.fromCharCode(kana.charCodeAt(0) - KATAKANA_TO_HIRAGANA))
  );
}

function foldKeepingDigraphs(text: string): string {
  return lowerCase(text).replace(/[\u0080-\uffff]/g, foldedLetter);
}

function shortSpelling(text: string): string {
  return text.replace(DIGRAPH_LETTERS, (letter) => DIGRAPHS.get(letter)?.charAt(0) ?? letter);
}

/** The ways to write folded words in plain letters: muller and mueller. */
export function spellings(words: string): string[] {
  const short = shortSpelling(words);
  if (short === words) return [words];
  return [short, words.replace(DIGRAPH_LETTERS, (letter) => DIGRAPHS.get(letter) ?? letter)];
}

/** Text without case, accents, invisible characters and variant letter forms. Punctuation stays. */
export function fold(text: string): string {
  return isAscii(text) ? text.toLowerCase() : shortSpelling(foldKeepingDigraphs(text));
}

/**
 * The folded words of a text, with the letters of `DIGRAPHS` kept. One character stands between two words:
 * `@`, a space, or `-` for anything that joins them, such as an apostrophe or a Persian half-space.
 */
export function foldWords(text: string): string {
  const folded = isAscii(text)
    ? text.toLowerCase()
    : foldKeepingDigraphs(text.replace(/[\u200b\u200c\u00b4]/g, '-'))
        .replace(/[^\0-\x7f\p{L}\p{N}\p{M}]/gu, '-')
        .replace(/[a-z\d](?=[\u3040-\ud7a3])|[\u3040-\ud7a3](?=[a-z\d])/g, '$&-');
  return folded
    .replace(/[\s,;]/g, ' ')
    .replace(/[^a-z\d @\u0080-\uffff]/g, '-')
    .replace(/[ @-]{2,}/g, (run) => (run.includes('@') ? '@' : run.includes(' ') ? ' ' : '-'))
    .replace(/^[ -]|[ -]$|^@$/g, '');
}

export function withoutSeparators(words: string): string {
  return words.replace(/[ @-]/g, '');
}

/** Whether two names differ only in case, accents, spacing and punctuation. */
export function sameName(a: string, b: string): boolean {
  const left = withoutSeparators(foldWords(a));
  const right = withoutSeparators(foldWords(b));
  if (left === '' || right === '') return lowerCase(a).replace(/\s/g, '') === lowerCase(b).replace(/\s/g, '');
  const plain = spellings(left);
  return spellings(right).some((spelling) => plain.includes(spelling)) || sameLetters(left, right);
}

/** Allows a different spelling for each letter, as in Bjorn Mueller for Björn Müller. */
function sameLetters(a: string, b: string): boolean {
  let inA = 0;
  let inB = 0;
  while (inA < a.length && inB < b.length) {
    const [letterA, letterB] = [a.charAt(inA), b.charAt(inB)];
    if (shortSpelling(letterA) !== shortSpelling(letterB)) return false;
    inA += spellsOut(a, inA, letterB) ? 2 : 1;
    inB += spellsOut(b, inB, letterA) ? 2 : 1;
  }
  return inA === a.length && inB === b.length;
}

function spellsOut(text: string, at: number, letter: string): boolean {
  const digraph = DIGRAPHS.get(letter);
  return digraph !== undefined && text.startsWith(digraph, at);
}
