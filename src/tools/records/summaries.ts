// The rows of listings and searches.
import type { Relative, Summary } from '../../../generated/handlers.ts';
import type { Contents } from '../../books/index/contents.ts';
import type { IndexedCard } from '../../books/index/indexed-card.ts';
import type { Field } from '../../search/field-names.ts';
import { advice, say } from '../../messages/message.ts';
import type { ToolContext } from '../handler/handler.ts';
import { evidenceOf } from '../lookup/evidence.ts';
import { relativesIn } from './relatives.ts';

const USUAL_FIELDS: readonly Field[] = [
  'address_book',
  'organization',
  'title',
  'emails',
  'phones',
  'deceased',
];

/** Makes a card's row: the usual summary, or its name and the `shown` fields. */
export function summaryBuilder(
  shown: readonly Field[] | undefined,
  contents: readonly Contents[],
  context: ToolContext,
): (card: IndexedCard) => Summary {
  const fields = shown ?? USUAL_FIELDS;
  if (fields.includes('other_properties') || fields.includes('version')) {
    context.note(
      say`A listing holds only a part of each card, so it may lack other_properties and the stored version.${advice('get_contact', say`get_contact has both.`)}`,
    );
  }
  return (card) => {
    const { id, book } = card.location;
    const contact = card.read();
    const own = fields.includes('related') && contents.find((each) => each.book.id === book.id);
    const related: Relative[] = own ? relativesIn(own, contact.related) : [];
    const names = related.flatMap(({ name }) => name ?? []);
    const values: Partial<Record<Field, unknown>> = { ...contact, related, address_book: book.id };
    return {
      ...Object.fromEntries(fields.map((field) => [field, values[field]])),
      id,
      name: contact.name,
      // The signals also cover the fields that the row does not show.
      signals: evidenceOf(contact, names),
      partial: true,
    };
  };
}
