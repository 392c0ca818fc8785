import type { StoredCard } from '../fetch/stored-card.ts';
import type { CardLocation } from '../model/location.ts';

/** Far more than can be written while one approval is open. */
const MAX_CHANGES = 5000;
const ABSENT = 'absent';

/** The states through which this process has taken cards, by their fingerprints. */
export class OwnChanges {
  /** Oldest first. */
  readonly #changes: { id: string; from: string; to: string }[] = [];

  record({ id }: CardLocation, before: StoredCard | undefined, after: StoredCard | undefined): void {
    this.#changes.push({ id, from: stateOf(before), to: stateOf(after) });
    if (this.#changes.length > MAX_CHANGES) this.#changes.shift();
  }

  /** Whether an unbroken run of our own writes leads from that fingerprint to the card as it is now. */
  explain({ id }: CardLocation, fingerprint: string, now: StoredCard | undefined): boolean {
    let state = stateOf(now);
    for (const { from, to } of this.#changes.filter((change) => change.id === id).toReversed()) {
      if (to !== state) return false;
      if (from === fingerprint) return true;
      state = from;
    }
    return false;
  }
}

function stateOf(stored: StoredCard | undefined): string {
  return stored?.fingerprint() ?? ABSENT;
}
