import { Account } from '../../books/account/account.ts';
import { listBook } from '../../books/fetch/listing.ts';
import { bookName } from '../../books/model/book.ts';
import type { Configuration } from '../../config/settings.ts';
import { Http } from '../../dav/http/client.ts';
import { isWorthAnotherWay } from '../../dav/http/failures.ts';
import { explain } from '../../messages/failure.ts';
import { counted, type Message, say } from '../../messages/message.ts';
import { readPhoto } from '../../vcard/read/photo.ts';
import { parseCard } from '../../vcard/syntax/card.ts';
import { clearStatus, waitingForServer } from '../status.ts';
import { type Ending, openOutput } from './output.ts';
import { readCards } from './read-book.ts';
import { select, type Selected } from './selection.ts';
import { Tally } from './tally.ts';

/** Shorter waits for the server pass without a word. */
const NOTABLE_WAIT_MS = 2000;

export interface ExportOptions {
  book?: string;
  output?: string;
  group?: string;
  format?: 'vcf' | 'csv';
}

/** Gives the exit status. */
export async function exportCards(configuration: Configuration, options: ExportOptions): Promise<number> {
  const { book, group, format = 'vcf' } = options;
  const tally = new Tally();
  const http = new Http(configuration.connection, {
    onWait(waitMs) {
      if (waitMs >= NOTABLE_WAIT_MS)
        tally.tell(say`The server limits requests. Waiting ${Math.ceil(waitMs / 1000)} seconds.`);
    },
  });
  const account = new Account(http, configuration);
  const ownContactsOnly = format === 'csv' || group !== undefined;
  tally.status = waitingForServer(configuration.connection);
  const selection = await select(account, { book, group, ownContactsOnly }, tally).finally(
    () => (tally.status = undefined),
  );

  const output = await openOutput(options.output);
  let ending: Ending = 'stopped';
  try {
    const cards = cardsOf(account, selection, tally);
    for await (const chunk of (format === 'csv' ? asCsv : asVcf)(cards, tally)) {
      if (process.stdout.isTTY) clearStatus();
      await output.write(chunk);
    }
    if (tally.complete) ending = 'whole';
    else if (tally.exported > 0) ending = 'partial';
  } catch (error) {
    tally.fault(say`The export stopped. ${explain(error)}`);
  }
  tally.status = undefined;
  return conclude(tally, await output.close(ending));
}

async function* cardsOf(
  account: Account,
  selection: readonly Selected[],
  tally: Tally,
): AsyncGenerator<Buffer> {
  for (const { book, ids } of selection) {
    tally.status = say`Waiting for the list of cards in ${bookName(book)}...`;
    const listing = await listBook(account.http, book, {}).catch((error: unknown) => {
      if (!isWorthAnotherWay(error)) throw error;
      tally.fault(say`Could not list ${bookName(book)}. ${error.explanation}`);
    });
    if (!listing) continue;
    const { entries, complete, strays, quirks } = listing;
    if (!complete) tally.fault(say`The server lists only a part of ${bookName(book)}.`);
    if (strays > 0) tally.fault(say`${counted(strays, 'card')} of ${bookName(book)} had an unsafe address.`);
    const wanted = [...entries.values()].filter(({ location }) => ids?.has(location.id) ?? true);
    tally.expect(wanted.length);
    yield* readCards(account, { book, quirks, size: entries.size, wanted }, tally);
  }
}

async function* asVcf(cards: AsyncIterable<Buffer>, tally: Tally): AsyncGenerator<Buffer | string> {
  let links = 0;
  for await (const bytes of cards) {
    const card = parseCard(bytes);
    if (card && readPhoto(card)?.storage === 'uri') links++;
    yield bytes;
    if (bytes.at(-1) !== 0x0a) yield '\r\n';
    tally.advance();
  }
  if (links === 1) tally.tell(say`1 photo is only a link, so its image is not in the backup.`);
  if (links > 1) tally.tell(say`${links} photos are only links, so their images are not in the backup.`);
}

async function* asCsv(cards: AsyncIterable<Buffer>, tally: Tally): AsyncGenerator<string> {
  const { csvLines } = await import('./csv.ts');
  let unreadable = 0;
  let header = true;
  for await (const line of csvLines(cards, () => unreadable++)) {
    yield line;
    if (!header) tally.advance();
    header = false;
  }
  // Such as SOGo's lists. They are no contacts, so the table is still whole.
  if (unreadable > 0)
    tally.tell(say`Skipped ${counted(unreadable, 'file')} that no vCard could be read from.`);
}

function conclude(tally: Tally, aboutFile: Message | undefined): number {
  const exported = say`Exported ${counted(tally.exported, 'card')}.`;
  if (!tally.complete) tally.tell(say`${exported} The backup is INCOMPLETE; see above.`);
  else if (process.stderr.isTTY) tally.tell(exported);
  if (aboutFile) tally.tell(aboutFile);
  return tally.complete ? 0 : 1;
}
