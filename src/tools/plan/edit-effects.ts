// What an edit does, in our own words: for the person's dialog, and where it may not be what the caller meant.
import type { Contact, ContactEdit, ListFields, Previous, WritableField } from '../../vcard/fields/model.ts';
import { join, say, type Message } from '../../messages/message.ts';

const ENTRY_LISTS = ['emails', 'phones', 'urls', 'instant_messaging', 'related', 'addresses'] as const;
const LISTS = [...ENTRY_LISTS, 'categories'] as const;
const DATE_PARTS = ['year', 'month', 'day'] as const;

export interface Edited {
  edit: ContactEdit;
  changedFields: readonly WritableField[];
  previous: Previous;
  before: Contact;
  after: Contact;
}

export function effectsOf(edited: Edited): Message {
  const effects = edited.changedFields.map((field) => say`${field} (${effectOn(field, edited)})`);
  return join(effects, '; ');
}

function effectOn(field: WritableField, { edit, previous, before, after }: Edited): Message {
  const list = LISTS.find((name) => name === field);
  if (list) {
    const shown = (contact: Contact): string[] => contact[list].map((entry) => JSON.stringify(entry));
    const now = new Set(shown(after));
    const growth = after[list].length - before[list].length;
    const touched = shown(before).filter((entry) => !now.has(entry)).length;
    const removed = Math.max(-growth, Math.min(touched, edit.remove?.[list]?.length ?? 0));
    const counts = [
      [growth + removed, 'added'],
      [touched - removed, 'replaced'],
      [removed, 'removed'],
    ] as const;
    return join(counts.filter(([count]) => count > 0).map(([count, verb]) => say`${count} ${verb}`));
  }
  if (edit.clear?.includes(field)) return say`cleared`;
  if (previous[field] === undefined) return say`set`;
  if (field === 'note' && edit.note === undefined) return say`added to`;
  if (field !== 'birthday' && field !== 'anniversary') return say`replaced`;
  const lost = DATE_PARTS.filter((part) => before[field]?.[part] && !after[field]?.[part]);
  return lost.length > 0 ? say`replaced, and loses its ${join(lost)}` : say`replaced`;
}

export function surprisesOf({ edit, changedFields, before, after }: Edited): Message[] {
  const notes = entryRemarks(edit.add ?? {}, after);
  const renamedParts = changedFields.some((field) => field === 'given_name' || field === 'family_name');
  if (
    edit.formatted_name &&
    before.name !== after.name &&
    !renamedParts &&
    Object.keys(after.name_parts).length > 0
  ) {
    notes.push(
      say`The name parts were left as they are, and some apps show those. Set given_name and family_name too.`,
    );
  }
  const partsIn = ({ addresses }: Contact): number =>
    addresses.flatMap(({ region, postal_code, country }) => [region, postal_code, country]).filter(Boolean)
      .length;
  if (edit.add?.addresses && !edit.remove?.addresses && partsIn(after) < partsIn(before)) {
    notes.push(
      say`An address was replaced whole, and parts that were not given are gone. They are in previous.`,
    );
  }
  return notes;
}

/** Entries are stored as given, and these may need a second look. */
export function entryRemarks(given: ListFields, contact: Contact): Message[] {
  const notes = ENTRY_LISTS.filter(
    (list) =>
      given[list]?.some(({ preferred }) => preferred) &&
      contact[list].filter(({ preferred }) => preferred).length > 1,
  ).map(
    (list) =>
      say`Several ${list} are now preferred. Add the others again with preferred: false to leave one.`,
  );
  if (given.emails?.some(({ value }) => !/^[^\s<>:@]+@[^\s<>@]+$/.test(value.trim()))) {
    notes.push(say`A value in emails is not a bare e-mail address. It was stored as given.`);
  }
  return notes;
}
