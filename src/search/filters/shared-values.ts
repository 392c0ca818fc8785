import { foldWords, spellings } from '../text/fold.ts';

/** A card that has a given e-mail address or phone number. */
export interface Holder {
  name: string;
  organization?: string;
  /** Whose the card says that the value is. */
  use: 'personal' | 'business' | 'unknown';
}

/** One person goes by this many unrelated names at most: "Mum", a maiden name, a married one. */
const MAX_ALIASES = 4;
const MAX_NAME_WORDS = 8;
const ROLE_MAILBOX =
  /^(?:info|office|contact|kontakt|hello|mail|post|sales|support|service|help|admin|team|reception|enquiries|accounts|billing|no-?reply)@/;

export function emailUse(address: string): Holder['use'] {
  return ROLE_MAILBOX.test(address) ? 'business' : 'personal';
}

export function phoneUse(types: readonly string[]): Holder['use'] {
  if (types.some((type) => ['cell', 'mobile', 'iphone'].includes(type))) return 'personal';
  return types.some((type) => ['work', 'main', 'main-number', 'fax'].includes(type)) ? 'business' : 'unknown';
}

/** Whether several people share a value, as with a switchboard, so that it marks no duplicate. */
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
  for (const { name } of holders.toSorted((a, b) => b.name.length - a.name.length)) {
    // A card without a name shows its address or number in that place.
    if (name.includes('@') || !/\p{L}/u.test(name)) continue;
    const words = foldWords(name).split(/[ -]/, MAX_NAME_WORDS);
    if (!people.some((person) => abbreviates(words, person))) people.push(words);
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
  const firms = holders.map(({ organization = '' }) => foldWords(organization)).filter((firm) => firm !== '');
  return (firms.length - new Set(firms).size + 1) * 2 > holders.length;
}
