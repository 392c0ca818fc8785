import type { Account } from '../../books/account/account.ts';
import type { Settings } from '../../config/settings.ts';
import type { Change, Creation, Outcome } from '../../books/write/change.ts';
import type { CallScope } from '../../books/model/call-scope.ts';
import type { HistoryReader } from '../../books/history/history.ts';
import type { Message } from '../../messages/message.ts';
import type { Proposal } from './proposal.ts';

export interface ToolContext extends CallScope {
  account: Account;
  settings: Settings;
  history: HistoryReader;
  review: ReviewState;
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

/** What handlers can see of the changes that were put to the person on the review page. */
export interface ReviewState {
  /** Those that are not made yet, in the order in which they will be. */
  waiting(): WaitingChange[];
  /** Newest first. */
  notMade(): NotMade[];
}

export interface NotMade {
  tool: string;
  id: string;
  /** One word, such as `declined` or `conflict`. */
  reason: string;
  explanation: Message;
}

export interface WaitingChange {
  key: string;
  plan: GuardedPlan;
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
  /** A delete as the review page shows it: as it will be once the changes before it are made. */
  afterWaiting?: Pick<GuardedPlan, 'change' | 'proposal'> & { restsOn: string[] };
  report(outcome: Outcome): Output;
}

/** A plan for a card that exists. */
export interface GuardedPlan extends Plan<object> {
  change: Exclude<Change, Creation>;
  proposal: Proposal;
}

export function subjectId({ change }: GuardedPlan): string {
  return change.subject.stored.location.id;
}

export function isGuarded(plan: Plan<object>): plan is GuardedPlan {
  return plan.change.kind !== 'create' && plan.proposal !== undefined;
}

export type ReadHandler<Args, Output> = (args: Args, context: ToolContext) => Promise<Output>;
export type WriteHandler<Args, Output> = (args: Args, context: ToolContext) => Promise<Plan<Output>>;
