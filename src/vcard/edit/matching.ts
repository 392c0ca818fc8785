import { say, type Message } from '../../messages/message.ts';
import { badArgument } from './arguments.ts';
import type { ValueComparer } from '../fields/model.ts';

export type Test<T> = (candidate: T) => boolean;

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

/** `identities` has one text for each match, equal where two matches are the same value. */
export function checkOneValue(identities: readonly string[], path: Message, remedy: Message): void {
  const { size } = new Set(identities);
  if (size === 0)
    throw badArgument(
      path,
      say`matches nothing on this card. Give a value as the contact shows it; an address by its street.`,
    );
  if (size > 1) throw badArgument(path, say`matches ${size} different values on this card. ${remedy}`);
}

export function giveExactly(): Message {
  return say`Give one of them exactly as the contact shows it.`;
}
