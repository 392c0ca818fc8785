// What people add to a name or a word in speech, and a card does not hold.
import { generationOf, isTitle } from '../names/titles.ts';
import { UNSPACED } from '../text/fold.ts';
import type { Word } from './word-match.ts';

const FILLERS = new Set(['the', 'my', 'our', 'and', 'family', 'familie', 'familia', 'die', 'los']);
const MIN_SINGULAR_LETTERS = 3;

type Singular = Pick<Word, 'text' | 'whole' | 'scope'>;

const PLURALS: readonly (Omit<Singular, 'text'> & { ending: RegExp; singular: string })[] = [
  { ending: /s$/, singular: '', whole: true },
  { ending: /es$/, singular: '', whole: true },
  { ending: /ies$/, singular: 'y', whole: true },
  // Allergies also finds allergic.
  { ending: /(?<=.{5})ies$/, singular: 'i', scope: 'other' },
  { ending: /men$/, singular: 'man', whole: true, scope: 'other' },
  // German plurals would turn Petersen into Peters, so they leave names alone.
  { ending: /(?:e|en|(?<=in)nen)$/, singular: '', whole: true, scope: 'other' },
  { ending: /en$/, singular: 'e', whole: true, scope: 'other' },
  { ending: /ы$/, singular: '', whole: true },
];

/** Whether a folded word is a title, an initial or a word such as "the". */
export function isDispensable(word: string): boolean {
  const isInitial = /^\p{L}$/u.test(word) && !UNSPACED.test(word);
  return isInitial || isTitle(word) || generationOf(word) !== undefined || FILLERS.has(word);
}

/** What a folded word may be the plural of. */
export function singularsOf(word: string): Singular[] {
  if (word.includes('@')) return [];
  return PLURALS.flatMap(({ ending, singular, whole, scope }) => {
    const text = word.replace(ending, singular);
    return text !== word && text.length >= MIN_SINGULAR_LETTERS ? { text, whole, scope } : [];
  });
}
