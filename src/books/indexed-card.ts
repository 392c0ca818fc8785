import { fold } from '../search/fold.ts';
import { SEARCH_PROPERTIES, type Terms, termsOf } from '../search/terms.ts';
import { type Card, keepProperties, packCard, unpackCard } from '../vcard/card.ts';
import { propertyTexts, readContact, readName, readUid } from '../vcard/contact.ts';
import { GROUP_PROPERTIES, readGroup } from '../vcard/groups.ts';
import type { Contact, Group } from '../vcard/model.ts';
import type { Octets } from '../vcard/octets.ts';
import { propertiesOf } from '../vcard/vendors.ts';
import { detached } from './detached.ts';
import type { CardLocation } from './location.ts';

const SORT_KEY_CHARS = 40;

/** What a listing asks for and what the index keeps, so that answers do not depend on the server. */
export const INDEXED_PROPERTIES: ReadonlySet<string> = new Set([
  ...SEARCH_PROPERTIES,
  ...propertiesOf('phones'),
  ...propertiesOf('instant_messaging'),
  ...Object.values(GROUP_PROPERTIES).flatMap(({ kind, member }) => [kind, member]),
  'X-ABLABEL',
]);

/** What listings and searches know of a card. It is partial, and never the basis of a write. */
export class IndexedCard {
  readonly location: CardLocation;
  readonly uid: string | undefined;
  readonly group: Group | undefined;
  readonly terms: Terms;
  readonly sortKey: string;
  readonly #text: Octets;
  #contact?: Contact;

  constructor(location: CardLocation, whole: Card) {
    const card = keepProperties(whole, INDEXED_PROPERTIES);
    const uid = readUid(card);
    this.#text = packCard(card);
    this.location = location;
    this.uid = uid && detached(uid);
    this.group = readGroup(card) && readGroup(unpackCard(this.#text));
    this.terms = termsOf(propertyTexts(card));
    this.sortKey = detached(sortKeyOf(readName(card)));
  }

  /** Read at first need, since most cards are never shown. */
  get contact(): Contact {
    return (this.#contact ??= readContact(unpackCard(this.#text)));
  }
}

/** Nameless cards come last. */
export function sortKeyOf(name: string): string {
  return (
    fold(name.slice(0, SORT_KEY_CHARS * 4))
      .trim()
      .slice(0, SORT_KEY_CHARS) || '\uffff'
  );
}
