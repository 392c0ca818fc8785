import { isUtf8 } from 'node:buffer';
import type { ExportContacts, Exported } from '../../generated/handlers.ts';
import type { CardLocation } from '../books/model/location.ts';
import { isWorthAnotherWay } from '../dav/http/failures.ts';
import { fieldNamed, splitNames } from '../search/field-names.ts';
import { FIELD_NAMES, rowOf } from '../vcard/fields/kinds.ts';
import { type Omitted, withoutFields } from '../vcard/read/omit.ts';
import { cardBytes, withoutPhotos } from '../vcard/syntax/card.ts';
import { badArgument, Failure } from '../messages/failure.ts';
import { join, quoted, say, trusted } from '../messages/message.ts';
import type { ToolContext } from './handler/handler.ts';
import { ordinal, Rows } from './handler/rows.ts';
import { noteGaps } from './lookup/each-book.ts';
import { locateAll } from './lookup/open-card.ts';
import { resourceEvidence } from './records/records.ts';

export const exportContacts: ExportContacts = async (
  { ids, address_book, omit = [], omit_photos },
  context,
) => {
  const omitted = omittedFields(omit);
  const rowsOf = (places: { location: CardLocation; order: string }[]): Rows<Exported> =>
    new Rows(
      places.map(({ location, order }) => ({
        id: location.id,
        order,
        load: () => exportCard(location, omitted, omit_photos ?? false, context),
      })),
    );

  if (ids && address_book !== undefined) {
    throw badArgument(say`Give either ids or address_book, not both.`);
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

/** A card needs its name and its UID, so those cannot be left out. */
const OMITTABLE: readonly Omitted[] = [
  ...FIELD_NAMES.filter((field) => field !== 'uid' && !['FN', 'N'].includes(rowOf(field).properties[0])),
  'other_properties',
];

function omittedFields(names: readonly string[]): Omitted[] {
  return splitNames(names).map((name) => {
    const meant = /^\s*photos?\s*$/i.test(name) ? 'photo' : fieldNamed(name);
    const field = OMITTABLE.find((each) => each === (meant === 'nicknames' ? 'nickname' : meant));
    if (field) return field;
    throw badArgument(
      say`omit holds ${quoted(name)}, which is no field that can be left out. Use: ${join(OMITTABLE)}.`,
    );
  });
}

async function exportCard(
  location: CardLocation,
  omitted: readonly Omitted[],
  omitPhotos: boolean,
  context: ToolContext,
): Promise<Exported | undefined> {
  const { id } = location;
  try {
    const stored = await context.account.read(location, context);
    if (!stored) throw new Failure('not_found', say`No card has this id; it may have been deleted or moved.`);
    context.advance?.();
    let { card } = stored;
    if (!card && omitted.length > 0) {
      context.note(
        say`${trusted(id)} is missing from the export. It is no vCard, so omit cannot be applied to it.`,
      );
      return undefined;
    }
    if (card && omitted.length > 0) card = withoutFields(card, omitted);
    if (card && omitPhotos) card = withoutPhotos(card);
    const bytes = card && card !== stored.card ? cardBytes(card) : stored.bytes;
    const vcard = bytes.toString();
    const inexact = !isUtf8(bytes) || stored.mayBeConverted || undefined;
    // A SOGo list is no vCard but has parameters. Split, they do not read as one sentence and raise false signals.
    const signals = card ? resourceEvidence(card) : { names: [], texts: vcard.split(';') };
    return { id, vcard, inexact, signals };
  } catch (error) {
    if (!isWorthAnotherWay(error)) throw error;
    context.note(say`${trusted(id)} is missing from the export. ${error.explanation}`);
    return undefined;
  }
}
