import { createHash } from 'node:crypto';
import type { StoredCard } from '../../books/fetch/stored-card.ts';
import type { Proposal } from '../../tools/contract/proposal.ts';

/** What somebody agreed to: a plan, made on one reading of a card. It keeps only digests. */
export class Approval {
  /** The fingerprint of the card as it was read. */
  readonly card: string;
  readonly #effects: ReadonlySet<string>;
  readonly #risks: ReadonlySet<string> | undefined;

  constructor(stored: StoredCard, { effects, risks }: Proposal) {
    this.card = stored.fingerprint();
    this.#effects = digestsOf(effects);
    this.#risks = risks && digestsOf(risks);
  }

  /** Whether a later plan does nothing beyond this one. It may do less, where another write has done the rest. */
  covers({ effects, risks = [] }: Proposal): boolean {
    return isWithin(effects, this.#effects) && (!this.#risks || isWithin(risks, this.#risks));
  }

  /** Whether a later plan does all that this one does, and no more. */
  matches(proposal: Proposal): boolean {
    return this.covers(proposal) && new Set(proposal.effects).size === this.#effects.size;
  }
}

function digestsOf(texts: readonly string[]): Set<string> {
  return new Set(texts.map((text) => createHash('sha256').update(text).digest('base64')));
}

function isWithin(texts: readonly string[], digests: ReadonlySet<string>): boolean {
  return [...digestsOf(texts)].every((digest) => digests.has(digest));
}
