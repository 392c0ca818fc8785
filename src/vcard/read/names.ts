import type { Contact, NameParts } from '../fields/model.ts';

/** In the order of N's components. */
export const NAME_PARTS = [
  'family_name',
  'given_name',
  'additional_names',
  'name_prefix',
  'name_suffix',
] as const;
export type NamePart = (typeof NAME_PARTS)[number];

const UNSPACED = /^[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Hangul}\u30fc]/u;

/** Chinese, Japanese and Korean names put the family name first, with no space after it. */
export function isUnspaced(...names: (string | undefined)[]): boolean {
  return names.every((name) => name !== undefined && UNSPACED.test(name));
}

export function joinName(parts: NameParts): string {
  const { name_prefix, given_name, additional_names, family_name, name_suffix } = parts;
  const middle = isUnspaced(family_name, given_name)
    ? [`${family_name}${given_name}`, additional_names]
    : [given_name, additional_names, family_name];
  return [name_prefix, ...middle, name_suffix]
    .map((part) => part?.trim())
    .filter(Boolean)
    .join(' ');
}

/** What a contact is called when it has no FN. */
export function fallbackName(contact: Omit<Contact, 'name'>): string {
  const { name_parts, organization, department, nicknames, emails, phones } = contact;
  const other = organization ?? department ?? nicknames[0] ?? emails[0]?.value ?? phones[0]?.value ?? '';
  return joinName(name_parts) || other.trim();
}
