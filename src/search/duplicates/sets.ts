// Sorts cards into sets of duplicates.
import type { Contact } from '../../vcard/fields/model.ts';
import { loadLexicon } from '../names/lexicon.ts';
import { addTo } from '../../text/multimap.ts';
import { loadNumberingPlan } from '../text/phones.ts';
import { findPersons } from './copies.ts';
import { Partition } from './partition.ts';
import { type Person, personOf } from './person.ts';
import { nameKeys, namesakes, sharedValues, tailOf } from './shared-values.ts';

const REASONS = ['email', 'phone', 'name'] as const;
type Reason = (typeof REASONS)[number];

export type Confidence = 'high' | 'low';

export interface Duplicate<Card> {
  card: Card;
  reasons: Reason[];
  confidence: Confidence;
}

/** Two or more cards, by their places in the list, that have one value. */
interface Link {
  reason: Reason;
  places: number[];
}

/**
 * Sets of cards that are joined by an e-mail address, a phone number or a name. The `high` cards of a set are one
 * person's and lead it. Sets with such cards come first. Otherwise the order is the one given.
 */
export async function findDuplicates<Card extends { outline: Person }>(
  cards: readonly Card[],
): Promise<Duplicate<Card>[][]> {
  const { sure, possible } = await findLinks(cards.map(({ outline }) => outline));
  const high = new Set(sure.flatMap(({ places }) => places));
  const sets = joinIntoSets(sure, possible);
  const reasonsByPlace = new Map<number, Set<Reason>>();
  for (const { reason, places } of [...sure, ...possible]) {
    for (const place of places)
      reasonsByPlace.set(place, (reasonsByPlace.get(place) ?? new Set()).add(reason));
  }

  const members = new Map<number, Duplicate<Card>[]>();
  for (const confidence of ['high', 'low'] as const) {
    cards.forEach((card, place) => {
      const found = reasonsByPlace.get(place);
      if (found === undefined || high.has(place) !== (confidence === 'high')) return;
      const reasons = REASONS.filter((reason) => found.has(reason));
      addTo(members, sets.first(place), { card, reasons, confidence });
    });
  }
  return [...members.values()];
}

/** The cards that share an e-mail address, a phone number or a name with a contact that is not among them. */
export async function duplicatesOf<Card extends { outline: Person }>(
  contact: Contact,
  cards: readonly Card[],
): Promise<Card[]> {
  const keysOf = (person: Person): string[] => [
    ...person.emails,
    ...person.phones.map(tailOf),
    ...nameKeys(person),
  ];
  const person = personOf(contact);
  const keys = new Set(keysOf(person));
  const similar = cards.filter(({ outline }) => keysOf(outline).some((key) => keys.has(key)));
  if (similar.length === 0) return [];
  const { sure, possible } = await findLinks([...similar.map(({ outline }) => outline), person]);
  const links = [...sure, ...possible].filter(({ places }) => places.includes(similar.length));
  const linked = new Set(links.flatMap(({ places }) => places));
  return similar.filter((_, place) => linked.has(place));
}

/** A value that many people have links only those of them who are surely one person. */
async function findLinks(people: readonly Person[]): Promise<{ sure: Link[]; possible: Link[] }> {
  const [plan, lexicon] = await Promise.all([loadNumberingPlan(), loadLexicon()]);
  const values = sharedValues(people, plan);
  return {
    sure: findPersons(values, lexicon)
      .flat()
      .map(({ a, b, value }) => ({ reason: value.kind, places: [a.place, b.place] })),
    possible: [
      ...values
        .filter(({ crowded }) => !crowded)
        .map(({ kind, holders }) => ({ reason: kind, places: holders.map(({ place }) => place) })),
      ...namesakes(people).map((places): Link => ({ reason: 'name', places })),
    ],
  };
}

/** Two people of one household who have two cards each stay in two sets. */
function joinIntoSets(sure: readonly Link[], possible: readonly Link[]): Partition {
  const sets = new Partition();
  for (const [first = 0, second = 0] of sure.map(({ places }) => places)) sets.join(first, second);
  const withPerson = new Set(sure.map(({ places: [first = 0] }) => sets.first(first)));
  for (const [first = 0, ...others] of possible.map(({ places }) => places)) {
    for (const other of others) {
      const persons = [first, other].filter((place) => withPerson.has(sets.first(place))).length;
      if (persons < 2) sets.join(first, other);
      if (persons === 1) withPerson.add(sets.first(first));
    }
  }
  return sets;
}
