// Matching whole words of a short name, such as a company's, a town's or a group's.
import { DIGRAPHS, foldWords, lowerCase, spellings, UNSPACED, withoutSeparators } from './fold.ts';

/** The words of a text in each of their spellings. Coca-Cola gives coca, cola and cocacola. */
function wordsOf(folded: string): Set<string> {
  const words = spellings(folded).flatMap((spelling) => [
    ...spelling.split(/[ @-]/),
    ...spelling.split(' ').map(withoutSeparators),
  ]);
  return new Set(words);
}

/** A test for texts that have all these words, in any order and whatever their case and accents. */
export function hasWords(wanted: string): (text: string) => boolean {
  const words = foldWords(wanted).split(' ');
  if (words[0] === '') return (text) => text.trim() === wanted.trim();
  return (text) => {
    const folded = foldWords(text);
    const present = wordsOf(folded);
    const has = (word: string): boolean =>
      UNSPACED.test(word) ? folded.includes(word) : spellings(word).some((each) => present.has(each));
    return (
      words.every((word) => has(withoutSeparators(word)) || word.split(/[@-]/).every(has)) ||
      has(withoutSeparators(words.join('')))
    );
  };
}

/** In lower case, with the letters written out as people do who lack them: München becomes muenchen. */
export function spelledOut(text: string): string {
  return lowerCase(text).replace(/[äöüåø]/g, (letter) => DIGRAPHS.get(letter) ?? 'oe');
}

/** The plain spellings of a place's name, without its article, punctuation and spaces. */
export function placeKeys(name: string): string[] {
  const words = foldWords(name.replaceAll('&', ' and '));
  return spellings(withoutSeparators(words.replace(/^(?:the|die) /, '').replace(/^saint\b/, 'st')));
}
