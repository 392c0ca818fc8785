import { isUtf8 } from 'node:buffer';
import type { ExportContacts, Exported } from '../../generated/handlers.ts';
import type { CardLocation } from '../books/model/location.ts';
import { isWorthAnotherWay } from '../dav/http/failures.ts';
import { cardBytes, withoutPhotos } from '../vcard/syntax/card.ts';
import { Failure } from '../messages/failure.ts';
import { say, trusted } from '../messages/message.ts';
import type { ToolContext } from './contract/handler.ts';
import { ordinal, Rows } from './contract/rows.ts';
import { noteGaps } from './resolve/each-book.ts';
import { locateAll } from './resolve/locate-all.ts';
import { resourceEvidence } from './records/records.ts';

export const exportContacts: ExportContacts = async ({ ids, address_book, omit_photos = false }, context) => {
  const rowsOf = (places: { location: CardLocation; order: string }[]): Rows<Exported> =>
    new Rows(
      places.map(({ location, order }) => ({
        id: location.id,
        order,
        load: () => exportCard(location, omit_photos, context),
      })),
    );

  if (ids && (ids.length === 0 || address_book !== undefined)) {
    throw new Failure('bad_argument', say`Give either ids, with at least one id, or address_book.`);
  }
  if (ids) {
    const located = await locateAll([...new Set(ids)], say`ids`, context);
    return { vcards: rowsOf(located.map(({ location }, index) => ({ location, order: ordinal(index) }))) };
  }
  const book = await context.account.registry.bookOrOnly(address_book, 'listable');
  const contents = noteGaps(await context.account.contentsSoFar(book, context), context);
  const cards = [...contents.contacts, ...contents.groups].map(({ location, sortKey }) => ({
    location,
    order: sortKey,
  }));
  const others = contents.unreadableAt.map((location) => ({ location, order: '\uffff' }));
  return {
    vcards: rowsOf([...cards, ...others]),
    unreadable: contents.unreadable - others.length || undefined,
  };
};

async function exportCard(
  location: CardLocation,
  omitPhotos: boolean,
  context: ToolContext,
): Promise<Exported | undefined> {
  const { id } = location;
  try {
    const stored = await context.account.read(location, context);
    if (!stored) throw new Failure('not_found', say`No card has this id; it may have been deleted or moved.`);
    context.advance?.();
    const { card } = stored;
    const bytes = omitPhotos && card ? cardBytes(withoutPhotos(card)) : stored.bytes;
    const vcard = bytes.toString();
    const inexact = !isUtf8(bytes) || stored.mayBeConverted || undefined;
    // What is no vCard may still have a card's parameters, as a SOGo list does, and those are no sentence.
    const signals = card ? resourceEvidence(card) : { names: [], texts: vcard.split(';') };
    return { id, vcard, inexact, signals };
  } catch (error) {
    if (!isWorthAnotherWay(error)) throw error;
    context.note(say`${trusted(id)} is missing from the export. ${error.explanation}`);
    return undefined;
  }
}
