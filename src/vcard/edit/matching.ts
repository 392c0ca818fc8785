// Comparing a caller's text with what a card stores.
import { say, type Message } from '../../messages/message.ts';
import { isUnspaced } from '../read/names.ts';
import { badValue } from './arguments.ts';

/** How results show stored values, which decides when an argument means one of them. */
export interface ValueComparer {
  display(text: string, multiline: boolean): string;
  samePhone(a: string, b: string): boolean;
  /** Equal for the spellings that a listing counts as one category. */
  categoryKey(name: string): string;
}

export type Test<T> = (candidate: T) => boolean;

/** The most entries that are compared pair by pair, which keeps an edit linear. */
export const MAX_COMPARED = 100;
/** A hyphen joins, so Holt is no word of Holt-Berg. */
const WORD = /[\p{L}\p{M}\p{N}-]{1,200}/gu;

/** Tries the tests in order, and returns the matches of the first one that has any. */
export function bestMatches<T>(candidates: readonly T[], tests: readonly Test<T>[]): T[] {
  for (const test of tests) {
    const matches = candidates.filter(test);
    if (matches.length > 0) return matches;
  }
  return [];
}

/** Text as it is shown, without regard to case or spacing. */
export function loosely(text: string, comparer: ValueComparer): string {
  return comparer.display(text.replace(/\s+/g, ' '), false).trim().toLowerCase();
}

export function isShownAs(
  stored: string,
  given: string,
  comparer: ValueComparer,
  multiline = false,
): boolean {
  return stored === given || comparer.display(stored, multiline) === given;
}

export function exactTests(given: string, comparer: ValueComparer): Test<string>[] {
  const multiline = given.includes('\n');
  return [(stored) => stored === given, (stored) => comparer.display(stored, multiline) === given];
}

export function matchesNothing(path: Message): Error {
  return badValue(
    path,
    say`matches nothing on this card. Give a value as the contact shows it; an address by its street, a date by its label, a custom field by its name.`,
  );
}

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
