import { cleanLine } from '../../untrusted/clean.ts';
import type { Address, CardDate, Contact, Entry } from '../../vcard/fields/model.ts';

type Cell = (contact: Contact) => string | undefined;
type Tagged = Omit<Entry, 'value'>;

/** Each column by its heading. One has the preferred entry of a list, and an `all_` column has them all. */
export function csvColumns(callingCodes: ReadonlySet<string>): Record<string, Cell> {
  const phone = (phones: readonly Entry[]): string =>
    asText(cleanLine(preferred(phones)?.value ?? '').trim(), callingCodes);
  const address =
    (part: Exclude<keyof Address, keyof Tagged>): Cell =>
    ({ addresses }) =>
      preferred(addresses, 'home')?.[part];
  return {
    name: ({ name }) => name,
    name_prefix: ({ name_parts }) => name_parts.name_prefix,
    given_name: ({ name_parts }) => name_parts.given_name,
    additional_names: ({ name_parts }) => name_parts.additional_names,
    family_name: ({ name_parts }) => name_parts.family_name,
    name_suffix: ({ name_parts }) => name_parts.name_suffix,
    nickname: ({ nicknames }) => nicknames[0],
    organization: ({ organization }) => organization,
    department: ({ department }) => department,
    title: ({ title }) => title,
    email: ({ emails }) => preferred(emails)?.value,
    phone: ({ phones }) =>
      phone(phones.filter(({ types }) => !types.includes('fax') || types.includes('voice'))),
    mobile: ({ phones }) => phone(phones.filter(({ types }) => types.includes('cell'))),
    street: address('street'),
    extended: address('extended'),
    po_box: address('po_box'),
    postal_code: address('postal_code'),
    locality: address('locality'),
    region: address('region'),
    country: address('country'),
    url: ({ urls }) => preferred(urls)?.value,
    birthday: ({ birthday }) => birthday && dateText(birthday),
    anniversary: ({ anniversary }) => anniversary && dateText(anniversary),
    deceased: ({ deceased }) => (deceased ? 'yes' : ''),
    categories: ({ categories }) => categories.join(', '),
    all_emails: ({ emails }) => listed(emails, ({ value }) => value),
    all_phones: ({ phones }) => listed(phones, ({ value }) => value),
    all_addresses: ({ addresses }) => listed(addresses, addressText),
    note: ({ note }) => note,
  };
}

/** The entry marked as preferred, else the first with this type or label, else the first. */
function preferred<Item extends Tagged>(entries: readonly Item[], type?: 'home'): Item | undefined {
  return (
    entries.find((entry) => entry.preferred) ??
    entries.find(({ types, label }) => type && (types.includes(type) || label?.toLowerCase() === type)) ??
    entries[0]
  );
}

/** Each value as stored, after its label or types. */
function listed<Item extends Tagged>(entries: readonly Item[], textOf: (entry: Item) => string): string {
  const kindOf = ({ label, types }: Item): string =>
    label ?? (types.filter((type) => type !== 'internet' && type !== 'voice').join(' ') || 'other');
  return entries.map((entry) => `${kindOf(entry)}: ${textOf(entry)}`).join(' | ');
}

function addressText({ street, extended, po_box, postal_code, locality, region, country }: Address): string {
  return [street, extended, po_box, postal_code, locality, region, country].filter(Boolean).join(', ');
}

/**
 * A phone number that a spreadsheet leaves alone and a person can dial. A leading plus would start a formula,
 * so the calling code is put in brackets. Bare digits would lose their zeros, so they get a space.
 */
function asText(number: string, callingCodes: ReadonlySet<string>): string {
  const digits = /^\+\s?(\d{1,3})/.exec(number)?.[1];
  if (digits === undefined) return number.replace(/^(\d+)(\d{4})$/, '$1 $2');
  const code = [digits.slice(0, 1), digits.slice(0, 2)].find((start) => callingCodes.has(start)) ?? digits;
  return `(+${code}) ${number.slice(number.indexOf(code) + code.length).replace(/^[\s./-]+/, '')}`;
}

/** ISO 8601, except that a date without a year is in words, because `--04-15` would be a formula. */
function dateText({ year, month, day, text }: CardDate): string {
  if (text !== undefined) return text;
  if (year !== undefined) {
    return [year, month, day].flatMap((part) => part?.toString().padStart(2, '0') ?? []).join('-');
  }
  const monthName = month && new Date(2000, month - 1).toLocaleString('en', { month: 'long' });
  return [day, monthName].filter(Boolean).join(' ');
}
