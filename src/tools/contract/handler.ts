import type { Account } from '../../books/account/account.ts';
import type { Settings } from '../../config/settings.ts';
import type { Change, Outcome } from '../../books/write/change.ts';
import type { CallScope } from '../../books/model/call-scope.ts';
import type { HistoryReader } from '../../books/history/history.ts';
import type { Message } from '../../messages/message.ts';
import type { Proposal } from './proposal.ts';

export interface ToolContext extends CallScope {
  account: Account;
  settings: Settings;
  history: HistoryReader;
  /** False where no person will see the question, so that nothing need be read for their sake. */
  asksPerson: boolean;
  /** What the previous page's rows carried. */
  carried?: string;
  /** Adds a remark to the result's `notes`. */
  note: (message: Message) => void;
  /** Marks the result as given before an index had loaded: `loading`, a note, and for a page a cursor but no total. */
  markLoading: () => void;
  /** Whether a result has room for this value of an output field. */
  fits: (field: string, value: unknown) => boolean;
}

export interface Image {
  data: Buffer;
  mediaType: string;
}

/** A write that has not happened yet. The pipeline approves and commits it. */
export interface Plan<Output> {
  change: Change;
  /** Every guarded tool gives one. */
  proposal?: Proposal;
  report(outcome: Outcome): Output;
}

export type ReadHandler<Args, Output> = (args: Args, context: ToolContext) => Promise<Output>;
export type WriteHandler<Args, Output> = (args: Args, context: ToolContext) => Promise<Plan<Output>>;
