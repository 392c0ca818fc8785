import { setMaxListeners } from 'node:events';
import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js';
import { BINDINGS } from '../../generated/registration.ts';
import { Account } from '../books/account/account.ts';
import { Committer } from '../books/write/committer.ts';
import type { Configuration, Settings } from '../config/settings.ts';
import { Http } from '../dav/http/client.ts';
import type { Connect } from '../dav/http/connect.ts';
import type { DeclaredTool } from '../../generated/tools.ts';
import { MAX_INDEX_WAIT_MS } from '../limits.ts';
import type { Plan, ToolContext } from '../tools/contract/handler.ts';
import { runInSteps } from '../tools/contract/idle-work.ts';
import { prepareSignals } from '../untrusted/signals/detect.ts';
import { fitsAlone } from '../untrusted/budget.ts';
import { cleanOutput } from '../untrusted/clean-output.ts';
import { debug } from '../messages/diagnostics.ts';
import { explain, Failure, type FailureCode, isFailure } from '../messages/failure.ts';
import { say, trusted } from '../messages/message.ts';
import { Approver } from './approval/approver.ts';
import type { Asker } from './approval/asker.ts';
import { carryOut } from './approval/planned-write.ts';
import { Pager } from './result/paging.ts';
import { present, type Remarks, rendered } from './result/present.ts';
import { tolerateArguments } from '../tools/contract/tolerance.ts';

/** By then the first call is waiting for the server, which leaves time for other work. */
const FIRST_REQUEST_MS = 50;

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
  readonly #approver: Approver;
  readonly #pager = new Pager();

  constructor(
    { connection, settings }: Configuration,
    connect: Connect,
    onBadSetting: (failure: Failure) => void,
  ) {
    const http = new Http(connection, { connect });
    this.#settings = settings;
    this.#approver = new Approver(settings);
    this.account = new Account(http, { connection, settings }, onBadSetting);
    this.committer = new Committer(http, this.account);
    runInSteps(prepareSignals(), FIRST_REQUEST_MS);
  }

  async call(call: Call): Promise<CallToolResult> {
    // Each of a call's requests listens to its signal, and past ten Node warns of a leak.
    setMaxListeners(0, call.signal);
    const progress = { startedAt: performance.now(), written: false };
    let status: 'ok' | 'internal_error' | FailureCode = 'ok';
    const result = await this.#answer(call, progress).catch((error: unknown): CallToolResult => {
      status = error instanceof Failure ? error.code : 'internal_error';
      // An unconfirmed write says for itself what is known.
      const silent = !call.tool.writes || isFailure(error, 'unconfirmed');
      const state = progress.written ? ' The change itself was written.' : ' Nothing was written.';
      const text = rendered(say`${explain(error)}${silent ? '' : state}`, this.#settings);
      return { isError: true, content: [{ type: 'text', text }] };
    });
    const ms = performance.now() - progress.startedAt;
    debug(say`call ${trusted(`${call.tool.name} ${status} ${ms.toFixed()} ms ${bytesOf(result)} bytes`)}`);
    return result;
  }

  async #answer(given: Call, progress: { startedAt: number; written: boolean }): Promise<CallToolResult> {
    const { tool } = given;
    const { args, notes } = tolerateArguments(tool, given.args);
    const call = { ...given, args };
    const handler = BINDINGS[tool.name](args);
    const position = this.#pager.positionOf(tool.name, args);
    // Spent before the handler runs, a token works once whatever follows.
    const redeemed = this.#approver.redeem(call);

    let remarks: Remarks = { notes: [], loading: false };
    /** A second run's remarks replace those of the first. */
    const handle = (asksPerson: boolean): ReturnType<typeof handler> => {
      remarks = { notes: [...notes], loading: false };
      return handler({ ...this.#contextOf(call, position.carried, remarks), asksPerson });
    };
    const planAgain = async (): Promise<Plan<object>> => {
      const again = await handle(false);
      if ('plan' in again) return again.plan;
      throw new TypeError('Only a write is planned again.');
    };

    const asksPerson = !redeemed && this.#approver.reachesPerson(call);
    const handled = await this.account.registry.withCurrentBooks(() => handle(asksPerson));
    let output: object;
    if ('plan' in handled) {
      const write = { call, plan: handled.plan, redeemed, startedAt: progress.startedAt, planAgain };
      const { plan, outcome } = await carryOut(write, this.#approver, this.committer);
      progress.written = plan.change.kind !== 'none';
      remarks.notes.push(...outcome.notes);
      output = plan.report(outcome);
    } else {
      output = handled.output;
    }
    const limit = typeof args.limit === 'number' ? args.limit : this.#settings.pageSize;
    return present(output, { tool, settings: this.#settings, pager: this.#pager, position, limit, remarks });
  }

  #contextOf(
    { tool, args, signal, advance }: Call,
    carried: string | undefined,
    remarks: Remarks,
  ): Omit<ToolContext, 'asksPerson'> {
    // The result repeats the id, which never gives way and may be long.
    const room = this.#settings.maxResultBytes - (typeof args.id === 'string' ? args.id.length : 0);
    return {
      account: this.account,
      settings: this.#settings,
      history: this.committer.history,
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
}

function bytesOf({ content }: CallToolResult): number {
  const sizes = content.map((block) =>
    block.type === 'text' ? Buffer.byteLength(block.text) : block.type === 'image' ? block.data.length : 0,
  );
  return sizes.reduce((sum, size) => sum + size, 0);
}
