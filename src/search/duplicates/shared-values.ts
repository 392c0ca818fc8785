// Which cards have the same e-mail address, phone number or name.
import { foldWords, spellings, UNSPACED, withoutSeparators } from '../text/fold.ts';
import { addTo } from '../../text/multimap.ts';
import { identifyNumbers, type NumberingPlan, TAIL_DIGITS, type WrittenNumber } from '../text/phones.ts';
import { emailUse, isNameless, type Person, type Phone, type Use } from './person.ts';

export interface Holder {
  /** The card's place in the list. */
  place: number;
  person: Person;
  use: Use;
}

/** A value that two or more cards have. */
export interface SharedValue {
  kind: 'email' | 'phone';
  /** In the order of the list. */
  holders: Holder[];
  /** Several people have it, as with a switchboard, so that it alone marks no duplicate. */
  crowded: boolean;
}

type PhoneHolder = Holder & { phone: Phone };

/** Anything shorter is an extension, a service code or a placeholder. */
const MIN_PHONE_DIGITS = 5;
/** One person goes by this many unrelated names at most: "Mum", a maiden name, a married one. */
const MAX_ALIASES = 4;
const MAX_NAME_WORDS = 8;

function isRealNumber({ digits }: WrittenNumber): boolean {
  return digits.length >= MIN_PHONE_DIGITS && /[1-9]/.test(digits);
}

/** The last digits: equal for all ways of writing one number, and for few other numbers. */
export function tailOf({ digits, extension }: WrittenNumber): string {
  return digits.slice(-TAIL_DIGITS) + extension;
}

export function sharedValues(people: readonly Person[], plan: NumberingPlan): SharedValue[] {
  const byEmail = new Map<string, Holder[]>();
  const byTail = new Map<string, PhoneHolder[]>();
  people.forEach((person, place) => {
    for (const address of person.emails)
      if (address.includes('@')) addTo(byEmail, address, { place, person, use: emailUse(address) });
    for (const phone of person.phones)
      if (isRealNumber(phone)) addTo(byTail, tailOf(phone), { place, person, use: phone.use, phone });
  });
  const shared = (kind: SharedValue['kind'], groups: readonly Holder[][]): SharedValue[] =>
    groups
      // A card may have a value twice.
      .map((holders) => holders.filter(({ place }, at) => place !== holders[at + 1]?.place))
      .filter((holders) => holders.length > 1)
      .map((holders) => ({ kind, holders, crowded: isSharedByPeople(holders) }));
  const byNumber = repeated(byTail).flatMap((holders) => groupByNumber(holders, plan));
  return [...shared('email', repeated(byEmail)), ...shared('phone', byNumber)];
}

/** Parsing a number is slow, so it is done only where numbers that end alike are written differently. */
function groupByNumber(holders: readonly PhoneHolder[], plan: NumberingPlan): Holder[][] {
  const written = ({ plus, digits }: Phone): string => (plus ? `+${digits}` : digits);
  const forms = new Map(holders.map(({ phone }) => [written(phone), phone]));
  const keys = forms.size > 1 ? identifyNumbers(plan, [...forms.values()]) : [];
  const keyOfForm = new Map([...forms.keys()].map((form, at) => [form, keys[at]]));
  const byKey = new Map<string, Holder[]>();
  for (const holder of holders)
    addTo(byKey, `${keyOfForm.get(written(holder.phone))}x${holder.phone.extension}`, holder);
  return repeated(byKey);
}

/** Tells a switchboard or a family's line from a value that one person has on several cards. */
function isSharedByPeople(holders: readonly Holder[]): boolean {
  const people = distinctPeople(holders);
  const mostAre = (use: Use): boolean =>
    holders.filter((holder) => holder.use === use).length * 2 > holders.length;
  if (people.length > MAX_ALIASES) return true;
  if (people.length > 2) return !mostAre('personal') || areColleagues(holders);
  const [first, second] = people;
  if (first === undefined || second === undefined) return false;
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

/** Whether most of them name a firm that another names too. */
function areColleagues(holders: readonly Holder[]): boolean {
  const firms = holders.flatMap(({ person }) => [...new Set(person.organizations.map(foldWords))]);
  return (firms.length - new Set(firms).size + 1) * 2 > holders.length;
}

/** The places of the cards that have one name, in whichever order and spelling. */
export function namesakes(people: readonly Person[]): number[][] {
  const byName = new Map<string, number[]>();
  people.forEach((person, place) => {
    for (const key of nameKeys(person)) addTo(byName, key, place);
  });
  return repeated(byName);
}

/** Equal for a name in any order and spelling. Sandoval-Pike has the keys of both Sandoval Pike and Sandovalpike. */
export function nameKeys({ folded }: Person): string[] {
  if (folded === '') return [];
  const inOrder = (form: string): string => form.split(' ').sort().join(' ');
  const forms = folded.includes('-') ? [folded.replaceAll('-', ' '), folded.replaceAll('-', '')] : [folded];
  const keys = forms.flatMap(spellings).map(inOrder);
  if (UNSPACED.test(folded)) keys.push(withoutSeparators(folded), folded.split(/[ -]/).reverse().join(''));
  return [...new Set(keys)];
}

function repeated<Value>(groups: ReadonlyMap<unknown, Value[]>): Value[][] {
  return [...groups.values()].filter((group) => group.length > 1);
}
