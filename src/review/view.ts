// What the review page is sent, and what it sends back. The server and the page's own code share these types.

/** All that the page shows at first. It holds no card text but initials. */
export interface View {
  /** `CARDDAV_ACCOUNT_NAME`, if it is set. */
  account?: string;
  startsWithNames: boolean;
  /** False where the history ends with this process. */
  keepsHistory: boolean;
  /** The changes that were put to the person, in the order in which they came and are made. */
  changes: ChangeView[];
  /** The history's other writes, newest first. */
  earlier: WriteView[];
}

interface Item {
  key: string;
  action: 'create' | 'update' | 'delete' | 'move';
  kind: 'contact' | 'group';
  /** The operation and the book, in our own words. */
  heading: string;
  /** At most two letters. Empty for a name in a script that has no initials. */
  initials: string;
  /** The server's answer left it open whether the write took effect. */
  isUnconfirmed: boolean;
  /** Absent where there is nothing to undo, or the settings do not allow it. */
  undo?: { state: 'possible' | 'running' | 'done' } | { state: 'failed'; reason: string };
}

export interface ChangeView extends Item {
  /** `held_back`: approved, but a change that it rests on was not made. */
  state: 'waiting' | 'approved' | 'made' | 'declined' | 'withdrawn' | 'failed' | 'held_back';
  /** Why it was not made, or what there is to say about a write that was. */
  reason?: string;
  /** Counts the presses of the button, from 1. Changes that were answered together share it. */
  round?: number;
  /** Such as "3 phones, 2 e-mails, a photo, in 2 groups". */
  shape: string;
  lines: LineView[];
  /** As things will be once the changes in `restsOn` are made. */
  warnings: string[];
  /** The keys of earlier changes without which this delete loses more. A merge's update is one. */
  restsOn: string[];
  /** What the delete loses without them. */
  warningsAlone: string[];
}

export interface LineView {
  field: string;
  /** Such as "added" or "replaced". */
  action: string;
  count?: number;
  /** The assistant's value: cleaned, on one line and cut. */
  given?: string;
  /** The assistant's value raised a signal, and is left out. */
  withheld?: boolean;
  /** The initials of the other cards involved. */
  others?: string;
  remarks: string[];
}

export interface WriteView extends Item {
  /** ISO 8601. */
  time: string;
  changedFields: string[];
}

/** An item's card, sent only once the person asks for names. Every text but `field` and `signals` is a stranger's, cleaned. */
export interface CardView {
  name: string;
  /** Job title and company. */
  subtitle: string;
  /** The name of its address book, and for a move then the destination's. */
  books: string[];
  signals: string[];
  /** Whether `Desk.photo` has an image for that side. */
  photo: Record<Side, boolean>;
  /** Each changed field, a value a line. A delete or a move has all its fields, and an earlier write lacks `after`. */
  fields: { field: string; before: string[]; after?: string[] }[];
}

export type Side = 'before' | 'after';

/** One press of a button. It names the changes that the person saw, so that none that came since is answered. */
export interface Answer {
  approve: string[];
  /** Those of `approve` that the person ticked although a change in their `restsOn` is not ticked. */
  alone: string[];
  decline: string[];
}

/** What the person has set so far. The server keeps it, so that a reload or a new tab goes on from there. */
export interface Choices {
  unticked: string[];
  /** As in `Answer`. */
  alone: string[];
  showsNames?: boolean;
}

/** A line of the stream that keeps a tab current. `replaced` tells a hidden tab that a new one has taken over. */
export type News = { view: View; choices: Choices } | 'replaced';
