// Which cards have the same e-mail address, phone number or name.
import { spellings, UNSPACED, withoutSeparators } from '../text/fold.ts';
import { addTo } from '../text/multimap.ts';
import { identifyNumbers, loadNumberingPlan, TAIL_DIGITS, type WrittenNumber } from '../text/phones.ts';
import { inTurns } from './in-turns.ts';
import { emailUse, type Person, type Phone, type Use } from './person.ts';

export interface Holder {
  /** The card's place in the list. */
  card: number;
  person: Person;
  use: Use;
}

/** A value that two or more cards have. */
export interface SharedValue {
  kind: 'email' | 'phone';
  /** In the order of the list. */
  holders: Holder[];
}

type PhoneHolder = Holder & { phone: Phone };

/** Anything shorter is an extension, a service code or a placeholder. */
const MIN_PHONE_DIGITS = 5;

export function isRealNumber({ digits }: WrittenNumber): boolean {
  return digits.length >= MIN_PHONE_DIGITS && /[1-9]/.test(digits);
}

/** Equal for all ways of writing one number, and for few other numbers. */
export function tailOf({ digits, extension }: WrittenNumber): string {
  return digits.slice(-TAIL_DIGITS) + extension;
}

export async function sharedValues(people: readonly Person[]): Promise<SharedValue[]> {
  const byEmail = new Map<string, number[]>();
  const byTail = new Map<string, PhoneHolder[]>();
  await inTurns(people, (person, card) => {
    for (const address of person.emails) addTo(byEmail, address, card);
    for (const phone of person.phones) {
      if (isRealNumber(phone)) addTo(byTail, tailOf(phone), { card, person, use: phone.use, phone });
    }
  });

  const values: SharedValue[] = [];
  const add = (kind: SharedValue['kind'], all: readonly Holder[]): void => {
    const holders = all.filter(({ card }, at) => card !== all[at + 1]?.card);
    if (holders.length > 1) values.push({ kind, holders });
  };
  byEmail.forEach((cards, address) => {
    if (cards.length < 2 || !address.includes('@')) return;
    const use = emailUse(address);
    add(
      'email',
      cards.flatMap((card) => (people[card] ? { card, person: people[card], use } : [])),
    );
  });
  await inTurns(repeated(byTail), async (endingAlike) => {
    for (const holders of await byNumber(endingAlike)) add('phone', holders);
  });
  return values;
}

/** Parsing a number is slow, so it is done only where numbers that end alike are written differently. */
async function byNumber(holders: PhoneHolder[]): Promise<Holder[][]> {
  const written = ({ plus, digits }: Phone): string => (plus ? `+${digits}` : digits);
  const forms = new Map(holders.map(({ phone }) => [written(phone), phone]));
  const keys = forms.size > 1 ? identifyNumbers(await loadNumberingPlan(), [...forms.values()]) : [];
  const keyOfForm = new Map([...forms.keys()].map((form, at) => [form, keys[at]]));
  const byKey = new Map<string, Holder[]>();
  for (const holder of holders)
    addTo(byKey, `${keyOfForm.get(written(holder.phone))}x${holder.phone.extension}`, holder);
  return repeated(byKey);
}

/** The places of the cards that have one name, in whichever order and spelling. */
export async function namesakes(people: readonly Person[]): Promise<number[][]> {
  const byName = new Map<string, number[]>();
  await inTurns(people, (person, card) => {
    for (const key of nameKeys(person)) addTo(byName, key, card);
  });
  return repeated(byName);
}

/** The words in a fixed order, with joined ones both parted and closed up. */
export function nameKeys({ folded }: Person): string[] {
  if (folded === '') return [];
  const inOrder = (form: string): string => form.split(' ').sort().join(' ');
  if (!/[^a-z ]/.test(folded)) return [inOrder(folded)];
  const forms = folded.includes('-') ? [folded.replaceAll('-', ' '), folded.replaceAll('-', '')] : [folded];
  const keys = forms.flatMap(spellings).map(inOrder);
  if (UNSPACED.test(folded)) keys.push(withoutSeparators(folded), folded.split(/[ -]/).reverse().join(''));
  return [...new Set(keys)];
}

function repeated<Value>(groups: ReadonlyMap<unknown, Value[]>): Value[][] {
  return [...groups.values()].filter((group) => group.length > 1);
}
