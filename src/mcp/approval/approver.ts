// A write from its plan to its outcome: who is asked, and what happens once they have agreed.
import type { Change } from '../../books/write/change.ts';
import type { Committer } from '../../books/write/committer.ts';
import { ownConflict } from '../../books/write/failures.ts';
import type { Settings } from '../../config/settings.ts';
import { cancelled } from '../../dav/http/failures.ts';
import { APPROVAL_MS } from '../../limits.ts';
import type { ToolDefinition } from '../../manifest/definition.ts';
import { badArgument, Failure, isFailure } from '../../messages/failure.ts';
import { say, trusted } from '../../messages/message.ts';
import { canOpenBrowser } from '../../review/browser.ts';
import { fingerprint } from '../../tools/arguments/fingerprint.ts';
import { type GuardedPlan, isGuarded, type Plan } from '../../tools/handler/handler.ts';
import { Approval, ConfirmTokens } from './approval.ts';
import type { Ask, Verdict } from './verdict.ts';
import { ConfirmCommand } from './confirm-command.ts';
import { checkName } from './question/who.ts';
import { planForModel, questionForPerson } from './question/wording.ts';
import { nobodyToAsk, type Queued, type Review } from './review.ts';
import type { Made, Request } from './waiting-list.ts';

/** Room for the sentences around a token's plan. */
const TOKEN_TEXT_BYTES = 400;

export interface GuardedCall {
  tool: ToolDefinition;
  args: Record<string, unknown>;
  signal: AbortSignal;
  /** The host's dialog, if it has one. */
  dialog: Ask | undefined;
}

export interface PlannedWrite {
  call: GuardedCall;
  plan: Plan<object>;
  /** What the call's token was given for. */
  redeemed: Approval | undefined;
  /** The `performance.now()` before the handler ran. */
  startedAt: number;
  /** Runs the handler again. */
  planAgain: (signal: AbortSignal) => Promise<Plan<object>>;
}

/** Under default settings a model has no way to approve its own change. */
export class Approver {
  readonly #settings: Settings;
  readonly #committer: Committer;
  readonly #review: Review;
  readonly #command: ConfirmCommand | undefined;
  readonly #tokens = new ConfirmTokens();

  constructor(settings: Settings, committer: Committer, review: Review) {
    const { confirmCommand } = settings;
    this.#settings = settings;
    this.#committer = committer;
    this.#review = review;
    this.#command = confirmCommand === undefined ? undefined : new ConfirmCommand(confirmCommand);
  }

  /** False where the caller approves, with a token. */
  asksPerson({ args }: GuardedCall): boolean {
    return this.#settings.elicitation || this.#command !== undefined || args.queue === true;
  }

  /** What comes before the handler: refuses a `queue` that cannot work, and spends the call's token. */
  admit({ tool, args }: GuardedCall): Approval | undefined {
    if (args.queue === true && (this.#command || !canOpenBrowser())) {
      const cause = this.#command
        ? 'CARDDAV_CONFIRM_COMMAND asks about each change'
        : 'no browser can be opened';
      throw badArgument(say`queue is not available, because ${cause}. Send each change without it.`);
    }
    const token = args.confirm_token;
    if (typeof token !== 'string') return undefined;
    return this.#tokens.redeem(token, fingerprint(tool.name, args, ['confirm_token']));
  }

  async carryOut(write: PlannedWrite): Promise<Made | Queued> {
    const { call, plan, redeemed } = write;
    await this.#committer.check(plan.change, call.signal);
    if (plan.change.kind === 'create') return this.#commit(write, plan, undefined, call.signal);
    if (!call.tool.guarded || !isGuarded(plan))
      throw new TypeError('Only a guarded tool may change an existing card.');

    const commit = (approval: Approval): Promise<Made> => this.#commit(write, plan, approval, call.signal);
    if (redeemed) return commit(requireSamePlan(redeemed, plan));
    if (typeof call.args.expected_name === 'string')
      checkName(call.args.expected_name, plan.change.subject.card);
    if (plan.change.kind === 'none') return commit(new Approval(plan));
    if (call.args.queue === true) return this.#review.queue(this.#forReview(write, plan));
    if (!this.asksPerson(call)) throw this.#tokenFor(call, plan);

    const verdict = await this.#askDirectly(call, plan);
    if (verdict === 'approved') return commit(new Approval(plan));
    if (call.signal.aborted) throw cancelled();
    if ('refusal' in verdict) throw new Failure('not_approved', verdict.refusal);
    if (!canOpenBrowser()) throw nobodyToAsk(say`${verdict.unseen} No browser can be opened.`);
    return this.#review.ask(this.#forReview(write, plan), call.signal, write.startedAt);
  }

  async #askDirectly({ args, signal, dialog }: GuardedCall, plan: GuardedPlan): Promise<Verdict> {
    const question = questionForPerson(plan, args.expected_name !== undefined, this.#settings);
    if (this.#command) return this.#command.ask(question, signal);
    return dialog ? dialog(question) : { unseen: say`This host cannot show a dialog.` };
  }

  #tokenFor({ tool, args }: GuardedCall, plan: GuardedPlan): Failure {
    const maxBytes = this.#settings.maxResultBytes - TOKEN_TEXT_BYTES;
    const worded = planForModel(plan.proposal, args.expected_name !== undefined, maxBytes);
    const token = this.#tokens.issue(fingerprint(tool.name, args, ['confirm_token']), new Approval(plan));
    return new Failure(
      'not_approved',
      say`Confirmation needed. The plan: ${worded}\nNobody was asked, because ELICITATION is false. Tell the person the plan. If they agree, repeat this call within ${APPROVAL_MS / 60_000} minutes with the same arguments and confirm_token="${trusted(token)}".`,
    );
  }

  #forReview(write: PlannedWrite, plan: GuardedPlan): Request {
    const { tool, args } = write.call;
    return {
      tool: tool.name,
      fingerprint: fingerprint(tool.name, args, ['queue', 'expected_name']),
      plan,
      commit: (approved, signal) => this.#commit(write, approved, new Approval(approved), signal),
    };
  }

  async #commit(
    { call: { tool, args }, startedAt, planAgain }: PlannedWrite,
    approved: Plan<object>,
    approval: Approval | undefined,
    signal: AbortSignal,
  ): Promise<Made> {
    let plan = approved;
    const replan = async (): Promise<Change> => {
      plan = await planAgain(signal).catch((error: unknown) => {
        // The arguments were good for the card that was approved.
        throw isFailure(error, 'bad_argument') ? ownConflict() : error;
      });
      if (!plan.proposal || !approval?.covers(plan.proposal)) throw ownConflict();
      return plan.change;
    };
    const undoes = typeof args.undo === 'string' ? args.undo.trim() : undefined;
    const options = { tool: tool.name, undoes, signal, startedAt, approved: approval?.card, replan };
    const outcome = await this.#committer.commit(plan.change, options);
    return { plan, outcome };
  }
}

/** A card that has changed is for the committer, which knows whether the change was ours. */
function requireSamePlan(approval: Approval, { change, proposal }: GuardedPlan): Approval {
  if (approval.card !== change.subject.stored.fingerprint() || approval.matches(proposal)) return approval;
  throw new Failure(
    'not_approved',
    say`The plan has changed since confirm_token was given, because other cards have. Call again without it, and tell the person the new plan.`,
  );
}
