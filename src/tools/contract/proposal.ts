// What a guarded tool puts to the person before it writes.
import type { Message } from '../../messages/message.ts';

/**
 * Words that derive from a card and are for the person alone. This is no `Message` and `say` does not take it,
 * so it has no way into an error, a note or a token's plan.
 */
export class PersonalText {
  readonly #text: string;

  constructor(text: string) {
    this.#text = text;
  }

  reveal(): string {
    return this.#text;
  }
}

/** One change: to a field, to an entry of a list, or to some members of a group. */
export interface ChangeLine {
  field: Message;
  action: Message;
  /** How many entries the line stands for, where it counts them. */
  count?: number;
  /** The new value as the caller gave it. */
  given?: string;
  /** What the card has now. */
  onCard?: PersonalText;
  /** The other cards involved: who joins or leaves a group, or whose photo is copied. */
  others?: PersonalText;
  /** What the change drops, or keeps although it may now be wrong. */
  remarks?: readonly Message[];
}

export interface Proposal {
  /** The operation and the book. */
  heading: Message;
  who: PersonalText;
  changes: readonly ChangeLine[];
  warnings: readonly Message[];
  /** Each thing that the write does, with what it overwrites. An approval covers these and no others. Never shown. */
  effects: readonly string[];
  /** What the write costs elsewhere in the account, in the same way. Absent where the index did not say in time. */
  risks?: readonly string[];
}
