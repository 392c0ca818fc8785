import { fold } from '../search/fold.ts';
import { SEARCH_PROPERTIES, type Terms, termsOf } from '../search/terms.ts';
import { type Card, keepProperties } from '../vcard/card.ts';
import { propertyTexts, readContact } from '../vcard/contact.ts';
import { GROUP_PROPERTIES, readGroup } from '../vcard/groups.ts';
import type { Contact, Group } from '../vcard/model.ts';
import type { CardLocation } from './location.ts';

const SORT_KEY_CHARS = 40;

/** What a listing asks for and what the index keeps, so that answers do not depend on the server. */
export const INDEXED_PROPERTIES: ReadonlySet<string> = new Set([
  ...SEARCH_PROPERTIES,
  ...Object.values(GROUP_PROPERTIES).flatMap(({ kind, member }) => [kind, member]),
  'X-ABLABEL',
]);

/** What listings and searches know of a card. It is partial, and never the basis of a write. */
export interface IndexedCard {
  location: CardLocation;
  contact: Contact;
  group?: Group;
  terms: Terms;
  sortKey: string;
}

export function indexCard(location: CardLocation, whole: Card): IndexedCard {
  const card = keepProperties(whole, INDEXED_PROPERTIES);
  const contact = readContact(card);
  return {
    location,
    contact,
    group: readGroup(card),
    terms: termsOf(propertyTexts(card)),
    sortKey: sortKeyOf(contact.name),
  };
}

/** Nameless cards come last. */
export function sortKeyOf(name: string): string {
  return (
    fold(name.slice(0, SORT_KEY_CHARS * 4))
      .trim()
      .slice(0, SORT_KEY_CHARS) || '\uffff'
  );
}
