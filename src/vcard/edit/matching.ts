import { say, type Message } from '../../messages/message.ts';
import { badArgument } from './arguments.ts';
import type { ValueComparer } from '../fields/model.ts';

export type Test<T> = (candidate: T) => boolean;

/** Keeps the comparing linear. */
const MAX_COUNTED = 100;

/** `value (type or label)`, by which an argument names one of several entries with that value. */
export function splitQualifier(text: string): { value: string; qualifier: string }[] {
  const trimmed = text.trim();
  if (!trimmed.endsWith(')')) return [];
  // The value or the label may have brackets of its own, so each bracket is tried, the last first.
  return [...trimmed.matchAll(/\(/g)]
    .map(({ index }) => ({
      value: trimmed.slice(0, index).trim(),
      qualifier: trimmed.slice(index + 1, -1).trim(),
    }))
    .filter(({ value, qualifier }) => value !== '' && qualifier !== '')
    .toReversed()
    .slice(0, 3);
}

/** Those that pass the first test that any passes, so an exact match wins over a looser one. */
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
  return [
    (stored) => stored === given,
    (stored) => comparer.display(stored, false) === given || comparer.display(stored, true) === given,
  ];
}

export function looseTest(given: string, comparer: ValueComparer): Test<string> {
  const wanted = loosely(given, comparer);
  return (stored) => loosely(stored, comparer) === wanted;
}

/** Refuses an argument that matches no value, or several different ones. */
export function checkOneValue<T>(
  matches: readonly T[],
  isSameValue: (a: T, b: T) => boolean,
  path: Message,
  remedy = say`Give one of them exactly as the contact shows it.`,
): void {
  const different: T[] = [];
  for (const match of matches) {
    if (different.length < MAX_COUNTED && !different.some((other) => isSameValue(other, match)))
      different.push(match);
  }
  const size = different.length;
  if (size === 0)
    throw badArgument(
      path,
      say`matches nothing on this card. Give a value as the contact shows it; an address by its street, a date by its label.`,
    );
  if (size > 1) throw badArgument(path, say`matches ${size} different values on this card. ${remedy}`);
}
