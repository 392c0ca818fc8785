// What an edit does, and the sentences that say so. They name fields and properties, and never hold a value.
import { join, say, type Message } from '../../messages/message.ts';
import { rowOf, type KnownName } from '../fields/kinds.ts';
import type { ValueComparer, WritableField } from '../fields/model.ts';
import { linesNamed, type Card } from '../syntax/card.ts';

/** One thing that an edit does: to a single-valued field, or to one entry of a list. */
export interface FieldChange {
  readonly field: WritableField;
  /** `adjusted` keeps an entry's value. `followed` is a field that the call did not name, and has no values. */
  readonly action:
    | 'set'
    | 'replaced'
    | 'appended'
    | 'cleared'
    | 'added'
    | 'removed'
    | 'adjusted'
    | 'followed';
  /** The new value, with its types and label. It is made of the caller's arguments alone. */
  readonly value?: string;
  /** What is overwritten or removed. This is card text. */
  readonly old?: string;
  /** Sentences that name what is dropped, or kept although it may now be wrong. */
  readonly remarks: readonly Message[];
}

/** A card after the edit of one field. */
export interface Edited {
  readonly card: Card;
  readonly changes: readonly FieldChange[];
}

export interface EditContext {
  readonly comparer: ValueComparer;
  readonly now: Date;
  /** For a remark that belongs to no change. */
  readonly note: (message: Message) => void;
}

export function unchanged(card: Card): Edited {
  return { card, changes: [] };
}

/** The change of a single-valued field. Without a value, it is cleared. */
export function singleChange(
  field: WritableField,
  value: string | undefined,
  old: string | undefined,
  remarks: readonly Message[] = [],
): FieldChange {
  const action = value === undefined ? 'cleared' : old === undefined ? 'set' : 'replaced';
  return { field, action, value, old, remarks };
}

/** No sentence when there are no names. */
export function droppedWith(field: WritableField, names: readonly (KnownName | Message)[]): Message[] {
  return names.length === 0
    ? []
    : [say`What described the old value of ${field} goes with it: ${listed(names)}.`];
}

export function keptBeside(
  field: WritableField,
  names: readonly (KnownName | WritableField | Message)[],
): Message[] {
  return names.length === 0
    ? []
    : [say`Left as it is, although it may not fit the new ${field}: ${listed(names)}.`];
}

/** The card's properties that stay when the field changes, although they may then be wrong. */
export function outlasting(card: Card, field: WritableField): KnownName[] {
  return (rowOf(field).outlasting ?? []).filter((name) => linesNamed(card, name).length > 0);
}

function listed(names: readonly (KnownName | WritableField | Message)[]): Message {
  const messages = names.map((name) => (typeof name === 'string' ? say`${name}` : name));
  return join(distinct(messages));
}

export function distinct(messages: readonly Message[]): Message[] {
  return [...new Map(messages.map((message) => [message.render(), message])).values()];
}
