// An edit of a contact as the lines of a question, and as the effects that an approval covers.
import { say, type Message } from '../../messages/message.ts';
import type { FieldChange } from '../../vcard/edit/changes.ts';
import type { Contact } from '../../vcard/fields/model.ts';
import { readContact } from '../../vcard/read/contact.ts';
import type { Card } from '../../vcard/syntax/card.ts';
import type { ChangeLine } from '../handler/proposal.ts';
import { photosOf } from './restorable.ts';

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

export function contactLines(changes: readonly FieldChange[], photoSource: Card | undefined): ChangeLine[] {
  return changes.map(({ field, action, given, old, remarks }) => ({
    field: say`${field}`,
    action: WORDS[action],
    given,
    old,
    photoOf: field === 'photo' && photoSource ? readContact(photoSource) : undefined,
    remarks,
  }));
}

/** An undo's values are card text, so its question names only the fields. */
export function undoLines(changes: readonly FieldChange[]): ChangeLine[] {
  if (changes.length === 0) return [{ field: say`other properties`, action: say`put back` }];
  return changes.map(({ field, action }) => ({
    field: say`${field}`,
    action: action === 'cleared' || action === 'removed' ? say`removed` : say`put back`,
  }));
}

export function contactEffects(changes: readonly FieldChange[], before: Card, after: Card): string[] {
  const was = readContact(before);
  const effects = changes.map(({ field, action, given, old, remarks }) => [
    [field, action, given, old, remarks.map((remark) => remark.render())],
    field === 'photo' && [photosOf(before), photosOf(after)],
    field === 'formatted_name' && action === 'followed' && wordsBesideParts(was),
  ]);
  return effects.map((effect) => JSON.stringify(effect));
}

/** These stay as they are while a display name follows its parts, and change when somebody sets it. */
function wordsBesideParts({ name, name_parts }: Contact): string[] {
  const parts = new Set(Object.values(name_parts).flatMap((part: string) => part.split(/[\s,]+/)));
  return name.split(/[\s,]+/).filter((word) => !parts.has(word));
}
