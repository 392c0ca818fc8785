import type { Outline } from '../../search/outline.ts';
import { spelledOut } from '../../search/text/words.ts';
import { fold } from '../../search/text/fold.ts';
import { cleanLine } from '../../untrusted/clean.ts';

/** Equal for a category as stored and as shown, in any case and with or without accents. */
export function categoryKey(name: string): string {
  const shown = cleanLine(name).trim();
  return fold(shown) || shown;
}

/** A test for the contacts in a category. */
export function isInCategory(wanted: string): (outline: Outline) => boolean {
  const keys = new Set([wanted, spelledOut(wanted)].map(categoryKey));
  const isWanted = (name: string): boolean =>
    keys.has(categoryKey(name)) || keys.has(categoryKey(spelledOut(name)));
  return ({ categories }) => categories.some(isWanted);
}
