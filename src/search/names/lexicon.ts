import type { LatinSpellings } from './latin.ts';
import type { ShortForms } from './short-forms/table.ts';

/** What is known about names and words in general. Words are folded. */
export interface Lexicon {
  latin: LatinSpellings;
  shortForms: ShortForms;
  /** The usual and the second pronunciation of a word in plain Latin letters: its consonants, by Double Metaphone. */
  soundsOf: (word: string) => [string, string];
  /** The stem of an English word, by Porter's algorithm. */
  stemOf: (word: string) => string;
}

let loaded: Promise<Lexicon> | undefined;

/** The tables and libraries are large, so they are read at first need. */
export function loadLexicon(): Promise<Lexicon> {
  return (loaded ??= readLexicon());
}

async function readLexicon(): Promise<Lexicon> {
  const [{ LatinSpellings }, { ShortForms }, { doubleMetaphone }, { stemmer }] = await Promise.all([
    import('./latin.ts'),
    import('./short-forms/table.ts'),
    import('double-metaphone'),
    import('stemmer'),
  ]);
  const latin = new LatinSpellings();
  return { latin, shortForms: new ShortForms(latin), soundsOf: doubleMetaphone, stemOf: stemmer };
}
