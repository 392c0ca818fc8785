// What the account loses with a contact's card: the facts that no duplicate of it holds.
import type { Account } from '../../books/account/account.ts';
import type { Contents } from '../../books/index/contents.ts';
import type { CallScope } from '../../books/model/call-scope.ts';
import type { Subject } from '../../books/write/change.ts';
import { join, say, type Message } from '../../messages/message.ts';
import { duplicatesOf } from '../../search/duplicates/sets.ts';
import { subjectId, type WaitingChange } from '../handler/handler.ts';
import { type Fact, type Holdings, holdingsOf, type Holds, loadHolds, partialHoldings } from './holdings.ts';

/** So many duplicates are fetched whole, the fullest first. */
const MAX_FETCHED = 3;
/** A card becomes a duplicate by gaining one of these. */
const IDENTIFYING: readonly Fact['field'][] = ['name', 'emails', 'phones'];
/** Of these fields the index has nothing, or only a part. */
const UNINDEXED: readonly Fact['field'][] = ['photo', 'custom_fields', 'other_properties'];

export interface Losses {
  /** One other card holds everything. */
  isHeld: boolean;
  /** What no other card holds. */
  facts: readonly Fact[];
}

/** Compares one card with its duplicates. */
export class Duplicates {
  readonly #id: string;
  readonly #facts: readonly Fact[];
  readonly #holds: Holds;
  /** For each duplicate's id, which of the facts it holds. */
  readonly #held = new Map<string, Set<Fact>>();

  private constructor(id: string, own: Holdings, holds: Holds) {
    this.#id = id;
    this.#facts = [...own.facts.values()].flat();
    this.#holds = holds;
  }

  /** Takes a trip only where the card has both a duplicate and something that the index lacks. */
  static async of(
    { stored, card }: Subject,
    books: readonly Contents[],
    account: Account,
    scope: CallScope,
  ): Promise<Duplicates> {
    const own = holdingsOf(card);
    const found = new Duplicates(stored.location.id, own, await loadHolds(own.contact));
    const others = books
      .flatMap(({ contacts }) => contacts)
      .filter(({ location }) => location.id !== found.#id);
    const ranked = (await duplicatesOf(own.contact, others))
      .map((other) => ({ location: other.location, held: found.#heldBy(partialHoldings(other.read())) }))
      .toSorted((a, b) => b.held.size - a.held.size);
    const needsWhole = found.#facts.some(({ field }) => UNINDEXED.includes(field));
    await Promise.all(
      ranked.map(async ({ location, held }, rank) => {
        const whole =
          needsWhole && rank < MAX_FETCHED ? (await account.read(location, scope))?.card : undefined;
        found.#held.set(location.id, whole ? found.#heldBy(holdingsOf(whole)) : held);
      }),
    );
    return found;
  }

  losses(): Losses {
    return this.#lossesWith(this.#held);
  }

  /** The losses once the waiting changes are made, and the keys of those that carry something over. */
  after(waiting: readonly WaitingChange[]): { losses: Losses; restsOn: string[] } {
    const held = new Map(this.#held);
    const restsOn = [];
    for (const { key, plan } of waiting) {
      const { change, proposal } = plan;
      const id = subjectId(plan);
      if (change.kind === 'delete') held.delete(id);
      if (change.kind !== 'update' || id === this.#id) continue;
      const was = this.#heldBy(holdingsOf(change.subject.card));
      const will = this.#heldBy(holdingsOf(change.card));
      const gained = [...will].filter((fact) => !was.has(fact));
      const isDuplicate = held.has(id) || gained.some(({ field }) => IDENTIFYING.includes(field));
      if ((isDuplicate && gained.length > 0) || proposal.photoFrom === this.#id) restsOn.push(key);
      // Each of several updates of one card was planned without the others, so only its own difference counts.
      const kept = [...(held.get(id) ?? was)].filter((fact) => will.has(fact) || !was.has(fact));
      if (isDuplicate) held.set(id, new Set([...kept, ...gained]));
    }
    return { losses: this.#lossesWith(held), restsOn };
  }

  /** Whether the losses say that some fact is on another card. */
  promisesAny({ facts }: Losses): boolean {
    return facts.length < this.#facts.length;
  }

  #heldBy(other: Holdings): Set<Fact> {
    return new Set(this.#facts.filter((fact) => this.#holds(other, fact)));
  }

  #lossesWith(held: ReadonlyMap<string, ReadonlySet<Fact>>): Losses {
    const sets = [...held.values()];
    return {
      isHeld: sets.some(({ size }) => size === this.#facts.length),
      facts: this.#facts.filter((fact) => !sets.some((set) => set.has(fact))),
    };
  }
}

export function lossWarning({ isHeld, facts }: Losses, verb: 'holds' | 'will hold'): Message {
  if (isHeld) return say`Another card ${verb} all that it has.`;
  const fields = [...new Set(facts.map(({ field }) => field))];
  const only = fields.length > 0 ? say` Only this one holds: ${join(fields)}.` : '';
  return say`No other card ${verb} all that it has.${only}`;
}
