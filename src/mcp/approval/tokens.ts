import { randomBytes } from 'node:crypto';
import { APPROVAL_MS } from '../../limits.ts';
import { Failure } from '../../messages/failure.ts';
import { say } from '../../messages/message.ts';
import type { Approval } from './approval.ts';

/** The values of `confirm_token` that are out. `call` is the fingerprint of a tool and its arguments. */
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
