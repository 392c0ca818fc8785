import type { Card } from '../syntax/card.ts';
import type { Line } from '../syntax/line.ts';
import type { Contact, NameParts } from '../fields/model.ts';
import { meaningOf, valueText } from '../fields/vendors.ts';

/** In the order of N's components. */
export const NAME_PARTS = [
  'family_name',
  'given_name',
  'additional_names',
  'name_prefix',
  'name_suffix',
] as const;

const UNSPACED = /^[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Hangul}\u30fc]/u;

/** The lines of a structured property that have some component. */
export function structuredLines(card: Card, name: 'N' | 'ORG'): Line[] {
  return card.lines.filter(
    (line) => line.name === name && line.components.some((text) => text.trim() !== ''),
  );
}

export function readNameParts(card: Card): NameParts {
  const texts = structuredLines(card, 'N')[0]?.components ?? [];
  const parts: NameParts = {};
  for (const [index, part] of NAME_PARTS.entries()) if (texts[index]?.trim()) parts[part] = texts[index];
  return parts;
}

export function readOrganization(line: Line | undefined): Pick<Contact, 'organization' | 'department'> {
  const [name = '', ...units] = line?.components ?? [];
  const department = units.filter((unit) => unit.trim() !== '').join(', ');
  return { ...(name.trim() !== '' && { organization: name }), ...(department !== '' && { department }) };
}

/** The items of a NICKNAME or CATEGORIES line. */
export function listItems(line: Line): string[] {
  const items =
    meaningOf(line)?.component === undefined
      ? line.split(',').map((item) => line.textOf(item))
      : [valueText(line)];
  return items.map((item) => item.trim()).filter((item) => item !== '');
}

export function nicknameLines(card: Card): Line[] {
  return card.lines.filter((line) => meaningOf(line)?.field === 'nicknames' && listItems(line).length > 0);
}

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

/**
 * Apple's apps show N and ignore FN. A name that exists only as FN therefore goes into the given name, whole,
 * as Google writes it: splitting it would be a guess.
 */
export function nameForEmptyN(contact: Contact): string | undefined {
  const hasParts = Object.keys(contact.name_parts).length > 0;
  return hasParts || contact.name === fallbackName(contact) ? undefined : contact.name;
}
