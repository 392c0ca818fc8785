import type { Contact } from '../../vcard/fields/model.ts';
import { type Copy, findCopies } from '../duplicates/copies.ts';
import { isSharedByPeople } from '../duplicates/crowds.ts';
import { inTurns } from '../duplicates/in-turns.ts';
import { AGREEMENT } from '../duplicates/name-agreement.ts';
import { Partition } from '../duplicates/partition.ts';
import { type Person, personOf } from '../duplicates/person.ts';
import { nameKeys, namesakes, type SharedValue, sharedValues, tailOf } from '../duplicates/shared-values.ts';
import { loadLexicon } from '../names/lexicon.ts';
import { addTo } from '../text/multimap.ts';

const REASONS = ['email', 'phone', 'name'] as const;
type Reason = (typeof REASONS)[number];

export interface Duplicate<T> {
  entry: T;
  reasons: Reason[];
  confidence: 'high' | 'low';
}

/** Two or more cards, by their places in the list, that have one value. */
interface Link {
  reason: Reason;
  cards: number[];
}

/**
 * Sets of cards that are joined by an e-mail address, a phone number or a name. Sets with a `high` card come first,
 * and in a set the `high` cards do, person by person. Otherwise the order is the one given.
 */
export async function findDuplicates<T extends { contact: Person }>(
  entries: readonly T[],
): Promise<Duplicate<T>[][]> {
  const { links, copies } = await findLinks(entries.map(({ contact }) => contact));
  const sets = new Partition();
  const reasonsByCard = new Map<number, Reason[]>();
  for (const { reason, cards } of links) {
    for (const card of cards) {
      sets.join(card, cards[0] ?? card);
      addTo(reasonsByCard, card, reason);
    }
  }

  const { high, persons } = sortIntoPersons(copies);
  const members = new Map<number, (Duplicate<T> & { order: number })[]>();
  entries.forEach((entry, card) => {
    const reasons = reasonsByCard.get(card);
    if (reasons === undefined) return;
    addTo(members, sets.first(card), {
      entry,
      reasons: REASONS.filter((reason) => reasons.includes(reason)),
      confidence: high.has(card) ? 'high' : 'low',
      order: high.has(card) ? persons.first(card) : entries.length,
    });
  });
  const sorted = [...members.values()].map((set) => set.sort((a, b) => a.order - b.order));
  return ['high', 'low'].flatMap((wanted) => sorted.filter(([first]) => first?.confidence === wanted));
}

/** The entries that share an e-mail address, a phone number or a name with a contact not yet among them. */
export async function duplicatesOf<T extends { contact: Person }>(
  contact: Contact,
  entries: readonly T[],
): Promise<T[]> {
  const person = personOf(contact);
  const keys = new Set(keysOf(person));
  const similar = entries.filter((entry) => keysOf(entry.contact).some((key) => keys.has(key)));
  if (similar.length === 0) return [];
  const { links } = await findLinks([...similar.map((entry) => entry.contact), person]);
  const linked = new Set(links.flatMap(({ cards }) => (cards.includes(similar.length) ? cards : [])));
  return similar.filter((_, card) => linked.has(card));
}

function keysOf(person: Person): string[] {
  return [...person.emails, ...person.phones.map(tailOf), ...nameKeys(person)];
}

/** A value that many people have links only those of them whose names agree. */
async function findLinks(people: readonly Person[]): Promise<{ links: Link[]; copies: Copy[] }> {
  const values = await sharedValues(people);
  const crowded = new Set<SharedValue>();
  await inTurns(values, (value) => isSharedByPeople(value.holders) && crowded.add(value));
  const copies = values.length > 0 ? await findCopies(values, crowded, await loadLexicon()) : [];
  const links = [
    ...values.flatMap((value) => (crowded.has(value) ? [] : { reason: value.kind, cards: cardsOf(value) })),
    ...copies.flatMap((copy) => [...copy.values].map(({ kind }) => ({ reason: kind, cards: cardsOf(copy) }))),
    ...(await namesakes(people)).map((cards): Link => ({ reason: 'name', cards })),
  ];
  return { links, copies };
}

function cardsOf({ holders }: { holders: readonly { card: number }[] }): number[] {
  return holders.map(({ card }) => card);
}

/** "J. Lind" is the Lind with whom it shares most. Between John and Jane alike, only its own card is surely a copy. */
function sortIntoPersons(copies: readonly Copy[]): { high: Set<number>; persons: Partition } {
  const high = new Set<number>();
  const persons = new Partition();
  const join = ({ holders: [a, b] }: Copy): void => {
    persons.join(a.card, b.card);
    high.add(a.card).add(b.card);
  };
  const choicesByCard = new Map<number, Copy[]>();
  for (const copy of copies) {
    if (copy.agreement === AGREEMENT.full) join(copy);
    else addTo(choicesByCard, copy.holders[0].card, copy);
  }
  for (const [card, choices] of choicesByCard) {
    const [best, ...others] = choices.sort(byEvidence);
    if (best === undefined) continue;
    const tied = [best, ...others.filter((other) => byEvidence(best, other) === 0)];
    if (new Set(tied.map(({ holders }) => persons.first(holders[1].card))).size === 1) join(best);
    else high.add(card);
  }
  return { high, persons };
}

function byEvidence(a: Copy, b: Copy): number {
  return (
    Number(b.personal) - Number(a.personal) || b.agreement - a.agreement || b.values.size - a.values.size
  );
}
