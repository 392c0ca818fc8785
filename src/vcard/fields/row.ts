// What a row of the table of fields can say. `Property` is an upper-case vCard property name.

/** The shape of a field's value, which selects the code that reads, checks and edits it. */
export type Kind =
  | 'text'
  | 'display-name'
  | 'name-part'
  | 'nickname'
  | 'organization'
  | 'jobs'
  | 'note'
  | 'date'
  | 'entries'
  | 'addresses'
  | 'dates'
  | 'categories'
  | 'custom'
  | 'photo'
  | 'read-only';

/** How the values of a list of entries are compared and written. */
export type EntryFormat = 'text' | 'email' | 'phone' | 'url' | 'messaging' | 'profile' | 'relation';

/** What only describes a value, and so goes when that value is replaced or removed. */
export interface Companions<Property extends string = string> {
  readonly parameters?: readonly Property[];
  readonly properties?: readonly Property[];
}

export interface Search<Property extends string = string> {
  /** How much a match counts, from 0 to 1. */
  readonly weight: number;
  /** Search also offers near spellings of a name. A name's weight must be above every other field's. */
  readonly isName?: true;
  /** Searched only when a query names it. */
  readonly onRequest?: true;
  /** A match is reported under the property that has it, and not under the field's first. */
  readonly eachProperty?: true;
  /** Further properties that are searched with this weight. */
  readonly also?: readonly Property[];
}

export interface Row<Property extends string = string> {
  readonly kind: Kind;
  /** The properties that hold the field. A new value goes into the first. */
  readonly properties: readonly [Property, ...Property[]];
  /** Further properties that hold it, each with the label that it implies. */
  readonly labelled?: readonly (readonly [property: Property, label: string])[];
  /** For entries; `text` unless given. */
  readonly format?: EntryFormat;
  /** The name part of which this field is the pronunciation. */
  readonly pronounces?: 'given_name' | 'family_name';
  readonly companions?: Companions<Property>;
  /** Properties that stay when the value changes, although they may then be wrong. */
  readonly keptOnChange?: readonly Property[];
  readonly search?: Search<Property>;
}
