// A company's card: Apple's mark on it, and the places that repeat its name.
import { say, type Message } from '../../../messages/message.ts';
import type { Contact, ValueComparer } from '../../fields/model.ts';
import { readFields } from '../../read/contact.ts';
import { NAME_PARTS } from '../../read/names.ts';
import type { Card } from '../../syntax/card.ts';
import type { Line } from '../../syntax/line.ts';
import { styleOf, writeLine } from '../../syntax/serialize.ts';
import { unchanged, type Edited } from '../change.ts';
import { addLines, removeLines } from '../revise.ts';
import { setText } from '../text.ts';
import type { Remarked } from './companions.ts';

function isCompanyMark({ name, text }: Line): boolean {
  return name === 'X-ABSHOWAS' && text.trim().toUpperCase() === 'COMPANY';
}

export function isMarkedAsCompany({ lines }: Card): boolean {
  return lines.some((line) => isCompanyMark(line) || (line.name === 'KIND' && /^org\s*$/i.test(line.text)));
}

export function isNamedAsCompany({ name, organization }: Contact): boolean {
  return name.trim().toLowerCase() === organization?.trim().toLowerCase();
}

/** Without the mark, Apple's apps show a company's card as a person's without a name. With it, they show only ORG. */
export function withCompanyMark(card: Card, before: Contact, after: Contact): Remarked {
  const marks = card.lines.filter(isCompanyMark);
  const hasPerson = (after.name_parts.given_name ?? after.name_parts.family_name) !== undefined;
  if (marks.length === 0) {
    if (hasPerson || !isNamedAsCompany(after) || isNamedAsCompany(before)) return { card, remarks: [] };
    return {
      card: addLines(card, [writeLine({ spelling: 'X-ABShowAs', value: 'COMPANY' }, styleOf(card))]),
      remarks: [],
    };
  }
  const lostCompany = before.organization !== undefined && after.organization === undefined;
  const becamePerson =
    hasPerson && isNamedAsCompany(before) && !isNamedAsCompany(after) && before.name !== after.name;
  if (!lostCompany && !becamePerson) return { card, remarks: [] };
  return {
    card: removeLines(card, marks),
    remarks: [say`The card is no longer marked as a company's (X-ABShowAs).`],
  };
}

/** Apps that need an N repeat a company's name in it, and phones show that. */
export function withCompanyInParts(card: Card, before: Contact, comparer: ValueComparer): Edited {
  const { name, organization, name_parts } = readFields(card);
  const [part, other] = NAME_PARTS.filter((each) => name_parts[each] !== undefined);
  const isRenamed = isNamedAsCompany(before) && name === organization && name !== before.name;
  if (!isRenamed || !part || other || name_parts[part] !== before.name) return unchanged(card);
  const edited = setText(card, part, name, comparer);
  return {
    card: edited.card,
    changes: edited.changes.map(({ field, remarks }) => ({ field, action: 'followed', remarks })),
  };
}

export function companyLeftBehind(card: Card, before: Contact, after: Contact): Message[] {
  return isMarkedAsCompany(card) &&
    isNamedAsCompany(before) &&
    after.organization === before.organization &&
    !isNamedAsCompany(after)
    ? [say`The organization was left as it is, and Apple's apps show that as a company's name. Set it too.`]
    : [];
}
