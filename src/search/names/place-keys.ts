import { foldWords, spellings, withoutSeparators } from '../text/fold.ts';

/** The plain spellings of a place's name, without its article, punctuation and spaces. */
export function nameKeys(name: string): string[] {
  const words = foldWords(name.replaceAll('&', ' and '));
  return spellings(withoutSeparators(words.replace(/^(?:the|die) /, '').replace(/^saint\b/, 'st')));
}
