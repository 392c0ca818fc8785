import { type Outline, outlineOf } from '../../search/outline.ts';
import { fold } from '../../search/text/fold.ts';
import { SEARCH_PROPERTIES } from '../../search/query/fields.ts';
import { type Terms, termsOf } from '../../search/query/terms.ts';
import { type Card, keepProperties, packCard, unpackCard } from '../../vcard/syntax/card.ts';
import { propertyTexts, readContact, readName, readUid } from '../../vcard/read/contact.ts';
import { GROUP_PROPERTIES, readGroup } from '../../vcard/read/groups.ts';
import type { Contact, Group } from '../../vcard/fields/model.ts';
import type { Octets } from '../../text/octets.ts';
import { FIELD_PROPERTIES } from '../../vcard/fields/properties.ts';
import { detached } from '../../text/detached.ts';
import type { CardLocation } from '../model/location.ts';

const SORT_KEY_CHARS = 40;

/** What a listing asks for and what the index keeps, so that answers do not depend on the server. */
export const INDEXED_PROPERTIES: ReadonlySet<string> = new Set([
  ...FIELD_PROPERTIES,
  ...SEARCH_PROPERTIES,
  ...Object.values(GROUP_PROPERTIES).flatMap(({ kind, member }) => [kind, member]),
]);

/** All that the index keeps of a card, as plain JSON data. It holds for this build of the program only. */
export type IndexedCardData = readonly [
  text: Octets,
  sortKey: string,
  terms: Terms,
  uid: string | null,
  group: Group | null,
];

/** What listings and searches know of a card. It is partial, and never the basis of a write. */
export class IndexedCard {
  readonly location: CardLocation;
  readonly sortKey: string;
  readonly terms: Terms;
  readonly uid: string | undefined;
  readonly group: Group | undefined;
  readonly #text: Octets;
  #outline?: Outline;

  /** From a card as fetched, or from what `toJSON` gave. */
  constructor(location: CardLocation, source: Card | IndexedCardData) {
    const [text, sortKey, terms, uid, group] = 'lines' in source ? dataOf(source) : source;
    this.location = location;
    this.#text = text;
    this.sortKey = sortKey;
    this.terms = terms;
    this.uid = uid ?? undefined;
    this.group = group ?? undefined;
  }

  /** Read anew each time, since few cards are ever shown. */
  read(): Contact {
    return readContact(unpackCard(this.#text));
  }

  /** What the filters and the search for duplicates go by. Read at first need, and kept. */
  get outline(): Outline {
    // Parsed JSON takes far less memory: it has no undefined fields, and short strings are shared.
    const outline: Outline = this.#outline ?? JSON.parse(JSON.stringify(outlineOf(this.read())));
    return (this.#outline = outline);
  }

  toJSON(): IndexedCardData {
    return [this.#text, this.sortKey, this.terms, this.uid ?? null, this.group ?? null];
  }
}

function dataOf(whole: Card): IndexedCardData {
  const card = keepProperties(whole, INDEXED_PROPERTIES);
  const text = packCard(card);
  const uid = readUid(card);
  // Read from the copy, so that its members do not keep the whole reply in memory.
  const group = readGroup(card) && readGroup(unpackCard(text));
  const sortKey = detached(sortKeyOf(readName(card)));
  return [text, sortKey, termsOf(propertyTexts(card)), uid ? detached(uid) : null, group ?? null];
}

/** Nameless cards come last. */
export function sortKeyOf(name: string): string {
  return (
    fold(name.slice(0, SORT_KEY_CHARS * 4))
      .trim()
      .slice(0, SORT_KEY_CHARS) || '\uffff'
  );
}

/** The order of a listing. */
export function byName(a: IndexedCard, b: IndexedCard): number {
  if (a.sortKey !== b.sortKey) return a.sortKey < b.sortKey ? -1 : 1;
  return a.location.id < b.location.id ? -1 : 1;
}
