// What people add to a name or a word in speech, and a card does not hold.
import { generationOf, isTitle } from '../names/titles.ts';
import { townNamed } from '../places/towns.ts';
import { foldWords, UNSPACED } from '../text/fold.ts';
import type { Word } from './word-match.ts';

const FILLERS = new Set('the my our and family in at from of familie die aus bei familia los'.split(' '));
const MIN_SINGULAR_LETTERS = 3;

type Singular = Pick<Word, 'text' | 'scope'>;

const PLURALS: readonly (Omit<Singular, 'text'> & { ending: RegExp; singular: string })[] = [
  { ending: /s$/, singular: '' },
  { ending: /es$/, singular: '' },
  { ending: /ies$/, singular: 'y' },
  { ending: /men$/, singular: 'man', scope: 'other' },
  // German plurals would turn Petersen into Peters, so they leave names alone.
  { ending: /(?:e|en|(?<=in)nen)$/, singular: '', scope: 'other' },
  { ending: /en$/, singular: 'e', scope: 'other' },
  { ending: /ы$/, singular: '' },
];

/** Whether a folded word is a title, an initial or a word such as "the". */
export function isDispensable(word: string): boolean {
  const isInitial = /^\p{L}$/u.test(word) && !UNSPACED.test(word);
  return isInitial || isTitleOrFiller(word) || generationOf(word) !== undefined;
}

export function isTitleOrFiller(word: string): boolean {
  return isTitle(word) || FILLERS.has(word);
}

/** The folded words of each name that a town has in other languages. */
export function otherTownNames(word: string): string[][] {
  const names = townNamed(word)?.names.map(foldWords) ?? [];
  return names.filter((name) => name !== word).map((name) => name.split(/[ -]/));
}

/** What a folded word may be the plural of. */
export function singularsOf(word: string): Singular[] {
  if (word.includes('@')) return [];
  return PLURALS.flatMap(({ ending, singular, scope }) => {
    const text = word.replace(ending, singular);
    return text !== word && text.length >= MIN_SINGULAR_LETTERS ? { text, scope } : [];
  });
}
