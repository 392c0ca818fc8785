// An edit of a contact as the lines of a question, and as the effects that an approval covers.
import type { Settings } from '../../../config/settings.ts';
import { say, type Message } from '../../../messages/message.ts';
import type { FieldChange } from '../../../vcard/edit/change.ts';
import type { Contact, Entry, WritableField } from '../../../vcard/fields/model.ts';
import { readContact } from '../../../vcard/read/contact.ts';
import type { Card } from '../../../vcard/syntax/card.ts';
import type { ChangeLine } from '../../contract/proposal.ts';
import { photosOf } from '../restorable.ts';
import { oldValue } from './values.ts';
import { whosePhoto } from './who.ts';

const WORDS = {
  set: say`set`,
  replaced: say`replaced`,
  appended: say`added to`,
  cleared: say`cleared`,
  added: say`added`,
  removed: say`removed`,
  adjusted: say`adjusted`,
  followed: say`changed to match`,
} satisfies Record<FieldChange['action'], Message>;

export function contactLines(
  changes: readonly FieldChange[],
  photoSource: Card | undefined,
  settings: Settings,
): ChangeLine[] {
  return changes.map(({ field, action, value, old, remarks }) => ({
    field: say`${field}`,
    action: WORDS[action],
    given: value,
    onCard: oldValue(old, settings),
    others: field === 'photo' && photoSource ? whosePhoto(readContact(photoSource), settings) : undefined,
    remarks,
  }));
}

/** An undo's values are card text, so its question names only the fields. */
export function undoLines(fields: readonly WritableField[]): ChangeLine[] {
  const names = fields.length > 0 ? fields.map((field) => say`${field}`) : [say`other properties`];
  return names.map((field) => ({ field, action: say`put back` }));
}

export function contactEffects(changes: readonly FieldChange[], before: Card, after: Card): string[] {
  const [was, is] = [readContact(before), readContact(after)];
  const effects = changes.map(({ field, action, value, old, remarks }) => [
    [field, action, value, old, remarks.map((remark) => remark.render())],
    field === 'photo' && [photosOf(before), photosOf(after)],
    field === 'formatted_name' && action === 'followed' && wordsBesideParts(was),
  ]);
  const stillPreferred = new Set(preferredIn(is));
  const demoted = preferredIn(was).filter((entry) => !stillPreferred.has(entry));
  return [...effects, ...demoted].map((effect) => JSON.stringify(effect));
}

/** These stay as they are while a display name follows its parts, and change when somebody sets it. */
function wordsBesideParts({ name, name_parts }: Contact): string[] {
  const parts = new Set(Object.values(name_parts).flatMap((part: string) => part.split(/[\s,]+/)));
  return name.split(/[\s,]+/).filter((word) => !parts.has(word));
}

/** Preferring one entry overwrites the preference for another, which the edit does not name. */
function preferredIn(contact: Contact): string[] {
  return Object.entries(contact).flatMap(([field, entries]: [string, unknown]) =>
    Array.isArray(entries)
      ? entries
          .filter((entry: Partial<Entry>) => entry.preferred)
          .map((entry) => JSON.stringify([field, entry]))
      : [],
  );
}
