// What a guarded tool wants to do, as data. mcp/approval puts it into words for the person.
import type { Message } from '../../messages/message.ts';
import type { Contact } from '../../vcard/fields/model.ts';

export type Named = Pick<Contact, 'name' | 'name_parts'>;

/** Who joins or leaves a group. An address is a member such as `mailto:`, which has no card. */
export interface Members {
  cards: readonly { read(): Named }[];
  addresses: readonly string[];
}

/**
 * One change: to a field, to an entry of a list, or to some members of a group. `old`, `members` and `photoOf`
 * are card text, and are for the person alone.
 */
export interface ChangeLine {
  field: Message;
  action: Message;
  /** How many entries the line stands for, where it counts them. */
  count?: number;
  /** The new value as the caller gave it. */
  given?: string;
  old?: string;
  members?: Members;
  photoOf?: Named;
  /** What the change drops, or keeps although it may now be wrong. */
  remarks?: readonly Message[];
}

export interface Proposal {
  /** The operation and the book. */
  heading: Message;
  /** How many groups name the contact, where that is known. */
  groups?: number;
  changes: readonly ChangeLine[];
  warnings: readonly Message[];
  /** The id of the card whose photo is copied. */
  photoFrom?: string;
  /** Each thing that the write does, with what it overwrites. An approval covers these and no others. Never shown. */
  effects: readonly string[];
  /** What the write costs elsewhere in the account, in the same way. Absent where the index did not say in time. */
  risks?: readonly string[];
}
