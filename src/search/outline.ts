import type { Contact } from '../vcard/fields/model.ts';
import { type Person, personOf } from './duplicates/person.ts';
import { presenceOf } from './field-names.ts';
import type { Place } from './places/match.ts';

/** What the filters of a listing read of every card. It is small, and plain JSON data. */
export interface Outline
  extends Person, Pick<Contact, 'anniversary' | 'deceased' | 'modified' | 'categories'> {
  places: Place[];
  /** See `presenceOf`. */
  presence: string;
}

export function outlineOf(contact: Contact): Outline {
  const { anniversary, deceased, modified, categories, addresses } = contact;
  return {
    ...personOf(contact),
    anniversary,
    deceased,
    modified,
    categories,
    places: addresses.map(({ locality, region, postal_code, country }) => ({
      locality,
      region,
      postal_code,
      country,
    })),
    presence: presenceOf(contact),
  };
}
