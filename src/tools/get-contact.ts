import type { GetContact } from '../../generated/handlers.ts';
import { advice, say } from '../messages/message.ts';
import type { Entry } from '../vcard/fields/model.ts';
import { readFields } from '../vcard/read/contact.ts';
import { looksLikeUid } from '../vcard/read/groups.ts';
import { contentsFor, startReading } from './writes/hints.ts';
import { contactRecord } from './records/records.ts';
import { relativesIn } from './records/relatives.ts';
import { openCardById } from './lookup/open-card.ts';

function pointsAtCards({ related }: { related: readonly Entry[] }): boolean {
  return related.some(({ value }) => looksLikeUid(value));
}

export const getContact: GetContact = async ({ id }, context) => {
  const { book, id: cardId } = await context.account.registry.locate(id, say`id`);
  // Relatives are looked up in the index. If it already shows that the card has some, check it beside the card's GET.
  const indexed = context.account.lastContents(book)?.contacts.find(({ location }) => location.id === cardId);
  const reading = indexed && pointsAtCards(indexed.read()) ? startReading(book, context) : undefined;
  const opened = await openCardById(id, context);
  if (opened.group) {
    context.note(
      say`This card is a group, not a person.${advice('get_group', say`get_group lists its members.`)}`,
    );
  }
  const record = contactRecord(opened);
  const contact = readFields(opened.card);
  if (!pointsAtCards(contact)) return { contact: record };

  const contents = await contentsFor(
    say`The id of a related card`,
    reading ?? startReading(book, context),
    context,
  );
  const related = contents ? relativesIn(contents, contact.related) : [];
  const names = related.flatMap(({ name }) => name ?? []);
  const signals = { ...record.signals, texts: [...record.signals.texts, ...names] };
  return { contact: contents ? { ...record, related, signals } : record };
};
