import type { Address, Contact } from '../../vcard/fields/model.ts';
import type { Person } from './duplicates.ts';
import { presenceOf } from './field-names.ts';

export type Place = Pick<Address, 'locality' | 'region' | 'postal_code' | 'country'>;

/** What the filters of a listing read of every card. It is small, and plain JSON data. */
export interface Outline
  extends Person, Pick<Contact, 'birthday' | 'anniversary' | 'deceased' | 'modified' | 'categories'> {
  places: Place[];
  /** See `presenceOf`. */
  presence: string;
}

export function outlineOf(contact: Contact): Outline {
  const { name, organization, emails, phones, birthday, anniversary, categories, addresses } = contact;
  return {
    name,
    organization,
    emails: emails.map(({ value }) => ({ value })),
    phones: phones.map(({ value, types }) => ({ value, types })),
    birthday,
    anniversary,
    deceased: contact.deceased,
    modified: contact.modified,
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
