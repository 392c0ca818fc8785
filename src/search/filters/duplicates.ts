import { foldWords, lowerCase, spellings, UNSPACED, withoutSeparators } from '../text/fold.ts';
import {
  identifyNumbers,
  loadNumberingPlan,
  readNumber,
  TAIL_DIGITS,
  type WrittenNumber,
} from '../text/phones.ts';
import { emailUse, type Holder, isSharedByPeople, phoneUse } from './shared-values.ts';

export interface Person {
  name: string;
  organization?: string;
  emails: readonly { value: string }[];
  phones: readonly { value: string; types: readonly string[] }[];
}

const REASONS = ['email', 'phone', 'name'] as const;
type Reason = (typeof REASONS)[number];

/** Two or more cards, by their places in the list, that have one value. */
interface Link {
  reason: Reason;
  cards: number[];
}

interface Holding extends Holder {
  card: number;
}

/** Anything shorter is an extension, a service code or a placeholder. */
const MIN_PHONE_DIGITS = 5;

/** Sets of cards that are joined by an e-mail address, a phone number or a name, in the order given. */
export async function findDuplicates<T extends { contact: Person }>(
  entries: readonly T[],
): Promise<{ entry: T; reasons: Reason[] }[][]> {
  const linksByCard = new Map<number, Link[]>();
  for (const link of await findLinks(entries.map(({ contact }) => contact))) {
    for (const card of link.cards) addTo(linksByCard, card, link);
  }
  const setOfCard = new Map<number, number>();
  const sets = new Map<number, { entry: T; reasons: Reason[] }[]>();
  entries.forEach((entry, card) => {
    const links = linksByCard.get(card);
    if (links === undefined) return;
    if (!setOfCard.has(card)) for (const other of reachedBy(links, linksByCard)) setOfCard.set(other, card);
    const reasons = REASONS.filter((reason) => links.some((link) => link.reason === reason));
    addTo(sets, setOfCard.get(card) ?? card, { entry, reasons });
  });
  return [...sets.values()];
}

/** The entries that share an e-mail address, a phone number or a name with a person not yet among them. */
export async function duplicatesOf<T extends { contact: Person }>(
  person: Person,
  entries: readonly T[],
): Promise<T[]> {
  const links = await findLinks([...entries.map(({ contact }) => contact), person]);
  const linked = new Set(links.flatMap(({ cards }) => (cards.includes(entries.length) ? cards : [])));
  return entries.filter((_, card) => linked.has(card));
}

function reachedBy(first: readonly Link[], linksByCard: ReadonlyMap<number, Link[]>): Set<number> {
  const links = new Set(first);
  const reached = new Set<number>();
  // A set's iterator also visits what is added on the way.
  for (const { cards } of links) {
    for (const card of cards) {
      if (!reached.has(card)) for (const link of linksByCard.get(card) ?? []) links.add(link);
      reached.add(card);
    }
  }
  return reached;
}

async function findLinks(people: readonly Person[]): Promise<Link[]> {
  const byName = new Map<string, number[]>();
  const byEmail = new Map<string, Holding[]>();
  const byTail = new Map<string, (Holding & WrittenNumber)[]>();
  people.forEach(({ name, organization, emails, phones }, card) => {
    for (const key of nameKeys(name)) addTo(byName, key, card);
    for (const { value } of emails) {
      const address = lowerCase(value)
        .trim()
        .replace(/^mailto:/, '');
      if (address.includes('@'))
        addTo(byEmail, address, { card, name, organization, use: emailUse(address) });
    }
    for (const { value, types } of phones) {
      const { plus, digits, extension } = readNumber(value);
      if (digits.length < MIN_PHONE_DIGITS || !/[1-9]/.test(digits)) continue;
      const holding = { card, name, organization, use: phoneUse(types), plus, digits, extension };
      addTo(byTail, `${digits.slice(-TAIL_DIGITS)}x${extension}`, holding);
    }
  });
  return [
    ...linksOf('email', repeated(byEmail)),
    ...linksOf('phone', await byNumber(repeated(byTail))),
    ...repeated(byName).map((cards): Link => ({ reason: 'name', cards })),
  ];
}

/** Only numbers that end alike are parsed, which in most books is few. */
async function byNumber(endingAlike: readonly (Holding & WrittenNumber)[][]): Promise<Holding[][]> {
  if (endingAlike.length === 0) return [];
  const plan = await loadNumberingPlan();
  return endingAlike.flatMap((holdings) => {
    const keys = identifyNumbers(plan, holdings);
    const byKey = new Map<string | undefined, Holding[]>();
    holdings.forEach((holding, index) => addTo(byKey, keys[index], holding));
    return repeated(byKey);
  });
}

function linksOf(reason: Reason, groups: readonly Holding[][]): Link[] {
  return groups.flatMap((holdings) => {
    const holders = new Map(holdings.map((holding) => [holding.card, holding]));
    return holders.size > 1 && !isSharedByPeople([...holders.values()])
      ? { reason, cards: [...holders.keys()] }
      : [];
  });
}

/** The words in a fixed order, with joined ones both parted and closed up. */
function nameKeys(name: string): Set<string> {
  const words = foldWords(name);
  if (words === '') return new Set();
  const forms = words.includes('-') ? [words.replaceAll('-', ' '), words.replaceAll('-', '')] : [words];
  const keys = forms.flatMap(spellings).map((form) => form.split(' ').sort().join(' '));
  if (UNSPACED.test(words)) keys.push(withoutSeparators(words), words.split(/[ -]/).reverse().join(''));
  return new Set(keys);
}

function addTo<Key, Value>(groups: Map<Key, Value[]>, key: Key, value: Value): void {
  const group = groups.get(key);
  if (group === undefined) groups.set(key, [value]);
  else group.push(value);
}

function repeated<Value>(groups: ReadonlyMap<unknown, Value[]>): Value[][] {
  return [...groups.values()].filter((group) => group.length > 1);
}
