import type { Message } from '../../messages/message.ts';
import type { WritableField } from '../fields/model.ts';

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
  /** Sentences that name what is dropped, or kept although it may now be wrong. They hold no values. */
  readonly remarks: readonly Message[];
}
