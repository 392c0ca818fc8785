import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { Account } from '../../books/account/account.ts';
import { type Book, bookName } from '../../books/model/book.ts';
import { readCtag } from '../../books/fetch/ctag.ts';
import { listCards } from '../../books/fetch/listing.ts';
import type { CardLocation } from '../../books/model/location.ts';
import type { Configuration } from '../../config/settings.ts';
import { isWorthAnotherWay } from '../../dav/http/failures.ts';
import { Http } from '../../dav/http/client.ts';
import { explain, Failure } from '../../messages/failure.ts';
import { counted, say, trusted, type Message } from '../../messages/message.ts';

/** Cards in flight, and so in memory, at one time. */
const WINDOW = 4;
const PROGRESS_EVERY = 25;

export interface ExportOptions {
  book?: string;
  output?: string;
  group?: string;
  format?: 'vcf' | 'csv';
}

/** Writes every card to standard output, each from a GET of its own, because XML alters line ends. */
export async function exportCards(
  { connection, settings }: Configuration,
  { book: reference }: ExportOptions,
): Promise<number> {
  const account = new Account(new Http(connection), { connection, settings });
  const { registry } = account;
  const books =
    reference === undefined ? await registry.books() : [await registry.book(reference, say`BOOK`)];
  const tally = new Tally();

  async function* cards(): AsyncGenerator<Buffer | string> {
    for (const book of books) {
      if (book.directory && reference === undefined) {
        tally.tell(say`Skipped ${bookName(book)}, a directory. Name it to export what it lists.`);
        continue;
      }
      for await (const bytes of cardsAt(account, await locationsIn(account, book, tally), tally)) {
        yield bytes;
        if (bytes.at(-1) !== 0x0a) yield '\r\n';
      }
    }
  }
  try {
    await pipeline(Readable.from(cards(), { highWaterMark: 1 }), process.stdout, { end: false });
  } catch (error) {
    const cause =
      error instanceof Failure ? error.explanation : say`Standard output took no more; is the disk full?`;
    tally.fault(say`The export stopped. ${cause}`);
  }
  return tally.finish();
}

async function locationsIn(account: Account, book: Book, tally: Tally): Promise<CardLocation[]> {
  try {
    const ctag = await readCtag(account.http, book, {});
    const { entries, complete, strays } = await listCards(
      account.http,
      book,
      {},
      { ctag, maxCards: Infinity },
    );
    if (!complete) tally.fault(say`The server lists only a part of ${bookName(book)}.`);
    if (strays > 0) tally.fault(say`${counted(strays, 'card')} of ${bookName(book)} had an unsafe address.`);
    tally.expected += entries.size;
    return [...entries.values()].map(({ location }) => location);
  } catch (error) {
    if (!isWorthAnotherWay(error)) throw error;
    tally.fault(say`Could not list ${bookName(book)}. ${error.explanation}`);
    return [];
  }
}

async function* cardsAt(account: Account, locations: CardLocation[], tally: Tally): AsyncGenerator<Buffer> {
  for (let start = 0; start < locations.length; start += WINDOW) {
    const window = locations.slice(start, start + WINDOW);
    const reads = await Promise.allSettled(window.map((location) => account.read(location, {})));
    for (const [index, read] of reads.entries()) {
      const id = trusted(window[index]?.id ?? '');
      if (read.status === 'rejected') {
        if (!isWorthAnotherWay(read.reason)) throw read.reason;
        tally.fault(say`Card ${id} is missing. ${explain(read.reason)}`);
      } else if (!read.value?.bytes.length) {
        tally.fault(say`Card ${id} is missing: the server lists it and does not give it.`);
      } else {
        if (read.value.mayBeConverted) tally.tell(say`Card ${id} may have been converted by the server.`);
        tally.advance();
        yield read.value.bytes;
      }
    }
  }
}

/** Counts cards and faults, and reports on standard error. */
class Tally {
  expected = 0;
  #exported = 0;
  #faults = 0;

  advance(): void {
    if (this.#exported++ % PROGRESS_EVERY > 0 || !process.stderr.isTTY) return;
    process.stderr.write(say`\rExporting: ${this.#exported} of ${counted(this.expected, 'card')}`.render());
  }

  tell(message: Message): void {
    process.stderr.write(`${process.stderr.isTTY ? '\r\u001b[K' : ''}${message.render()}\n`);
  }

  fault(message: Message): void {
    this.#faults++;
    this.tell(message);
  }

  /** Gives the exit status. */
  finish(): number {
    const exported = say`Exported ${counted(this.#exported, 'card')}`;
    if (this.#faults > 0) this.tell(say`${exported}. The backup is INCOMPLETE; see above.`);
    else if (process.stderr.isTTY) this.tell(say`${exported}.`);
    return this.#faults > 0 ? 1 : 0;
  }
}
