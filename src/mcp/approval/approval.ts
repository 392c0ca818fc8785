import { randomBytes } from 'node:crypto';
import type { Subject } from '../../books/write/change.ts';
import type { StoredCard } from '../../books/fetch/stored-card.ts';
import { APPROVAL_MS } from '../../limits.ts';
import { sameName } from '../../search/text/fold.ts';
import { cleanLine } from '../../untrusted/clean.ts';
import { readContact } from '../../vcard/read/contact.ts';
import { Failure } from '../../messages/failure.ts';
import { say, trusted, type Message } from '../../messages/message.ts';

const MAX_NAME_CHARS = 2000;
const NO_NAME = '(no name)';

export type Verdict = 'confirmed' | 'declined' | 'cancelled' | 'timed_out' | 'failed';

/** The way to a person, or the reason that there is none. */
export type Asker = { ask(question: string): Promise<Verdict> } | { unavailable: Message };

/** What a token was given for. */
export interface Grant {
  call: string;
  card: string;
  expiresAt: number;
}

export interface Request {
  /** The fingerprint of the tool and its arguments. */
  call: string;
  stored: StoredCard;
  summary: Message;
  nameChecked: boolean;
}

/** A dialog quotes nothing from a card, so this is how the person knows who is meant. */
export function checkName(expected: string, { card }: Subject): void {
  const shown = cleanLine(readContact(card).name).trim();
  if (sameName(expected, shown.slice(0, MAX_NAME_CHARS) || NO_NAME)) return;
  const remedy = shown
    ? say`Read the card and give its whole name, or check the id.`
    : say`It has none; give ${NO_NAME}.`;
  throw new Failure(
    'bad_argument',
    say`expected_name does not match the displayed name of this card. ${remedy}`,
  );
}

export class Approvals {
  readonly #grants = new Map<string, Grant>();

  /** Spends a token. That happens before the handler runs, so that it works once whatever follows. */
  redeem(token: string, call: string): Grant {
    const grant = this.#grants.get(token);
    this.#grants.delete(token);
    if (grant?.call === call && Date.now() <= grant.expiresAt) return grant;
    const reason =
      grant && grant.call !== call
        ? 'was given for another tool or other arguments'
        : 'is unknown, used or expired';
    throw new Failure('not_approved', say`confirm_token ${reason}. Call again without it.`);
  }

  /** Returns when the person has confirmed, and otherwise throws; with a token if nobody can be asked. */
  async ask({ call, stored, summary, nameChecked }: Request, asker: Asker): Promise<void> {
    const name = nameChecked
      ? say`The card's name was checked: it matches expected_name in the tool call.`
      : say`No name was checked, because the tool call has no expected_name.`;
    const question = say`${summary} ${name}`;
    if ('ask' in asker) {
      const verdict = await asker.ask(question.render());
      if (verdict !== 'confirmed') throw new Failure('not_approved', refusalOf(verdict));
      return;
    }
    for (const [token, { expiresAt }] of this.#grants) if (Date.now() > expiresAt) this.#grants.delete(token);
    const token = randomBytes(16).toString('hex');
    this.#grants.set(token, { call, card: stored.fingerprint(), expiresAt: Date.now() + APPROVAL_MS });
    throw new Failure(
      'not_approved',
      say`Confirmation needed. The plan: ${question} Nobody was asked, because ${asker.unavailable}. Tell the person the plan. If they agree, repeat this call within ${APPROVAL_MS / 60_000} minutes with the same arguments and confirm_token="${trusted(token)}".`,
    );
  }
}

function refusalOf(verdict: Exclude<Verdict, 'confirmed'>): Message {
  switch (verdict) {
    case 'declined':
      return say`The person declined. Do not try again unless they ask for it.`;
    case 'cancelled':
      return say`The person cancelled the dialog. Ask them what they want.`;
    case 'timed_out':
      return say`The dialog timed out after ${APPROVAL_MS / 60_000} minutes. Call again when the person is back.`;
    case 'failed':
      return say`The client failed to show the dialog. If that persists, the user can set ELICITATION=false.`;
  }
}
