import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js';
import { BINDINGS } from '../../generated/registration.ts';
import { Account } from '../books/account/account.ts';
import { conflict } from '../books/write/card-writer.ts';
import { checkChange } from '../books/write/change.ts';
import { Committer } from '../books/write/committer.ts';
import type { Connection } from '../config/connection.ts';
import type { Settings } from '../config/settings.ts';
import { Http } from '../dav/http/client.ts';
import type { DeclaredTool } from '../../generated/tools.ts';
import { MAX_INDEX_WAIT_MS } from '../limits.ts';
import type { Plan, ToolContext } from '../tools/contract/handler.ts';
import { fitsAlone } from '../untrusted/budget.ts';
import { cleanOutput } from '../untrusted/clean-output.ts';
import { explain, type Failure, isFailure } from '../messages/failure.ts';
import { say } from '../messages/message.ts';
import { Approvals, type Asker, checkName, type Grant } from './approval/approval.ts';
import { fingerprint } from '../tools/contract/fingerprint.ts';
import { Pager } from './result/paging.ts';
import { present, type Remarks, rendered } from './result/present.ts';
import { tolerateArguments } from '../tools/contract/tolerance.ts';

export interface Call {
  tool: DeclaredTool;
  args: Record<string, unknown>;
  signal: AbortSignal;
  advance: (total?: number) => void;
  asker: Asker;
}

/** The one path of every call: validate, handle, approve and commit, then clean, budget and frame. */
export class Pipeline {
  readonly account: Account;
  readonly committer: Committer;
  readonly #settings: Settings;
  readonly #approvals = new Approvals();
  readonly #pager = new Pager();

  constructor(connection: Connection, settings: Settings, onBadSetting: (failure: Failure) => void) {
    const http = new Http(connection);
    this.#settings = settings;
    this.account = new Account(http, { connection, settings }, onBadSetting);
    this.committer = new Committer(http, this.account);
  }

  async call(given: Call): Promise<CallToolResult> {
    const { tool } = given;
    const remarks: Remarks = { notes: [], loading: false };
    let written = false;
    try {
      const { args, notes } = tolerateArguments(tool, given.args);
      remarks.notes.push(...notes);
      const call = { ...given, args };
      const handle = BINDINGS[tool.name](args);
      const position = this.#pager.positionOf(tool.name, args);
      const token = args.confirm_token;
      const grant =
        typeof token === 'string' ? this.#approvals.redeem(token, callFingerprint(call)) : undefined;

      const handled = await handle(this.#contextOf(call, position.carried, remarks));
      let output: object;
      if ('plan' in handled) {
        const { plan } = handled;
        await this.#approve(plan, call, grant);
        const outcome = await this.committer.commit(plan.change, call.signal);
        written = plan.change.kind !== 'none';
        remarks.notes.push(...outcome.notes);
        output = plan.report(outcome);
      } else {
        output = handled.output;
      }
      const limit = typeof args.limit === 'number' ? args.limit : this.#settings.pageSize;
      return await present(output, {
        tool,
        settings: this.#settings,
        pager: this.#pager,
        position,
        limit,
        remarks,
      });
    } catch (error) {
      // An unconfirmed write says for itself what is known.
      const silent = !tool.writes || isFailure(error, 'unconfirmed');
      const state = written ? ' The change itself was written.' : ' Nothing was written.';
      const text = rendered(say`${explain(error)}${silent ? '' : state}`, this.#settings);
      return { isError: true, content: [{ type: 'text', text }] };
    }
  }

  #contextOf(
    { tool, args, signal, advance }: Call,
    carried: string | undefined,
    remarks: Remarks,
  ): ToolContext {
    // The result repeats the id, which never gives way and may be long.
    const room = this.#settings.maxResultBytes - (typeof args.id === 'string' ? args.id.length : 0);
    return {
      account: this.account,
      settings: this.#settings,
      // Programs read structured output, and want the whole answer.
      deadline: this.#settings.structuredOutput ? undefined : performance.now() + MAX_INDEX_WAIT_MS,
      markLoading: () => void (remarks.loading = true),
      signal,
      advance,
      carried,
      note: (message) => remarks.notes.push(message),
      fits: (name, value) => {
        const shape = tool.output.find((field) => field.name === name)?.shape ?? 'exact';
        return fitsAlone(cleanOutput(value, shape) ?? '', room);
      },
    };
  }

  async #approve({ change, summary }: Plan<object>, call: Call, grant: Grant | undefined): Promise<void> {
    checkChange(change);
    if (change.kind === 'create') return;
    if (!call.tool.guarded || !summary)
      throw new TypeError('Only a guarded tool may change an existing card.');

    const { stored } = change.subject;
    if (grant && grant.card !== stored.fingerprint()) throw conflict();
    const expected = call.args.expected_name;
    const nameChecked = typeof expected === 'string';
    if (nameChecked) checkName(expected, change.subject);
    if (grant || change.kind === 'none') return;
    await this.#approvals.ask({ call: callFingerprint(call), stored, summary, nameChecked }, call.asker);
  }
}

function callFingerprint({ tool, args }: Call): string {
  return fingerprint(tool.name, args, ['confirm_token']);
}
