// Cards as the records of a result. They are raw here; the pipeline cleans them and finds the signals.
import type { Contact as ContactRecord, Group as GroupRecord } from '../../../generated/handlers.ts';
import type { CardLocation } from '../../books/model/location.ts';
import type { Evidence } from '../../untrusted/signals/detect.ts';
import { type Card, cardsOf, textBefore } from '../../vcard/syntax/card.ts';
import { parameterTexts, propertyTexts, readContact } from '../../vcard/read/contact.ts';
import { readGroup, uidKey } from '../../vcard/read/groups.ts';
import type { Contact, Group } from '../../vcard/fields/model.ts';
import { toText } from '../../text/octets.ts';
import { evidenceOf } from '../lookup/evidence.ts';

function cardEvidence(card: Card, contact = readContact(card)): Evidence {
  return evidenceOf(contact, [...propertyTexts(card).map(({ text }) => text), ...parameterTexts(card)]);
}

/** Raw text also shows what the reader passes over: junk lines, text around the card, and further cards. */
export function resourceEvidence(first: Card): Evidence {
  const cards = [...cardsOf(first)];
  const junk = cards.flatMap((card) => [
    textBefore(card),
    card.lines.flatMap(({ name, raw }) => (name === '' ? raw : [])).join(''),
    card === cards.at(-1) ? card.rest : '',
  ]);
  const each = cards.map((card) => cardEvidence(card));
  return {
    names: each.flatMap(({ names }) => names),
    texts: [...each.flatMap(({ texts }) => texts), ...junk.map(toText)],
  };
}

export function contactRecord({ location, card }: { location: CardLocation; card: Card }): ContactRecord {
  const contact = readContact(card);
  return { ...contact, ...idsOf(location), signals: cardEvidence(card, contact) };
}

export function groupRecord({ location, card }: { location: CardLocation; card: Card }): GroupRecord {
  const contact = readContact(card);
  return {
    ...groupSummaryRecord({ location, contact, group: readGroup(card) }),
    note: contact.note,
    signals: cardEvidence(card, contact),
  };
}

export function groupSummaryRecord({
  location,
  contact,
  group,
}: {
  location: CardLocation;
  contact: Contact;
  group?: Group;
}): GroupRecord {
  const { convention, members }: Group = group ?? { convention: 'apple', members: [] };
  return {
    ...idsOf(location),
    name: contact.name,
    convention,
    member_count: new Set(members.map(uidKey)).size,
    signals: evidenceOf(contact, members),
  };
}

function idsOf({ id, book }: CardLocation): { id: string; address_book: string } {
  return { id, address_book: book.id };
}
