// What a card says, decoded but not cleaned. Field names are those of the tools' arguments and results.
import type { Card } from '../syntax/card.ts';

/** An e-mail address, phone number, URL, messaging handle or related name. */
export interface Entry {
  value: string;
  /** Lower case, without `pref`. */
  types: string[];
  label?: string;
  /** Present only when true. */
  preferred?: boolean;
}

export interface CustomField {
  name: string;
  value: string;
}

export interface Address extends Omit<Entry, 'value'> {
  street?: string;
  locality?: string;
  region?: string;
  postal_code?: string;
  country?: string;
  po_box?: string;
  extended?: string;
}

/** Only the parts that the card has, or `text` alone. */
export interface CardDate {
  year?: number;
  month?: number;
  day?: number;
  text?: string;
}

export interface LabelledDate extends CardDate {
  label?: string;
}

export interface NameParts {
  given_name?: string;
  family_name?: string;
  additional_names?: string;
  name_prefix?: string;
  name_suffix?: string;
}

export interface PhotoInfo {
  storage: 'inline' | 'uri';
  media_type?: string;
  bytes?: number;
  uri?: string;
}

export interface Contact {
  /** FN, else N, ORG, a nickname, an e-mail address or a phone number; empty when the card has none. */
  name: string;
  uid?: string;
  version?: string;
  name_parts: NameParts;
  maiden_name?: string;
  phonetic_given_name?: string;
  phonetic_family_name?: string;
  nicknames: string[];
  organization?: string;
  department?: string;
  title?: string;
  role?: string;
  emails: Entry[];
  phones: Entry[];
  addresses: Address[];
  urls: Entry[];
  instant_messaging: Entry[];
  social_profiles: Entry[];
  related: Entry[];
  birthday?: CardDate;
  anniversary?: CardDate;
  dates: LabelledDate[];
  categories: string[];
  note?: string;
  photo?: PhotoInfo;
  /** Present only when true. */
  deceased?: boolean;
  /** REV, in ISO 8601. */
  modified?: string;
  custom_fields: CustomField[];
  other_properties: string[];
}

/** One decoded value of a card, with the upper-case name of its property. */
export interface PropertyText {
  property: string;
  text: string;
}

export interface Group {
  convention: 'rfc' | 'apple';
  /** Each member line's URI, as written. */
  members: string[];
}

export interface SingleFields extends NameParts {
  formatted_name?: string;
  maiden_name?: string;
  phonetic_given_name?: string;
  phonetic_family_name?: string;
  nickname?: string;
  organization?: string;
  department?: string;
  title?: string;
  role?: string;
  birthday?: CardDate;
  anniversary?: CardDate;
  note?: string;
}

type Added<T> = Omit<T, 'types'> & { types?: string[]; replaces?: string };

export interface ListFields {
  emails?: Added<Entry>[];
  phones?: Added<Entry>[];
  urls?: Added<Entry>[];
  instant_messaging?: Added<Entry>[];
  social_profiles?: Added<Entry>[];
  related?: Added<Entry>[];
  dates?: (LabelledDate & { replaces?: string })[];
  addresses?: Added<Address>[];
  categories?: string[];
}

export type WritableField = keyof SingleFields | keyof ListFields | 'photo';

export interface ContactEdit extends SingleFields {
  add?: ListFields;
  remove?: { [Field in keyof ListFields]?: string[] };
  clear?: WritableField[];
  append_note?: string;
  /** The card whose photo is to be copied. */
  photo?: Card;
}

/** Writable fields as they stood before an edit. */
export type Previous = SingleFields & Partial<Pick<Contact, keyof ListFields | 'photo'>>;

/** What a new card takes from outside. */
export interface Stamp {
  uid: string;
  now: Date;
  version: '3.0' | '4.0';
}

/** How a caller sees stored values, which decides when an argument means one of them. */
export interface ValueComparer {
  display(text: string, multiline: boolean): string;
  samePhone(a: string, b: string): boolean;
}
