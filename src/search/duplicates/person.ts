// What the search for duplicates reads of a card.
import type { Contact } from '../../vcard/fields/model.ts';
import { foldWords, lowerCase } from '../text/fold.ts';
import { readNumber, type WrittenNumber } from '../text/phones.ts';

/** Whether a number or an address is one person's, such as a mobile, or a firm's. */
export type Use = 'personal' | 'business' | 'unknown';

export interface Phone extends WrittenNumber {
  use: Use;
}

/** The index keeps one for every card, so it is small, and plain JSON data. */
export interface Person extends Pick<Contact, 'name' | 'birthday'> {
  /** Of every job. */
  organizations: string[];
  /** The words of `name`. This and the other names are folded. */
  folded: string;
  /** Present when the card has both a given and a family name. */
  family?: string;
  suffix?: string;
  /** What else the card calls the person: by name parts, nickname, maiden name or phonetic name. */
  otherNames?: string[];
  /** Bare and in lower case. */
  emails: string[];
  phones: Phone[];
}

export const MAX_NAME_CHARS = 200;
const MAX_OTHER_NAMES = 5;
const MOBILE_TYPES = ['cell', 'mobile', 'iphone'];
const BUSINESS_TYPES = ['work', 'main', 'main-number', 'fax'];
const ROLE_MAILBOX =
  /^(?:info|office|contact|kontakt|hello|mail|post|sales|support|service|help|admin|team|reception|enquiries|accounts|billing|no-?reply)@/;

export function personOf(contact: Contact): Person {
  const { name, birthday, name_parts: parts } = contact;
  const folded = foldName(name);
  const otherNames = otherNamesOf(contact, folded);
  return {
    name,
    organizations: [contact, ...contact.other_jobs].flatMap(({ organization }) => organization ?? []),
    birthday,
    folded,
    family: (parts.given_name && foldName(parts.family_name)) || undefined,
    suffix: foldName(parts.name_suffix) || undefined,
    otherNames: otherNames.length > 0 ? otherNames : undefined,
    emails: contact.emails.map(({ value }) => bareAddress(value)),
    phones: contact.phones.map(({ value, types }) => {
      const { plus, digits, extension } = readNumber(value);
      return { plus, digits, extension, use: phoneUse(types) };
    }),
  };
}

function foldName(...parts: (string | undefined)[]): string {
  return foldWords(parts.join(' ').slice(0, MAX_NAME_CHARS));
}

function otherNamesOf(contact: Contact, folded: string): string[] {
  const { given_name: given, family_name: family } = contact.name_parts;
  const { nicknames, maiden_name: maiden, phonetic_given_name, phonetic_family_name } = contact;
  const names = [
    given &&
      family &&
      !(contact.name.includes(given) && contact.name.includes(family)) &&
      foldName(given, family),
    given && maiden && foldName(given, maiden),
    phonetic_given_name && phonetic_family_name && foldName(phonetic_given_name, phonetic_family_name),
    ...nicknames.slice(0, MAX_OTHER_NAMES).map((nickname) => foldName(nickname, family)),
  ];
  return names.flatMap((name) => (name && name !== folded ? name : [])).slice(0, MAX_OTHER_NAMES);
}

function bareAddress(value: string): string {
  return lowerCase(value)
    .trim()
    .replace(/^mailto:/, '');
}

export function emailUse(address: string): Use {
  return ROLE_MAILBOX.test(address) ? 'business' : 'personal';
}

function phoneUse(types: readonly string[]): Use {
  if (types.some((type) => MOBILE_TYPES.includes(type))) return 'personal';
  return types.some((type) => BUSINESS_TYPES.includes(type)) ? 'business' : 'unknown';
}

/** A card without a name shows its address or number in that place. */
export function isNameless({ name }: Person): boolean {
  return name.includes('@') || !/\p{L}/u.test(name);
}
