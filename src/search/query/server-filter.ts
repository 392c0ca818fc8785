// Servers compare substrings and fold case at best, some for ASCII alone. To find Müller from "muller"
// they are asked for pieces of the word, of which one is likely to be written as typed.

import type { ShortForms } from '../names/short-forms/table.ts';
import { isLatin } from '../names/word-list.ts';
import { fold, foldWords, spellings, UNSPACED } from '../text/fold.ts';
import type { SearchProperty } from './fields.ts';
import type { SoughtNumber } from './number-match.ts';
import type { Clause, Query } from './parse.ts';
import type { Word } from './word-match.ts';

const MAX_FILTERED_WORDS = 4;
const MAX_SHORT_FORMS = 12;
const PIECE_LETTERS = 3;
const MAX_PIECES = 10;
const LAST_DIGITS = 4;
const DIGIT_SEPARATORS = [' ', '-', '.', '\u00a0'];
/** Latin-1 and Latin Extended-A. */
const ACCENTED_LETTERS = { first: 0xe0, count: 0x9f };

/**
 * The `contains` conditions of one `anyof` addressbook-query. A hit matches every clause, so one clause
 * is enough to ask for. The other words go to FN as well, because SOGo compares only the family name.
 */
export function serverFilter(
  query: Query,
  shortForms: ShortForms,
): { property: SearchProperty; text: string }[] {
  const [lead, ...rest] = query.clauses.slice(0, MAX_FILTERED_WORDS);
  if (lead === undefined) return [];
  const otherWords = rest.flatMap(({ word }) => (word.text.length > 1 ? word.typed : []));
  // With several words, the others find the card whatever form its given name has. A lone name needs its short forms.
  const otherNames = otherWords.length > 0 ? otherWords : formsInOwnScript(lead.word.text, shortForms);
  return query.serverProperties.flatMap((property) => {
    const fragments = [...fragmentsFor(lead, property), ...(property === 'FN' ? otherNames : [])];
    return fewestFragments(fragments).map((text) => ({ property, text }));
  });
}

/** Forms as short as Al would bring half the book. */
function formsInOwnScript(word: string, shortForms: ShortForms): string[] {
  const forms = [...shortForms.formsOf(word)];
  return forms
    .filter((form) => form.length >= PIECE_LETTERS && isLatin(form) === isLatin(word))
    .slice(0, MAX_SHORT_FORMS);
}

function fragmentsFor({ word, alternatives, number }: Clause, property: SearchProperty): string[] {
  if (property === 'TEL' && number !== undefined) return numberFragments(number);
  if (!/^\d+$/.test(word.text)) return property === 'FN' ? fineFragments(word) : coarseFragments(word);
  const groups = alternatives.flat().map(({ text }) => text);
  const [longest = word.typed] = groups.toSorted((a, b) => b.length - a.length);
  return [longest, word.text];
}

function writtenForms({ text, typed, unspaced }: Word): string[] {
  const katakana = text.replace(/[\u3041-\u3096]/g, (kana) => String.fromCharCode(kana.charCodeAt(0) + 0x60));
  return [typed, ...spellings(text), ...(unspaced ? [katakana] : [])];
}

/** One accent or joiner spoils only one half of a word. */
function coarseFragments(word: Word): string[] {
  if (word.text.includes('@')) return [word.typed];
  return writtenForms(word).flatMap((form) => {
    const letters = Array.from(form);
    if (letters.length < (word.unspaced ? 2 : 2 * PIECE_LETTERS)) return [form];
    const middle = Math.floor(letters.length / 2);
    return [letters.slice(0, middle).join(''), letters.slice(middle).join('')];
  });
}

/** For the formatted name, where a miss costs most: every run of three letters. */
function fineFragments(word: Word): string[] {
  if (word.text.includes('@') || UNSPACED.test(word.text)) return coarseFragments(word);
  const pieces = writtenForms(word).flatMap((form) => {
    const letters = Array.from(form);
    const length = Math.min(MAX_PIECES, Math.max(1, letters.length - PIECE_LETTERS + 1));
    return Array.from({ length }, (_, at) => letters.slice(at, at + PIECE_LETTERS).join(''));
  });
  return [...pieces, ...accentedForms(fold(word.text))];
}

/** An accent in the middle of a short word spoils every run of three letters, so each possible accent is asked for. */
function accentedForms(plain: string): string[] {
  const { first, count } = ACCENTED_LETTERS;
  const letters = Array.from({ length: count }, (_, offset) => String.fromCharCode(first + offset));
  const forms: string[] = [];
  for (const letter of letters.filter((candidate) => candidate === candidate.toLowerCase())) {
    for (const spelling of spellings(foldWords(letter)).filter(Boolean)) {
      for (let at = 0; at < PIECE_LETTERS; at++) {
        const end = at + spelling.length;
        const inEveryPiece = end > plain.length - PIECE_LETTERS && plain.startsWith(spelling, at);
        if (inEveryPiece) forms.push(plain.slice(0, at) + letter + plain.slice(end));
      }
    }
  }
  return forms;
}

/** The last digits, in each way that a card may group them. */
function numberFragments({ significant, digits }: SoughtNumber): string[] {
  const last = (significant.length < 2 ? digits : significant).slice(-LAST_DIGITS);
  const grouped = Array.from({ length: last.length - 1 }, (_, index) =>
    DIGIT_SEPARATORS.map((separator) => last.slice(0, index + 1) + separator + last.slice(index + 1)),
  );
  return [last, ...grouped.flat()];
}

/** Drops every fragment that holds another, since the shorter one finds its cards too. */
function fewestFragments(fragments: readonly string[]): string[] {
  const distinct = [...new Set(fragments)];
  return distinct.filter(
    (fragment) => !distinct.some((other) => other !== fragment && fragment.includes(other)),
  );
}
