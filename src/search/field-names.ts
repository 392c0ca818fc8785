// The field names that `show`, `has` and `missing` take. The schema leaves them open to keep tools/list small.
import { badArgument } from '../messages/failure.ts';
import { advice, join, quoted, say } from '../messages/message.ts';
import { CONTACT_FIELDS } from '../vcard/fields/kinds.ts';
import type { Contact } from '../vcard/fields/model.ts';

const FIELD_NAMES = [...CONTACT_FIELDS, 'id', 'address_book', 'signals'] as const;

export type Field = (typeof FIELD_NAMES)[number];

/** The other names that callers guess for a field. */
const ALIASES: Partial<Record<Field, string>> = {
  name: 'fn formatted_name full_name display_name',
  name_parts: 'n',
  maiden_name: 'birth_name',
  phonetic_given_name: 'phonetic_first_name',
  phonetic_family_name: 'phonetic_last_name',
  organization: 'org organisation company employer',
  title: 'job job_title position',
  emails: 'mail email_address',
  phones: 'tel telephone number phone_number',
  addresses: 'adr postal_address mailing_address place location',
  urls: 'website web homepage link',
  instant_messaging: 'im impp messaging messenger',
  social_profiles: 'social social_media',
  related: 'relation relative relationship related_name',
  birthday: 'bday birth_date date_of_birth dob',
  anniversary: 'wedding_anniversary',
  dates: 'event',
  categories: 'tag',
  note: 'comment',
  deceased: 'dead',
  modified: 'rev last_modified updated',
  custom_fields: 'custom',
  address_book: 'book',
};

interface Part {
  field: Field;
  aliases: string;
  isIn(contact: Contact): boolean;
}

const namePart = (part: keyof Contact['name_parts'], aliases: string): Part => ({
  field: 'name_parts',
  aliases,
  isIn: ({ name_parts }) => name_parts[part] !== undefined,
});
const addressPart = (part: keyof Contact['addresses'][number], aliases: string): Part => ({
  field: 'addresses',
  aliases,
  isIn: ({ addresses }) => addresses.some((address) => address[part] !== undefined),
});
const phoneKind = (kind: RegExp, aliases: string): Part => ({
  field: 'phones',
  aliases,
  isIn: ({ phones }) => phones.some(({ types, label = '' }) => kind.test(`${types.join()},${label}`)),
});

/** Parts of a field. `show` gives the whole field for one, while `has` and `missing` test the part itself. */
const PARTS = {
  given_name: namePart('given_name', 'first_name'),
  family_name: namePart('family_name', 'last_name surname'),
  additional_names: namePart('additional_names', 'middle_name'),
  name_prefix: namePart('name_prefix', 'prefix'),
  name_suffix: namePart('name_suffix', 'suffix'),
  street: addressPart('street', 'street_address'),
  locality: addressPart('locality', 'city town'),
  region: addressPart('region', 'state province'),
  postal_code: addressPart('postal_code', 'postcode zip zip_code'),
  country: addressPart('country', ''),
  cell: phoneKind(/cell|mobil|iphone/i, 'mobile mobile_phone mobile_number cell_phone'),
  fax: phoneKind(/fax/i, 'fax_number'),
} as const;

export type FieldOrPart = Field | keyof typeof PARTS;

const isPart = (name: string): name is keyof typeof PARTS => Object.hasOwn(PARTS, name);
const ALL_NAMES = [...FIELD_NAMES, ...Object.keys(PARTS).filter(isPart)];

const ALWAYS_PRESENT = new Set<Field>(['id', 'address_book', 'version']);

/** A name's stem: equal in any letter case, with any separators, and in the singular and the plural. */
function keyOf(name: string): string {
  return name
    .toLowerCase()
    .replace(/[\s_-]/g, '')
    .replace(/(?:ies|y|[es]+)$/, '');
}

function isCalled(known: FieldOrPart, key: string): boolean {
  const aliases = isPart(known) ? PARTS[known].aliases : (ALIASES[known] ?? '');
  return key !== '' && [known, ...aliases.split(' ')].some((name) => keyOf(name) === key);
}

/** `addresses.locality` means its last step. */
export function fieldNamed(name: string): FieldOrPart | undefined {
  const key = keyOf(name.slice(name.lastIndexOf('.') + 1));
  return ALL_NAMES.find((each) => isCalled(each, key));
}

/** An entry of an argument may hold several names, parted by commas. */
export function splitNames(entries: readonly string[]): string[] {
  return entries.flatMap((entry) => entry.split(',')).filter((name) => name.trim() !== '');
}

/** What an argument's names mean. */
export function fieldsNamed(names: readonly string[], argument: 'show' | 'has' | 'missing'): FieldOrPart[] {
  return splitNames(names).map((name) => {
    const known = fieldNamed(name);
    if (known) return known;
    throw badArgument(
      ['photo', 'picture', 'image', 'avatar'].map(keyOf).includes(keyOf(name))
        ? say`${argument} cannot take photo, because a listing never asks the server for photos.${advice('get_contact', say`get_contact says whether a contact has one.`)}`
        : say`${argument} holds ${quoted(name)}, which is no field of a contact. Use: ${join(FIELD_NAMES)}.`,
    );
  });
}

/** The fields that `show` names, or nothing for the usual summary. */
export function shownFields(show: readonly string[] | undefined): Field[] | undefined {
  const fields = fieldsNamed(show ?? [], 'show').map((name) => (isPart(name) ? PARTS[name].field : name));
  return fields.length > 0 ? fields : undefined;
}

/** Which fields and parts a contact has, as a digit for each, so that the index keeps little. */
export function presenceOf(contact: Contact): string {
  const holders: Partial<Record<Field, unknown>>[] = [contact, ...contact.other_jobs];
  const isPresent = (name: FieldOrPart): boolean =>
    isPart(name)
      ? PARTS[name].isIn(contact)
      : ALWAYS_PRESENT.has(name) || holders.some((values) => isFilled(values[name]));
  return ALL_NAMES.map((name) => (isPresent(name) ? '1' : '0')).join('');
}

function isFilled(value: unknown): boolean {
  return typeof value === 'object' && value !== null ? Object.keys(value).length > 0 : Boolean(value);
}

/** A test of what `presenceOf` gave. */
export function hasField(name: FieldOrPart): (presence: string) => boolean {
  const at = ALL_NAMES.indexOf(name);
  return (presence) => presence[at] === '1';
}
