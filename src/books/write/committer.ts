import { randomUUID } from 'node:crypto';
import { cancelled } from '../../dav/http/failures.ts';
import type { Http } from '../../dav/http/client.ts';
import type { Card } from '../../vcard/syntax/card.ts';
import { escapeBareCommas } from '../../vcard/syntax/escapes.ts';
import type { Line } from '../../vcard/syntax/line.ts';
import { replaceLines } from '../../vcard/edit/revise.ts';
import { rewriteLine, styleOf } from '../../vcard/syntax/serialize.ts';
import { say } from '../../messages/message.ts';
import type { Account } from '../account/account.ts';
import type { Book } from '../model/book.ts';
import { CardWriter } from './card-writer.ts';
import type { Change, Outcome, Subject } from './change.ts';
import { CardLocation } from '../model/location.ts';
import { moveCard } from './move.ts';
import { requireNewUid } from '../account/uids.ts';

/** Carries out changes one at a time, so that two of our own cannot race on a server that ignores If-Match. */
export class Committer {
  readonly #account: Account;
  readonly #writer: CardWriter;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(http: Http, account: Account) {
    this.#account = account;
    this.#writer = new CardWriter(http, account);
  }

  /** The signal counts only until the first write is sent. */
  commit(change: Change, signal: AbortSignal): Promise<Outcome> {
    const outcome = this.#queue.then(() => this.#carryOut(change, signal));
    this.#queue = outcome.catch(() => {});
    return outcome;
  }

  /** Resolves when no change is under way. */
  async idle(): Promise<void> {
    await this.#queue;
  }

  async #carryOut(change: Change, signal: AbortSignal): Promise<Outcome> {
    if (change.kind === 'none') return untouched(change.subject);
    if (change.kind !== 'create') await this.#writer.requireUnchanged(change.subject.stored);
    else if (change.givenUid) await requireNewUid(this.#account, change.book, change.givenUid, { signal });
    if (signal.aborted) throw cancelled();

    switch (change.kind) {
      case 'create':
        return this.#create(change.book, change.card);
      case 'update':
        return this.#writer.put(change.subject.stored.location, change.card, change.subject);
      case 'delete':
        return { ...untouched(change.subject), notes: await this.#writer.delete(change.subject.stored) };
      case 'move':
        return moveCard(this.#account, this.#writer, change.subject, change.destination);
    }
  }

  /**
   * Radicale cuts a `data:` photo or a link at its first bare comma, and keeps an escaped one. Not every app reads
   * the escaped form, so it is sent only to a server that has just shown the fault.
   */
  async #create(book: Book, card: Card): Promise<Outcome> {
    const first = await this.#writer.put(CardLocation.fresh(book, randomUUID()), card);
    const escaped = withCutUrisEscaped(card, first.card);
    if (!first.stored || !first.ours || escaped === card) return first;
    const note = say`The server cut a photo or link at a comma, so the card was saved again with that comma escaped.`;
    return this.#writer.put(first.location, escaped, { stored: first.stored, card: first.card }).then(
      (second) => ({ ...second, notes: [...first.notes, note, ...second.notes] }),
      () => first,
    );
  }
}

/** Escapes the commas of each photo or link of which `stored` has only the part before the first one. */
function withCutUrisEscaped(sent: Card, stored: Card): Card {
  const kept = new Set(stored.lines.flatMap((line) => (line.isMedia ? line.text : [])));
  const changes = new Map<Line, Line[]>();
  for (const line of sent.lines) {
    const [head = '', tail] = line.isMedia ? line.split(',') : [];
    if (tail === undefined || !kept.has(line.textOf(head))) continue;
    changes.set(line, [rewriteLine(line, { value: escapeBareCommas(line.value) }, styleOf(sent))]);
  }
  return replaceLines(sent, changes);
}

function untouched({ stored, card }: Subject): Outcome {
  return { location: stored.location, card, serverChanged: [], notes: [] };
}
