import { createHash, randomBytes } from 'node:crypto';
import { APPROVAL_MS } from '../../limits.ts';
import { Failure } from '../../messages/failure.ts';
import { say } from '../../messages/message.ts';
import type { GuardedPlan } from '../../tools/handler/handler.ts';
import type { Proposal } from '../../tools/handler/proposal.ts';

/** What somebody agreed to: a plan, made on one reading of a card. It keeps only digests. */
export class Approval {
  /** The fingerprint of the card as it was read. */
  readonly card: string;
  readonly #effects: ReadonlySet<string>;
  readonly #risks: ReadonlySet<string> | undefined;

  constructor({ change, proposal: { effects, risks } }: GuardedPlan) {
    this.card = change.subject.stored.fingerprint();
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

/** The values of `confirm_token` that are out, under ELICITATION=false. `call` is the fingerprint of a tool and its arguments. */
export class ConfirmTokens {
  readonly #issued = new Map<string, { call: string; approval: Approval; expiresAt: number }>();

  issue(call: string, approval: Approval): string {
    for (const [token, { expiresAt }] of this.#issued) if (Date.now() > expiresAt) this.#issued.delete(token);
    const token = randomBytes(16).toString('hex');
    this.#issued.set(token, { call, approval, expiresAt: Date.now() + APPROVAL_MS });
    return token;
  }

  /** Spends a token, whatever follows. */
  redeem(token: string, call: string): Approval {
    const issued = this.#issued.get(token);
    this.#issued.delete(token);
    if (issued?.call === call && Date.now() <= issued.expiresAt) return issued.approval;
    const reason =
      issued && issued.call !== call
        ? 'was given for another tool or other arguments'
        : 'is unknown, used or expired';
    throw new Failure('not_approved', say`confirm_token ${reason}. Call again without it.`);
  }
}

function digestsOf(texts: readonly string[]): Set<string> {
  return new Set(texts.map((text) => createHash('sha256').update(text).digest('base64')));
}

function isWithin(texts: readonly string[], digests: ReadonlySet<string>): boolean {
  return [...digestsOf(texts)].every((digest) => digests.has(digest));
}
