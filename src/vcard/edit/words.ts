// Finding a name, or a street, as whole words of a longer text.
import { isUnspaced } from '../read/names.ts';

/** A hyphen joins, so Holt is no word of Holt-Berg. */
const WORD = /[\p{L}\p{M}\p{N}-]{1,200}/gu;

export function wordsOf(text: string): string[] {
  return text.normalize().toLowerCase().match(WORD) ?? [];
}

/** Where the words of `phrase` first stand in `text`, which is in NFC, whatever their case and punctuation. */
export function findWords(text: string, phrase: string): { start: number; end: number } | undefined {
  const sought = phrase.normalize().trim();
  if (isUnspaced(sought)) {
    const start = text.indexOf(sought);
    return start < 0 ? undefined : { start, end: start + sought.length };
  }
  const wanted = wordsOf(sought);
  const words = [...text.matchAll(WORD)];
  const spaced = ` ${words.map(([word]) => word.toLowerCase()).join(' ')} `;
  const at = wanted.length === 0 ? -1 : spaced.indexOf(` ${wanted.join(' ')} `);
  if (at < 0) return undefined;
  const skipped = spaced.slice(0, at + 1).split(' ').length - 2;
  const [first, last] = [words[skipped], words[skipped + wanted.length - 1]];
  if (!first || !last) return undefined;
  const end = last.index + last[0].length;
  return { start: first.index, end: sought.endsWith('.') && text[end] === '.' ? end + 1 : end };
}

export function holdsWords(text: string, phrase: string): boolean {
  return findWords(text.normalize(), phrase) !== undefined;
}
