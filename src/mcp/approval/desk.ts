// What the review page sees of the waiting list and of the history, and what its buttons do.
import type { Entry } from '../../books/history/entry.ts';
import type { HistoryReader } from '../../books/history/history.ts';
import type { Book } from '../../books/model/book.ts';
import { parseCardId } from '../../books/model/ids.ts';
import type { Registry } from '../../books/registry/registry.ts';
import type { Settings } from '../../config/settings.ts';
import { explain, Failure } from '../../messages/failure.ts';
import { say } from '../../messages/message.ts';
import type { Desk } from '../../review/desk.ts';
import type { Answer, CardView, ChangeView, Side, View } from '../../review/view.ts';
import { cardView, photoOf, type Sides } from './question/card-view.ts';
import { changeView, writeView } from './question/change-view.ts';
import { canUndo, type Undoer } from './undoer.ts';
import { isPending, type WaitingList } from './waiting-list.ts';

const STANDS_IN = say`A deleted card could not be restored, and this change holds what it had. Restore that card first, or undo this change by itself.`;

/** The history's writes in the permitted books, by key and newest first. */
type Writes = Map<string, { entry: Entry; book: Book; from?: Book; undo: ChangeView['undo'] }>;

interface Sources {
  settings: Settings;
  registry: Registry;
  history: HistoryReader;
  list: WaitingList;
  undoer: Undoer;
}

export class ReviewDesk implements Desk {
  readonly #sources: Sources;
  /** The undos that were asked for on the page, by the key of their write. */
  readonly #undos = new Map<string, NonNullable<ChangeView['undo']>>();
  #writes: Writes = new Map();

  constructor(sources: Sources) {
    this.#sources = sources;
  }

  hasWaiting(): boolean {
    return this.#sources.list.changes.some(isPending);
  }

  async view(): Promise<View> {
    const { settings, history, list } = this.#sources;
    const changes = list.changes.map((listed) => ({
      view: changeView(listed),
      write: listed.made?.outcome.key,
    }));
    const isBusy =
      changes.some(({ view }) => view.state === 'approved') ||
      [...this.#undos.values()].some(({ state }) => state === 'running');
    // A write that is under way is in the history already, where it would show as one of unknown outcome.
    if (!isBusy) this.#writes = await this.#readWrites().catch(() => this.#writes);
    const undoOf = (key: string): ChangeView['undo'] => this.#undos.get(key) ?? this.#writes.get(key)?.undo;

    const listedWrites = new Set(list.changes.map(({ made }) => made?.outcome.key));
    const earlier = [...this.#writes.values()].filter(
      ({ entry }) => !entry.undoes && !listedWrites.has(entry.key),
    );
    return {
      account: settings.accountName,
      startsWithNames: settings.showNames,
      keepsHistory: history.durable,
      changes: changes.map(({ view, write }) => ({ ...view, undo: write ? undoOf(write) : undefined })),
      earlier: earlier.map(({ entry, book }) => ({ ...writeView(entry, book), undo: undoOf(entry.key) })),
    };
  }

  async card(key: string): Promise<CardView | undefined> {
    const sides = await this.#sidesOf(key);
    return sides && cardView(sides);
  }

  async photo(key: string, side: Side): Promise<{ data: Buffer; mediaType: string } | undefined> {
    return photoOf((await this.#sidesOf(key))?.[side]);
  }

  answer(answer: Answer): void {
    this.#sources.list.answer(answer);
  }

  reopen(key: string): void {
    this.#sources.list.reopen(key);
  }

  undo(keys: string[]): void {
    const { list, undoer } = this.#sources;
    const wanted = new Set(keys.map((key) => list.find(key)?.made?.outcome.key ?? key));
    for (const [key, { entry, undo }] of this.#writes) {
      const state = (this.#undos.get(key) ?? undo)?.state;
      if (!wanted.has(key) || (state !== 'possible' && state !== 'failed')) continue;
      this.#undos.set(key, { state: 'running' });
      list.inTurn(async (signal) => {
        try {
          if (this.#standsInForLostCard(key, wanted)) throw new Failure('conflict', STANDS_IN);
          await undoer.undo(entry, signal);
          this.#undos.set(key, { state: 'done' });
        } catch (error) {
          this.#undos.set(key, { state: 'failed', reason: explain(error).render() });
        }
        list.emit('change');
      });
    }
    list.emit('change');
  }

  onChange(listener: () => void): void {
    this.#sources.list.on('change', listener);
  }

  /** Whether a delete rests on this write, and was to be undone with it but could not be. */
  #standsInForLostCard(write: string, wanted: ReadonlySet<string>): boolean {
    const { list } = this.#sources;
    return list.changes.some(({ plan, made }) => {
      const deletion = made?.outcome.key ?? '';
      if (!wanted.has(deletion) || this.#undos.get(deletion)?.state !== 'failed') return false;
      return plan.afterWaiting?.restsOn.some((key) => list.find(key)?.made?.outcome.key === write);
    });
  }

  async #readWrites(): Promise<Writes> {
    const { settings, registry, history } = this.#sources;
    const [books, { entries }] = await Promise.all([registry.books(), history.list()]);
    const bookOf = (id: string): Book | undefined => books.find((book) => book.id === parseCardId(id)?.book);
    const writes: Writes = new Map();
    const undone = new Set<string>();
    for (const entry of entries) {
      const book = bookOf(entry.id);
      if (!book || entry.outcome === 'not_seen') continue;
      const isUndone = undone.has(entry.key);
      if (entry.undoes && entry.outcome === 'written' && !isUndone) undone.add(entry.undoes);
      const isWritable = [entry.id, entry.from ?? entry.id].every((id) => bookOf(id)?.readOnly === false);
      const state = isUndone ? 'done' : isWritable && canUndo(entry, settings) ? 'possible' : undefined;
      const from = entry.action === 'move' ? bookOf(entry.from ?? '') : undefined;
      writes.set(entry.key, { entry, book, from, undo: state && { state } });
    }
    return writes;
  }

  async #sidesOf(key: string): Promise<Sides | undefined> {
    const { list, history } = this.#sources;
    const plan = list.find(key)?.plan;
    if (plan) {
      const { change, proposal } = plan;
      const after = change.kind === 'update' ? change.card : undefined;
      const books = [
        change.subject.stored.location.book,
        ...(change.kind === 'move' ? [change.destination] : []),
      ];
      return { books, before: change.subject.card, after, lines: proposal.changes };
    }
    const write = this.#writes.get(key);
    if (!write) return undefined;
    const { entry, book, from } = write;
    return {
      books: from ? [from, book] : [book],
      name: entry.name,
      before: await history.oldCard(entry),
      fields: entry.fields,
    };
  }
}
