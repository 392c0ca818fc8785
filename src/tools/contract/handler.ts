import type { Account } from '../../books/account/account.ts';
import type { Change, Outcome } from '../../books/write/change.ts';
import type { Work } from '../../books/model/call-scope.ts';
import type { Words } from '../../messages/message.ts';

export interface ToolContext extends Work {
  account: Account;
  serverSearch: boolean;
  /** What the previous page's rows carried. */
  carried?: string;
  /** Adds a remark to the result's `notes`. */
  note: (words: Words) => void;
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
  /** For a guarded tool: the operation, the book, and the fields and counts affected. */
  summary?: Words;
  report(outcome: Outcome): Output;
}

export type ReadHandler<Args, Output> = (args: Args, context: ToolContext) => Promise<Output>;
export type WriteHandler<Args, Output> = (args: Args, context: ToolContext) => Promise<Plan<Output>>;
