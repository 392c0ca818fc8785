// The name parts, and all that follows from a change of name.
import { join, say, type Message } from '../../../messages/message.ts';
import { rowOf, TEXT_FIELDS } from '../../fields/kinds.ts';
import type { Contact, ContactEdit, NameParts, ValueComparer } from '../../fields/model.ts';
import { readFields } from '../../read/contact.ts';
import { fallbackName, isUnspaced, NAME_PARTS } from '../../read/names.ts';
import type { Card } from '../../syntax/card.ts';
import { badArgument } from '../arguments.ts';
import { keptBeside, singleChange, type Edited, type FieldChange } from '../change.ts';
import { clearText, setText, shownText } from '../text.ts';
import { holdsWords } from '../words.ts';
import { withoutStaleKeys } from './companions.ts';
import {
  companyLeftBehind,
  isMarkedAsCompany,
  isNamedAsCompany,
  withCompanyInParts,
  withCompanyMark,
} from './company.ts';
import { changedParts, followedName, isStandIn, unreflectedParts } from './display-name.ts';
import { hasLegalForm, splitName } from './split-name.ts';

/** `card` is `original` after the edit of every other field, a given `formatted_name` included. */
export function editName(
  original: Card,
  card: Card,
  edit: ContactEdit,
  comparer: ValueComparer,
): Edited & { remarks: Message[] } {
  const stored = readFields(original);
  const derived = derivedParts(card, stored, edit);
  const before = { ...stored, name_parts: derived ?? stored.name_parts };
  const parted = editParts(card, stored.name_parts, derived, edit, comparer);
  const named = editDisplayName(original, parted.card, before, edit, comparer);
  const mirrored = withCompanyInParts(named.card, stored, comparer);
  const after = readFields(mirrored.card);
  const sorted = withoutStaleKeys(mirrored.card, before, after);
  const marked = withCompanyMark(sorted.card, stored, after);
  return {
    card: marked.card,
    changes: [...parted.changes, ...named.changes, ...mirrored.changes],
    remarks: [
      ...leftBehind(before, after, edit),
      ...companyLeftBehind(marked.card, stored, after),
      ...sorted.remarks,
      ...marked.remarks,
    ],
  };
}

/** The parts of a display name that has none, where the edit needs them: phones show N and not FN. */
function derivedParts(card: Card, stored: Contact, edit: ContactEdit): NameParts | undefined {
  const name = shownText(card, 'formatted_name')?.trim();
  if (name === undefined) return undefined;
  const { given_name, family_name, ...others } = stored.name_parts;
  // Google and some imports put a whole name into one part. A call that gives a word of it as the other shows that.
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
  const getsFirstName =
    (stored.name === '' || isStandIn(stored.name, stored)) && name !== fallbackName(contact);
  return (namesAPart || getsFirstName) && holdsMainParts && mainParts.length < 2 ? parts : undefined;
}

function editParts(
  original: Card,
  stored: NameParts,
  derived: NameParts | undefined,
  edit: ContactEdit,
  comparer: ValueComparer,
): Edited {
  let card = original;
  const changes: FieldChange[] = [];
  for (const part of NAME_PARTS) {
    const isCleared = edit.clear?.includes(part) ?? false;
    const text = isCleared ? undefined : (edit[part] ?? derived?.[part]);
    if (text === undefined && !isCleared && !derived) continue;
    const edited = text === undefined ? clearText(card, part) : setText(card, part, text, comparer);
    card = edited.card;
    if (isCleared && stored[part] === undefined && derived?.[part])
      changes.push(singleChange(part, undefined, undefined));
    else if (isCleared || edit[part] !== undefined) changes.push(...edited.changes);
    else if (edited.changes.length > 0) {
      changes.push({
        field: part,
        action: 'followed',
        remarks: [say`The card had no name parts, so they are taken from the display name.`],
      });
    }
  }
  return { card, changes };
}

function editDisplayName(
  original: Card,
  card: Card,
  before: Contact,
  edit: ContactEdit,
  comparer: ValueComparer,
): Edited {
  const old = shownText(original, 'formatted_name');
  const after = readFields(card);
  const isCleared = edit.clear?.includes('formatted_name') ?? false;
  const name = isCleared
    ? fallbackName(after)
    : edit.formatted_name === undefined
      ? followedName(old, before, after)
      : undefined;
  if (name === '') {
    throw badArgument(
      say`clear`,
      say`cannot take formatted_name from a card that has nothing else to be named by.`,
    );
  }
  if (name === undefined) return { card, changes: [] };
  const edited = setText(card, 'formatted_name', name, comparer);
  return {
    card: edited.card,
    // The new name is made of card text, so the change does not have it.
    changes: edited.changes.map(({ field, remarks }) =>
      isCleared ? singleChange(field, undefined, old, remarks) : { field, action: 'followed', remarks },
    ),
  };
}

/** Remarks on what still says the old name. */
function leftBehind(before: Contact, after: Contact, edit: ContactEdit): Message[] {
  const changed = changedParts(before.name_parts, after.name_parts);
  // Without parts, the display name is what a phonetic name pronounces.
  const isRenamedWhole =
    Object.keys(before.name_parts).length === 0 &&
    before.name !== '' &&
    edit.formatted_name !== undefined &&
    before.name !== after.name;
  const remarks = TEXT_FIELDS.flatMap((field) => {
    const { pronounces } = rowOf(field);
    const phonetic: Partial<Record<typeof field, unknown>> = after;
    if (!pronounces || edit[field] !== undefined || phonetic[field] === undefined) return [];
    if (isRenamedWhole) return keptBeside('formatted_name', [field]);
    return changed.includes(pronounces) && before.name_parts[pronounces] !== undefined
      ? keptBeside(pronounces, [field])
      : [];
  });
  if (edit.formatted_name === undefined) {
    const oldCompany = before.organization === after.organization ? undefined : before.organization;
    const keepsCompany = oldCompany && after.name === before.name && holdsWords(after.name, oldCompany);
    const missed = [
      ...unreflectedParts(after.name, before.name_parts, after.name_parts),
      ...(keepsCompany ? (['organization'] as const) : []),
    ];
    if (missed.length > 0) {
      remarks.push(
        say`The display name did not follow the change of ${join(missed)}. Set formatted_name to change it too.`,
      );
    }
  } else if (before.name !== '' && before.name !== after.name) {
    const { given_name, family_name } = after.name_parts;
    const isOutOfStep = [given_name, family_name].some(
      (text) => text !== undefined && !holdsWords(after.name, text),
    );
    if (isOutOfStep && !changed.includes('given_name') && !changed.includes('family_name')) {
      remarks.push(
        say`The name parts were left as they are, and some apps show those. Set given_name and family_name too.`,
      );
    }
  }
  return remarks;
}
