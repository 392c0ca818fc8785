// What is true of a card of the messy book, however the card spells it.

export type Dialect = 'apple' | 'google' | 'android' | 'v4';

/** How a second card of one person differs from the first. */
export type CopyKind = 'same' | 'swapped' | 'shortened' | 'respelled' | 'transliterated' | 'initial';

/** How a person resembles another one without being them. */
export type LookAlikeKind = 'household' | 'colleague' | 'namesake' | 'junior';

export interface Day {
  year?: number;
  month: number;
  day: number;
}

export interface Address {
  street: string;
  locality: string;
  region?: string;
  postalCode: string;
  /** ISO 3166. */
  countryCode: string;
  /** As the card spells it. Some cards name no country. */
  country?: string;
}

export interface Phone {
  callingCode: string;
  national: string;
  type: 'cell' | 'home' | 'work';
}

export interface Facts {
  /** Equal on the cards of one person, and on no others. */
  person: number;
  uid: string;
  dialect: Dialect;
  /** The displayed name. */
  name: string;
  given: string;
  family: string;
  suffix?: string;
  /** What people type for a name in another script. */
  latin?: { given: string; family: string };
  /** What friends call the person. The card does not say. */
  shortForms: string[];
  emails: string[];
  phones: Phone[];
  address?: Address;
  organization?: string;
  title?: string;
  birthday?: Day;
  /** A birthday that is no date, such as "in spring". */
  birthdayText?: string;
  anniversary?: Day;
  deceased: boolean;
  /** REV, as `2024-03-09T08:15:00Z`. DAViCal writes its own. */
  modified?: string;
  note?: string;
  categories: string[];
  copy?: CopyKind;
  lookAlike?: LookAlikeKind;
}
