// The name parts, and all that follows from a change of name.
import { say } from '../../../messages/message.ts';
import type { Contact, ContactEdit, NameParts } from '../../fields/model.ts';
import { readFields } from '../../read/contact.ts';
import { fallbackName, isUnspaced, NAME_PARTS } from '../../read/names.ts';
import type { Card } from '../../syntax/card.ts';
import { styleOf, writeLine } from '../../syntax/serialize.ts';
import { badValue } from '../arguments.ts';
import { isCompanyMark } from '../losses.ts';
import { holdsWords, type ValueComparer } from '../matching.ts';
import { addLines, removeLines } from '../revise.ts';
import { clearTexts, setText, shownText } from '../text.ts';
import { followedName, isStandIn } from './display-name.ts';
import { withoutStaleKeys } from './sort-keys.ts';
import { hasLegalForm, splitName } from './split-name.ts';

/** `edited` is `original` after the edit of every other field, a given `formatted_name` included. */
export function editName(original: Card, edited: Card, edit: ContactEdit, comparer: ValueComparer): Card {
  const stored = readFields(original);
  const derived = derivedParts(edited, stored, edit);
  const before = { ...stored, name_parts: derived ?? stored.name_parts };
  let card = edited;
  for (const part of NAME_PARTS) {
    const isCleared = edit.clear?.includes(part) ?? false;
    const text = isCleared ? undefined : (edit[part] ?? derived?.[part]);
    if (text !== undefined) card = setText(card, part, text, comparer);
    else if (isCleared || derived) card = clearTexts(card, [part]);
  }

  const name = edit.clear?.includes('formatted_name')
    ? fallbackName(readFields(card))
    : edit.formatted_name === undefined
      ? followedName(shownText(original, 'formatted_name'), before, readFields(card))
      : undefined;
  if (name === '')
    throw badValue(
      say`clear`,
      say`cannot take formatted_name from a card that has nothing else to be named by.`,
    );
  if (name !== undefined) card = setText(card, 'formatted_name', name, comparer);

  card = withCompanyInParts(card, stored, comparer);
  const after = readFields(card);
  return withCompanyMark(withoutStaleKeys(card, before, after), stored, after);
}

/** Splits the display name when the card has no name parts and the edit needs them, since phones show N and not FN. */
function derivedParts(card: Card, stored: Contact, edit: ContactEdit): NameParts | undefined {
  const name = shownText(card, 'formatted_name')?.trim();
  if (name === undefined) return undefined;
  const { given_name, family_name, ...others } = stored.name_parts;
  // Google and some imports put the whole name into one part. It is split when the call gives a word of it as the other.
  const [whole, empty] =
    given_name === undefined
      ? (['family_name', 'given_name'] as const)
      : (['given_name', 'family_name'] as const);
  const isUnsplit =
    stored.name_parts[whole] === name &&
    stored.name_parts[empty] === undefined &&
    edit[whole] === undefined &&
    holdsWords(name, edit[empty] ?? '');
  if ((given_name ?? family_name) !== undefined && !isUnsplit) return undefined;

  const contact = readFields(card);
  const isCompany =
    isMarkedAsCompany(card) ||
    hasLegalForm(name) ||
    [contact, stored].some((each) => isNamedAsCompany({ ...each, name }));
  if (isCompany) return undefined;
  const mainParts = [edit.given_name, edit.family_name].filter((text) => text !== undefined);
  const holdsMainParts = mainParts.every((text) => holdsWords(name, text));
  const parts = { ...splitName(name, edit), ...others };
  const namesAPart = NAME_PARTS.some(
    (part) => edit[part] !== undefined || (edit.clear?.includes(part) && parts[part]),
  );
  if (edit.formatted_name === undefined) {
    // Nothing shows where an unspaced name's family name ends.
    const isUnclear = isUnspaced(name) && parts.family_name === undefined && !holdsMainParts;
    return namesAPart && !isUnclear && !isStandIn(name, stored) ? parts : undefined;
  }
  const wasNameless =
    (stored.name === '' || isStandIn(stored.name, stored)) && name !== fallbackName(contact);
  return (namesAPart || wasNameless) && holdsMainParts && mainParts.length < 2 ? parts : undefined;
}

export function isMarkedAsCompany({ lines }: Card): boolean {
  return lines.some((line) => isCompanyMark(line) || (line.name === 'KIND' && /^org\s*$/i.test(line.text)));
}

export function isNamedAsCompany({ name, organization }: Contact): boolean {
  return name.trim().toLowerCase() === organization?.trim().toLowerCase();
}

/** Some apps repeat a company's name in N, and phones show that, so a rename changes it too. */
function withCompanyInParts(card: Card, before: Contact, comparer: ValueComparer): Card {
  if (!isNamedAsCompany(before)) return card;
  const { name, organization, name_parts } = readFields(card);
  const [part, other] = NAME_PARTS.filter((each) => name_parts[each] !== undefined);
  const repeatsOldName = part !== undefined && !other && name_parts[part] === before.name;
  return repeatsOldName && name === organization ? setText(card, part, name, comparer) : card;
}

/** Without the mark, Apple's apps show a company's card as a person's without a name. With it, they show only ORG. */
function withCompanyMark(card: Card, before: Contact, after: Contact): Card {
  const marks = card.lines.filter(isCompanyMark);
  const hasPerson = (after.name_parts.given_name ?? after.name_parts.family_name) !== undefined;
  if (marks.length === 0) {
    const becameCompany = !hasPerson && isNamedAsCompany(after) && !isNamedAsCompany(before);
    return becameCompany
      ? addLines(card, [writeLine({ spelling: 'X-ABShowAs', value: 'COMPANY' }, styleOf(card))])
      : card;
  }
  const lostCompany = before.organization !== undefined && after.organization === undefined;
  const becamePerson =
    hasPerson && isNamedAsCompany(before) && !isNamedAsCompany(after) && before.name !== after.name;
  return lostCompany || becamePerson ? removeLines(card, marks) : card;
}
