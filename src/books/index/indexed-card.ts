import type { Person } from '../../search/filters/duplicates.ts';
import { fold } from '../../search/text/fold.ts';
import { SEARCH_PROPERTIES, type Terms, termsOf } from '../../search/query/terms.ts';
import { type Card, keepProperties, packCard, unpackCard } from '../../vcard/syntax/card.ts';
import { propertyTexts, readContact, readName, readUid } from '../../vcard/read/contact.ts';
import { GROUP_PROPERTIES, readGroup } from '../../vcard/read/groups.ts';
import type { Contact, Group } from '../../vcard/fields/model.ts';
import type { Octets } from '../../vcard/syntax/octets.ts';
import { propertiesOf } from '../../vcard/fields/vendors.ts';
import { detached } from '../model/detached.ts';
import type { CardLocation } from '../model/location.ts';

const SORT_KEY_CHARS = 40;

/** What a listing asks for and what the index keeps, so that answers do not depend on the server. */
export const INDEXED_PROPERTIES: ReadonlySet<string> = new Set([
  ...SEARCH_PROPERTIES,
  ...propertiesOf('phones'),
  ...propertiesOf('instant_messaging'),
  ...Object.values(GROUP_PROPERTIES).flatMap(({ kind, member }) => [kind, member]),
  'X-ABLABEL',
]);

/** What the filters of a listing go through for every card of a book. */
export type Outline = Person & Pick<Contact, 'birthday' | 'categories'>;

/** What listings and searches know of a card. It is partial, and never the basis of a write. */
export class IndexedCard {
  readonly location: CardLocation;
  readonly uid: string | undefined;
  readonly group: Group | undefined;
  readonly terms: Terms;
  readonly sortKey: string;
  readonly #text: Octets;
  #outline?: Outline;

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

  /** Read anew each time, since few cards are ever shown. */
  read(): Contact {
    return readContact(unpackCard(this.#text));
  }

  /** Read at first need, and kept. */
  get contact(): Outline {
    return (this.#outline ??= outlineOf(this.read()));
  }
}

function outlineOf({ name, organization, birthday, categories, emails, phones }: Contact): Outline {
  return {
    name,
    organization,
    birthday,
    categories,
    emails: emails.map(({ value }) => ({ value })),
    phones: phones.map(({ value, types }) => ({ value, types })),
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
