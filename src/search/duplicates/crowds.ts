// Tells a switchboard or a family's line from a value that one person has on several cards.
import { foldWords, spellings } from '../text/fold.ts';
import { isNameless } from './person.ts';
import type { Holder } from './shared-values.ts';

/** One person goes by this many unrelated names at most: "Mum", a maiden name, a married one. */
const MAX_ALIASES = 4;
const MAX_NAME_WORDS = 8;

/** Whether several people share a value, as with a switchboard, so that it alone marks no duplicate. */
export function isSharedByPeople(holders: readonly Holder[]): boolean {
  const [first = [], second, ...more] = distinctPeople(holders);
  if (second === undefined) return false;
  const mostAre = (use: Holder['use']): boolean =>
    holders.filter((holder) => holder.use === use).length * 2 > holders.length;
  if (more.length > 0) return more.length + 2 > MAX_ALIASES || !mostAre('personal') || areColleagues(holders);
  return mostAre('business') && areColleagues(holders) && !first.some((word) => second.includes(word));
}

/** The words of each person's fullest name. It stops counting past `MAX_ALIASES`. */
function distinctPeople(holders: readonly Holder[]): string[][] {
  const people: string[][] = [];
  for (const { person } of holders.toSorted((a, b) => b.person.name.length - a.person.name.length)) {
    if (isNameless(person)) continue;
    const words = person.folded.split(/[ -]/, MAX_NAME_WORDS);
    if (!people.some((other) => abbreviates(words, other))) people.push(words);
    if (people.length > MAX_ALIASES) break;
  }
  return people;
}

/** "R. Smith", "Rob" and "Smith" all abbreviate "Robert Smith". Numbers are never abbreviated. */
function abbreviates(short: readonly string[], full: readonly string[]): boolean {
  const unused = full.map(spellings);
  return short.every((word) => {
    const fits = (other: string): boolean =>
      /\d/.test(word) ? other === word : spellings(word).some((spelling) => other.startsWith(spelling));
    const index = unused.findIndex((others) => others.some(fits));
    return index >= 0 && unused.splice(index, 1).length > 0;
  });
}

function areColleagues(holders: readonly Holder[]): boolean {
  const firms = holders
    .map(({ person }) => foldWords(person.organization ?? ''))
    .filter((firm) => firm !== '');
  return (firms.length - new Set(firms).size + 1) * 2 > holders.length;
}
