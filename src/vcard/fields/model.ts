// What a card says, decoded but not cleaned. Field names are those of the tools' arguments and results.
import type { Card } from '../syntax/card.ts';
import type { DateField, EntryField, FieldOf, TextField, WRITABLE_FIELDS } from './kinds.ts';

/** What tells entries of one list apart, besides their values. */
export interface Tags {
  /** Lower case, without `pref`. */
  types: string[];
  label?: string;
  /** Present only when true. */
  preferred?: boolean;
}

/** An e-mail address, phone number, URL, messaging handle, social profile or related name. */
export interface Entry extends Tags {
  value: string;
}

export interface AddressParts {
  street?: string;
  locality?: string;
  region?: string;
  postal_code?: string;
  country?: string;
  po_box?: string;
  extended?: string;
}

export interface Address extends AddressParts, Tags {}

/** Only the parts that the card has. What is no date of our calendar is `text` alone. */
export interface CardDate {
  year?: number;
  month?: number;
  day?: number;
  text?: string;
}

export interface LabelledDate extends CardDate {
  label?: string;
}

export type NameParts = Partial<Record<FieldOf<'name-part'>, string>>;

export interface PhotoInfo {
  storage: 'inline' | 'uri';
  media_type?: string;
  bytes?: number;
  uri?: string;
}

export interface CustomField {
  name: string;
  value: string;
}

export type Job = Partial<Record<'organization' | 'department' | 'title' | 'role', string>>;

interface Lists extends Record<EntryField, Entry[]> {
  addresses: Address[];
  dates: LabelledDate[];
  categories: string[];
  custom_fields: CustomField[];
  /** The jobs after the first, which is `organization`, `department`, `title` and `role`. */
  other_jobs: Job[];
}

type Dates = Partial<Record<DateField, CardDate>>;

export interface Contact
  extends Partial<Record<FieldOf<'text' | 'organization' | 'note'>, string>>, Dates, Lists {
  /** FN, else N, ORG, a nickname, an e-mail address or a phone number; empty when the card has none. */
  name: string;
  name_parts: NameParts;
  nicknames: string[];
  photo?: PhotoInfo;
  uid?: string;
  version?: string;
  /** Present only when true. */
  deceased?: boolean;
  /** REV, in ISO 8601. */
  modified?: string;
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

export type SingleFields = Partial<Record<TextField, string>> & Dates;

export type GivenTags = Partial<Tags> & { replaces?: string };
export type GivenEntry = GivenTags & { value: string };
export type GivenAddress = GivenTags & AddressParts;
export type GivenDate = LabelledDate & { replaces?: string };

export interface ListFields extends Partial<Record<EntryField, GivenEntry[]>> {
  addresses?: GivenAddress[];
  dates?: GivenDate[];
  categories?: string[];
  custom_fields?: CustomField[];
}

export type WritableField = (typeof WRITABLE_FIELDS)[number];

export interface ContactEdit extends SingleFields {
  add?: ListFields;
  remove?: Partial<Record<keyof ListFields, string[]>>;
  clear?: WritableField[];
  append_note?: string;
  /** The card whose photo is to be copied. */
  photo?: Card;
}

/** Writable fields as they stood before an edit. */
export type Previous = SingleFields & Partial<Lists> & Pick<Contact, 'photo'>;

/** What a new card needs besides its fields. */
export interface Stamp {
  uid: string;
  now: Date;
  version: '3.0' | '4.0';
}
