import { fold, lowerCase } from '../text/fold.ts';
import { countryOfAddress } from './places/countries.ts';
import { remembered } from './remembered.ts';
import { spelledOut } from './words.ts';

export interface Tally {
  key: string;
  /** The most frequent first. */
  spellings: string[];
  count: number;
}

/** For each value, how many of the lists hold it. Values with one key are one value. */
export function tally(lists: readonly (readonly string[])[], keyOf: (value: string) => string): Tally[] {
  const keyFor = remembered(keyOf);
  const found = new Map<string, { count: number; lastList: number; uses: Map<string, number> }>();
  lists.forEach((values, list) => {
    for (const value of values) {
      const key = keyFor(value);
      if (key === '') continue;
      let entry = found.get(key);
      if (!entry) found.set(key, (entry = { count: 0, lastList: -1, uses: new Map() }));
      if (entry.lastList !== list) entry.count++;
      entry.lastList = list;
      entry.uses.set(value, (entry.uses.get(value) ?? 0) + 1);
    }
  });
  return [...found].map(([key, { count, uses }]) => {
    // A tie is settled by the text, so the order in which the server sent the cards does not matter.
    const ranked = [...uses].sort(([a, usesOfA], [b, usesOfB]) => usesOfB - usesOfA || (a < b ? -1 : 1));
    return { key, spellings: ranked.map(([spelling]) => spelling.trim()), count };
  });
}

function plainKey(name: string): string {
  return fold(name)
    .replace(/[.,]/g, '')
    .replace(/[\s-]+/g, ' ')
    .trim();
}

/** Keys for these names, equal whatever the case, accents and punctuation. Muenchen is München if that is among them. */
export function nameKeysAmong(names: Iterable<string>): (name: string) => string {
  const shortKeys = new Map<string, string>();
  for (const name of new Set(names)) {
    const long = spelledOut(name);
    if (long !== lowerCase(name)) shortKeys.set(plainKey(long), plainKey(name));
  }
  return (name) => {
    const key = plainKey(name);
    return shortKeys.get(key) ?? key;
  };
}

export function countryKey(name: string): string {
  return countryOfAddress(name) ?? plainKey(name);
}
