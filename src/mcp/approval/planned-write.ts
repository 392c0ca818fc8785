// A write from its plan to its outcome: check, approve, commit.
import type { Committer } from '../../books/write/committer.ts';
import type { Change, Outcome } from '../../books/write/change.ts';
import { ownConflict } from '../../books/write/conflict.ts';
import { Failure, isFailure } from '../../messages/failure.ts';
import { say } from '../../messages/message.ts';
import type { Plan } from '../../tools/contract/handler.ts';
import { Approval } from './approval.ts';
import type { Approver, GuardedCall } from './approver.ts';
import { checkName } from './expected-name.ts';

export interface PlannedWrite {
  call: GuardedCall;
  plan: Plan<object>;
  /** What the call's token was given for. */
  redeemed: Approval | undefined;
  /** The `performance.now()` before the handler ran. */
  startedAt: number;
  /** Runs the handler again. */
  planAgain: () => Promise<Plan<object>>;
}

/** Gives the plan that was carried out, which is a later one where a write of ours came in between. */
export async function carryOut(
  write: PlannedWrite,
  approver: Approver,
  committer: Committer,
): Promise<{ plan: Plan<object>; outcome: Outcome }> {
  const { call, startedAt } = write;
  let { plan } = write;
  await committer.check(plan.change, call.signal);
  const approval = await approve(write, approver);

  const replan = async (): Promise<Change> => {
    plan = await write.planAgain().catch((error: unknown) => {
      // The arguments were good for the card that was approved.
      throw isFailure(error, 'bad_argument') ? ownConflict() : error;
    });
    if (!plan.proposal || !approval?.covers(plan.proposal)) throw ownConflict();
    return plan.change;
  };
  const options = { tool: call.tool.name, signal: call.signal, startedAt, approved: approval?.card, replan };
  const outcome = await committer.commit(plan.change, options);
  return { plan, outcome };
}

/** A create needs no approval. */
async function approve(
  { call, plan, redeemed }: PlannedWrite,
  approver: Approver,
): Promise<Approval | undefined> {
  const { change, proposal } = plan;
  if (change.kind === 'create') return undefined;
  if (!call.tool.guarded || !proposal)
    throw new TypeError('Only a guarded tool may change an existing card.');

  const { stored, card } = change.subject;
  if (redeemed) {
    // A card that has changed is for the committer, which knows whether the change was ours.
    if (redeemed.card !== stored.fingerprint() || redeemed.matches(proposal)) return redeemed;
    throw new Failure(
      'not_approved',
      say`The plan has changed since confirm_token was given, because other cards have. Call again without it, and tell the person the new plan.`,
    );
  }
  const expected = call.args.expected_name;
  if (typeof expected === 'string') checkName(expected, card);
  const approval = new Approval(stored, proposal);
  if (change.kind !== 'none') await approver.ask(call, proposal, approval);
  return approval;
}
