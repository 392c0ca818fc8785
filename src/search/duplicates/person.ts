import type { Contact } from '../../vcard/fields/model.ts';

/** What the search for duplicates reads of every card. It is small, and plain JSON data. */
export interface Person extends Pick<Contact, 'name' | 'organization' | 'birthday'> {
  emails: readonly { value: string }[];
  phones: readonly { value: string; types: readonly string[] }[];
}

export function personOf({ name, organization, birthday, emails, phones }: Contact): Person {
  return {
    name,
    organization,
    birthday,
    emails: emails.map(({ value }) => ({ value })),
    phones: phones.map(({ value, types }) => ({ value, types })),
  };
}
