import type { Settings } from '../../config/settings.ts';
import { APPROVAL_MS } from '../../limits.ts';
import type { ToolDefinition } from '../../manifest/definition.ts';
import { Failure } from '../../messages/failure.ts';
import { say, trusted } from '../../messages/message.ts';
import { fingerprint } from '../../tools/contract/fingerprint.ts';
import type { Proposal } from '../../tools/contract/proposal.ts';
import { planForModel, questionForPerson } from '../../tools/plan/question/wording.ts';
import type { Approval } from './approval.ts';
import type { Asker } from './asker.ts';
import { ConfirmCommand } from './confirm-command.ts';
import { ConfirmTokens } from './tokens.ts';

/** Room for the sentences around a token's plan. */
const TOKEN_TEXT_BYTES = 400;

export interface GuardedCall {
  tool: ToolDefinition;
  args: Record<string, unknown>;
  signal: AbortSignal;
  /** The host's dialog. */
  asker: Asker;
}

/** Gets a plan approved: by the user's command if one is set, else by the host's dialog, else by a token. */
export class Approver {
  readonly #tokens = new ConfirmTokens();
  readonly #command: ConfirmCommand | undefined;
  readonly #maxPlanBytes: number;

  constructor({ confirmCommand, maxResultBytes }: Settings) {
    this.#command = confirmCommand === undefined ? undefined : new ConfirmCommand(confirmCommand);
    this.#maxPlanBytes = maxResultBytes - TOKEN_TEXT_BYTES;
  }

  reachesPerson(call: GuardedCall): boolean {
    return 'ask' in this.#askerOf(call);
  }

  /** The approval behind the call's token, if it has one. */
  redeem(call: GuardedCall): Approval | undefined {
    const token = call.args.confirm_token;
    return typeof token === 'string' ? this.#tokens.redeem(token, fingerprintOf(call)) : undefined;
  }

  /** Returns when the person has approved, and otherwise throws; with a token if nobody can be asked. */
  async ask(call: GuardedCall, proposal: Proposal, approval: Approval): Promise<void> {
    const asker = this.#askerOf(call);
    const nameChecked = call.args.expected_name !== undefined;
    if ('ask' in asker) {
      const verdict = await asker.ask(questionForPerson(proposal, nameChecked));
      if (verdict !== 'approved') throw new Failure('not_approved', verdict.refusal);
      return;
    }
    const plan = planForModel(proposal, nameChecked, this.#maxPlanBytes);
    const token = this.#tokens.issue(fingerprintOf(call), approval);
    throw new Failure(
      'not_approved',
      say`Confirmation needed. The plan: ${plan}\nNobody was asked, because ${asker.unavailable}. Tell the person the plan. If they agree, repeat this call within ${APPROVAL_MS / 60_000} minutes with the same arguments and confirm_token="${trusted(token)}".`,
    );
  }

  #askerOf({ asker, signal }: GuardedCall): Asker {
    const command = this.#command;
    return command ? { ask: (question) => command.ask(question, signal) } : asker;
  }
}

function fingerprintOf({ tool, args }: GuardedCall): string {
  return fingerprint(tool.name, args, ['confirm_token']);
}
