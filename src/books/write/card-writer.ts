// The two requests that change a card, each followed to a known end.
import type { Http } from '../../dav/http/client.ts';
import { type Card, cardBytes } from '../../vcard/syntax/card.ts';
import { explain, isFailure } from '../../messages/failure.ts';
import { say, type Message } from '../../messages/message.ts';
import type { Account } from '../account/account.ts';
import { CardReader, type StoredCard } from '../fetch/stored-card.ts';
import { CardLocation } from '../model/location.ts';
import type { Outcome } from './change.ts';
import { conflict, unknownOutcome, WriteNotSeen } from './failures.ts';
import { type Guard, guardOf, isSameBehindProxy } from './guard.ts';
import { OwnChanges } from './own-changes.ts';
import { holdsJust, isServersDoing, serverChanges, showsEdit } from '../../vcard/read/read-back.ts';
import { faultsOf, refusal } from './refusal.ts';

/** What came back for a write, short of a clear no, which is thrown. */
interface Answer {
  status?: number;
  accepted: boolean;
  /** A yes that needs no reading back to be believed. A 200 is none: a login page has that status too. */
  firm: boolean;
  what: Message;
  etag?: string;
  location?: string;
}

export interface Written extends Outcome {
  /** Missing when the card could not be read back. */
  stored?: StoredCard;
  /** The server named a place of its own, at which another card may have been before. */
  relocated?: boolean;
  /** Another client wrote between our write and its reading back. */
  overtaken?: boolean;
}

/** Nothing here takes an abort signal: a write that has begun is seen through. */
export class CardWriter {
  readonly ownChanges = new OwnChanges();
  readonly #http: Http;
  readonly #account: Account;
  readonly #reader: CardReader;

  constructor(http: Http, account: Account) {
    this.#http = http;
    this.#account = account;
    this.#reader = new CardReader(http);
  }

  /** A card that a GET could open is judged by a GET alone. */
  read(location: CardLocation, like?: StoredCard): Promise<StoredCard | undefined> {
    return like?.cameByGet === false ? this.#reader.read(location, {}) : this.#reader.get(location, {});
  }

  exists(stored: StoredCard): Promise<boolean> {
    return this.#reader.exists(stored, {});
  }

  /** Undefined when the card has changed since that reading. */
  guard(stored: StoredCard): Promise<Guard | undefined> {
    return guardOf(this.#http, this.#reader, stored);
  }

  /** Writes a new card, or one in place of the guarded one, and reads it back. */
  async put(target: CardLocation, card: Card, guard?: Guard): Promise<Written> {
    const before = guard?.stored;
    const answer = await this.#send(target, guard, card);
    const { what } = answer;
    // Google files a new card under a name of its own.
    const named = !before && answer.location && CardLocation.at(target.book, answer.location);
    const location = named instanceof CardLocation ? named : target;
    const place = { location, relocated: location.id !== target.id };

    let stored: StoredCard | undefined;
    try {
      stored = await this.read(location, before);
      this.#account.noteWrite(location, stored);
    } catch (error) {
      if (!answer.firm) throw unknownOutcome(what, location, explain(error));
      const note = say`The server accepted the write, but reading it back failed, so this is the card as sent. ${explain(error)}`;
      return { ...place, card, serverChanged: [], notes: [note] };
    }

    if (before ? stored?.bytes.equals(before.bytes) : !stored) {
      const state = before ? say`the card is as it was before` : say`the new card is not there`;
      // Xandikos wraps a refusal in a 207, and a server that cannot parse a card may answer 500.
      const faults = answer.status === 207 || answer.status === 500 ? faultsOf(card, target.book) : undefined;
      throw new WriteNotSeen(
        say`${what} Read afterwards, ${state}: as far as can be seen, nothing was written. ${faults ?? say`Check before trying again.`}`,
      );
    }
    if (!stored?.card) throw unknownOutcome(what, location, say`The card is now missing or no vCard.`);
    if (!answer.accepted && before?.card && !showsEdit(before.card, card, stored.card)) {
      const why = say`The card has changed, but not as asked; another client may have written it.`;
      throw unknownOutcome(what, location, why);
    }

    // DAViCal sends no ETag for a PUT, and no server need do so for a card that it alters.
    const sameEtag = answer.etag && stored.etag ? isSameBehindProxy(answer.etag, stored.etag) : undefined;
    const onlyOurs = sameEtag === true || holdsJust(card, stored.card);
    if (onlyOurs) this.ownChanges.record(location, before, stored);
    const mayBeAltered =
      sameEtag === undefined && answer.accepted && isServersDoing(card, stored.card, before?.card);
    return {
      ...place,
      card: stored.card,
      stored,
      overtaken: !onlyOurs && !mayBeAltered,
      serverChanged: serverChanges(card, stored.card, before?.card),
      notes: answer.accepted
        ? []
        : [say`The server's reply to the write was lost, but the card read back shows it.`],
    };
  }

  /** Deletes one card and sees that it is gone. Gives notes for the result. */
  async delete(guard: Guard): Promise<Message[]> {
    return this.confirmDeletion(guard, await this.sendDeletion(guard));
  }

  /** The first half of `delete`, for a caller that has a request to make beside the second. */
  sendDeletion(guard: Guard): Promise<Answer> {
    return this.#send(guard.stored.location, guard);
  }

  async confirmDeletion({ stored }: Guard, { accepted, firm, what }: Answer): Promise<Message[]> {
    const { location } = stored;
    let left: boolean;
    try {
      left = await this.exists(stored);
    } catch (error) {
      if (!firm) throw unknownOutcome(what, location, explain(error));
      return [say`The server accepted the deletion, but checking on it failed. ${explain(error)}`];
    }
    if (left) {
      throw new WriteNotSeen(
        say`${what} Read afterwards, the card is still there: as far as can be seen, nothing was deleted.`,
      );
    }
    this.ownChanges.record(location, stored, undefined);
    return accepted ? [] : [say`The server's reply to the deletion was lost, but the card is gone.`];
  }

  /** A PUT of the card, or without one a DELETE. */
  async #send(location: CardLocation, guard: Guard | undefined, card?: Card): Promise<Answer> {
    const headers = {
      ...(guard ? { 'if-match': guard.etag } : { 'if-none-match': '*' }),
      ...(card && { 'content-type': 'text/vcard; charset=utf-8' }),
    };
    let reply: Awaited<ReturnType<Http['write']>>;
    try {
      const method = card ? 'PUT' : 'DELETE';
      reply = await this.#http.write({ method, path: location.path, headers, body: card && cardBytes(card) });
    } catch (error) {
      if (isFailure(error, 'unreachable', 'certificate', 'sign_in', 'secret_command', 'other_origin', 'busy'))
        throw error;
      return { accepted: false, firm: false, what: say`The write was sent, but no reply came.` };
    } finally {
      this.#account.noteWrite(location);
    }
    const { status } = reply;
    if (status === 200 || status === 201 || status === 204)
      return { ...reply, accepted: true, firm: status !== 200, what: say`The server reported success.` };
    // A proxy may answer 5xx for a write that went through.
    if (status < 300 || (status >= 500 && status !== 507)) {
      const what = say`The server answered the write with status ${status}.`;
      return { status, accepted: false, firm: false, what };
    }
    if (guard && (status === 404 || (status === 412 && !(await this.#rejectsContent(guard, card)))))
      throw conflict();
    throw refusal(reply, { book: location.book, card, before: guard?.stored });
  }

  /** Xandikos answers 412 to a card without FN, as it does to a failed If-Match. */
  async #rejectsContent({ stored }: Guard, card: Card | undefined): Promise<boolean> {
    if (!card || card.lines.some(({ name }) => name === 'FN')) return false;
    return this.#reader.isUnchanged(stored, {}).catch(() => false);
  }
}
