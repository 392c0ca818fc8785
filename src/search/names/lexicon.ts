import type { LatinSpellings } from './latin.ts';
import type { ShortForms } from './short-forms/table.ts';

/** What is known about names in general. */
export interface Lexicon {
  latin: LatinSpellings;
  shortForms: ShortForms;
}

let loaded: Promise<Lexicon> | undefined;

/** The tables are large, so they are read at first need. */
export function loadLexicon(): Promise<Lexicon> {
  return (loaded ??= readLexicon());
}

async function readLexicon(): Promise<Lexicon> {
  const [{ LatinSpellings }, { ShortForms }] = await Promise.all([
    import('./latin.ts'),
    import('./short-forms/table.ts'),
  ]);
  const latin = new LatinSpellings();
  return { latin, shortForms: new ShortForms(latin) };
}
