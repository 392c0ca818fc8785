import { UNSPACED, withoutSeparators } from '../text/fold.ts';

const MAX_UNSPACED_NAME_CHARS = 4;

/** The words by which a folded name is looked up. A joined one, such as O'Brien, counts whole and in its parts. */
export function wordsOfName(name: string): string[] {
  const words = name.split(' ');
  if (name.includes('-')) {
    return words.flatMap((word) =>
      word.includes('-') ? [withoutSeparators(word), ...word.split('-')] : word,
    );
  }
  if (words.length > 1) return words;
  return [name, ...unspacedParts(name).flatMap(([family, given]) => [family, given, given + family])];
}

/** The family and given names that a Chinese or Korean name may consist of. */
export function unspacedParts(word: string): [family: string, given: string][] {
  if (word.length < 2 || word.length > MAX_UNSPACED_NAME_CHARS || !UNSPACED.test(word)) return [];
  const familyLength = word.length === MAX_UNSPACED_NAME_CHARS ? 2 : 1;
  return [[word.slice(0, familyLength), word.slice(familyLength)]];
}
