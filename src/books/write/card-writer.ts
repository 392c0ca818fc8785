// The two requests that change a card, each followed to a known end.
import { statusFailure } from '../../dav/http/failures.ts';
import type { Http } from '../../dav/http/client.ts';
import { type Card, cardBytes } from '../../vcard/syntax/card.ts';
import { differingProperties } from '../../vcard/read/compare.ts';
import { explain, Failure, isFailure } from '../../messages/failure.ts';
import { say, trusted, type Message } from '../../messages/message.ts';
import type { Account } from '../account/account.ts';
import type { Outcome, Subject } from './change.ts';
import { CardLocation } from '../model/location.ts';
import type { StoredCard } from '../fetch/stored-card.ts';

/** What came back for a write, short of a clear no, which is thrown. */
interface Answer {
  accepted: boolean;
  /** A yes that needs no reading back to be believed. A 200 is none: a login page has that status too. */
  firm: boolean;
  what: Message;
  location?: string;
}

export interface Written extends Outcome {
  /** Missing when the card could not be read back. */
  stored?: StoredCard;
  /** False where the server named a place of its own, at which another card may have been before. */
  ours: boolean;
}

export function conflict(): Failure {
  return new Failure(
    'conflict',
    say`Conflict: another client changed or removed the card since it was read. Read it again, and repeat the call if it is still wanted.`,
  );
}

/** Nothing here takes an abort signal: a write that has begun is seen through. */
export class CardWriter {
  readonly #http: Http;
  readonly #account: Account;

  constructor(http: Http, account: Account) {
    this.#http = http;
    this.#account = account;
  }

  read(location: CardLocation): Promise<StoredCard | undefined> {
    return this.#account.read(location, {});
  }

  /** SOGo ignores some preconditions and reuses ETags, and Google ignores If-Match, so the bytes decide. */
  async requireUnchanged(stored: StoredCard): Promise<void> {
    if ((await this.read(stored.location))?.fingerprint() !== stored.fingerprint()) throw conflict();
  }

  /** Writes a new card, or one in place of `before`, and reads it back. */
  async put(target: CardLocation, card: Card, before?: Subject): Promise<Written> {
    const headers = {
      'content-type': 'text/vcard; charset=utf-8',
      ...(before ? { 'if-match': before.stored.strongEtag() } : { 'if-none-match': '*' }),
    };
    const answer = await this.#send(target, { method: 'PUT', headers, body: cardBytes(card) });
    // Google files a new card under a name of its own.
    const named = !before && answer.location && CardLocation.at(target.book, answer.location);
    const location = named instanceof CardLocation ? named : target;
    const place = { location, ours: location.id === target.id };
    const { what } = answer;

    let stored: StoredCard | undefined;
    try {
      stored = await this.read(location);
    } catch (error) {
      if (!answer.firm) throw unknownEnd(answer.what, location, explain(error));
      const note = say`The server accepted the write, but reading it back failed, so this is the card as sent. ${explain(error)}`;
      return { ...place, card, serverChanged: [], notes: [note] };
    }

    if (before ? stored?.bytes.equals(before.stored.bytes) : !stored) {
      const state = before ? say`the card is as it was before` : say`the new card is not there`;
      throw new Failure(
        'unconfirmed',
        say`${what} Read afterwards, ${state}: as far as can be seen, nothing was written. Check before trying again.`,
      );
    }
    if (!stored?.card) throw unknownEnd(what, location, say`The card is now missing or no vCard.`);
    const serverChanged = [
      ...new Set([
        ...differingProperties(card, stored.card),
        ...(before ? ignoredRemovals(before.card, card, stored.card) : []),
      ]),
    ];
    if (answer.accepted) return { ...place, card: stored.card, stored, serverChanged, notes: [] };

    if (before && !showsEdit(before.card, card, stored.card)) {
      throw unknownEnd(
        what,
        location,
        say`The card has changed, but not as asked; another client may have written it.`,
      );
    }
    const note = say`The server's reply to the write was lost, but the card read back shows it.`;
    return { ...place, card: stored.card, stored, serverChanged, notes: [note] };
  }

  /** Deletes one card and sees that it is gone. Gives notes for the result. */
  async delete(stored: StoredCard): Promise<Message[]> {
    const { location } = stored;
    const answer = await this.#send(location, {
      method: 'DELETE',
      headers: { 'if-match': stored.strongEtag() },
    });
    let left: StoredCard | undefined;
    try {
      left = await this.read(location);
    } catch (error) {
      if (!answer.firm) throw unknownEnd(answer.what, location, explain(error));
      return [say`The server accepted the deletion, but checking on it failed. ${explain(error)}`];
    }
    if (!left)
      return answer.accepted ? [] : [say`The server's reply to the deletion was lost, but the card is gone.`];
    throw new Failure(
      'unconfirmed',
      say`${answer.what} Read afterwards, the card is still there: as far as can be seen, nothing was deleted.`,
    );
  }

  async #send(
    location: CardLocation,
    request: { method: 'PUT' | 'DELETE'; headers: Record<string, string>; body?: Buffer },
  ): Promise<Answer> {
    let reply: Awaited<ReturnType<Http['write']>>;
    try {
      reply = await this.#http.write({ ...request, path: location.path });
    } catch (error) {
      if (isFailure(error, 'unreachable', 'certificate', 'sign_in', 'secret_command', 'other_origin'))
        throw error;
      return { accepted: false, firm: false, what: say`The write was sent, but no reply came.` };
    } finally {
      this.#account.noteWrite(location);
    }
    const { status } = reply;
    if (status === 200 || status === 201 || status === 204)
      return {
        accepted: true,
        firm: status !== 200,
        what: say`The server reported success.`,
        location: reply.location,
      };
    // A proxy may answer 5xx for a write that went through, and Xandikos wraps a refusal in a 207.
    if (status < 300 || (status >= 500 && status !== 507)) {
      return {
        accepted: false,
        firm: false,
        what: say`The server answered the write with status ${status}.`,
      };
    }
    throw refusal(status, reply.retryAfterMs, 'if-match' in request.headers);
  }
}

/** The properties from which the edit took something that the card still has. */
function ignoredRemovals(before: Card, edited: Card, now: Card): string[] {
  const reduced = new Set(differingProperties(before, now));
  return differingProperties(before, edited).filter((property) => !reduced.has(property));
}

/** Whether every property that the edit touched now reads as the edit has it. */
function showsEdit(before: Card, edited: Card, now: Card): boolean {
  const differences = (a: Card, b: Card): string[] => [
    ...differingProperties(a, b),
    ...differingProperties(b, a),
  ];
  const unmet = new Set(differences(edited, now));
  return differences(before, edited).every((property) => !unmet.has(property));
}

function unknownEnd(what: Message, { id }: CardLocation, why: Message): Failure {
  return new Failure(
    'unconfirmed',
    say`${what} It is not known whether it took effect. ${why} Read ${trusted(id)} before trying again.`,
  );
}

function refusal(status: number, retryAfterMs: number | undefined, existing: boolean): Failure {
  if (existing && (status === 412 || status === 404)) return conflict();
  if (status < 400 || status === 429) return statusFailure(status, retryAfterMs);
  const causes = new Map([
    [403, say`The book may be read-only, or the server may not accept this card's content or size.`],
    [409, say`The book may already have a card with this UID.`],
    [412, say`It already has a card of that name; try again.`],
    [413, say`The card is too large for it.`],
    [423, say`The card is locked; try again later.`],
    [507, say`The account's storage is full.`],
  ]);
  const cause = causes.get(status) ?? say`It may not accept this card's content or version.`;
  return new Failure('refused', say`The server refused the write (${status}). ${cause}`);
}
