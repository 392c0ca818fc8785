import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js';
import { BINDINGS } from '../../generated/registration.ts';
import type { DeclaredTool } from '../../generated/tools.ts';
import { Account } from '../books/account/account.ts';
import { historyFolder } from '../books/history/history-folder.ts';
import { History } from '../books/history/history.ts';
import { Committer } from '../books/write/committer.ts';
import type { Configuration, Settings } from '../config/settings.ts';
import { Http } from '../dav/http/client.ts';
import { MAX_INDEX_WAIT_MS } from '../limits.ts';
import { debug } from '../messages/diagnostics.ts';
import { explain, Failure, type FailureCode, isFailure } from '../messages/failure.ts';
import { say, trusted } from '../messages/message.ts';
import { tolerateArguments } from '../tools/arguments/tolerance.ts';
import type { Plan, ToolContext } from '../tools/handler/handler.ts';
import { fitsAlone } from '../untrusted/budget.ts';
import { cleanOutput } from '../untrusted/clean-output.ts';
import { Approver, type GuardedCall } from './approval/approver.ts';
import { ReviewDesk } from './approval/desk.ts';
import { Review } from './approval/review.ts';
import { Undoer } from './approval/undoer.ts';
import { WaitingList } from './approval/waiting-list.ts';
import { Pager } from './result/paging.ts';
import { present, type Remarks, rendered } from './result/present.ts';

const QUEUED_OUTPUT = [
  { name: 'queued', shape: 'own', framed: false },
  { name: 'waiting', shape: 'own', framed: false },
] as const;

const STILL_WAITING = say`An earlier change to this card still waits on the review page. If it is wrong, ask the person to untick it.`;

export interface Call extends GuardedCall {
  tool: DeclaredTool;
  advance?: (total?: number) => void;
}

/** The one path of every call: validate, handle, approve and commit, then clean, budget and frame. */
export class Pipeline {
  readonly account: Account;
  readonly review: Review;
  readonly #settings: Settings;
  readonly #history: History;
  readonly #committer: Committer;
  readonly #approver: Approver;
  readonly #list = new WaitingList();
  readonly #pager = new Pager();

  constructor({ connection, settings }: Configuration, onBadSetting?: (failure: Failure) => void) {
    const { stateDir } = settings;
    const http = new Http(connection);
    const history = new History(stateDir ? () => historyFolder(stateDir, connection, http) : undefined);
    this.#settings = settings;
    this.#history = history;
    this.account = new Account(http, { connection, settings }, onBadSetting);
    this.#committer = new Committer(http, this.account, history);

    const undoer = new Undoer(settings, history, this.#committer, (tool, args, signal) =>
      this.#planUnasked({ tool, args, signal }, { notes: [], loading: false }),
    );
    const desk = new ReviewDesk({
      settings,
      registry: this.account.registry,
      history,
      list: this.#list,
      undoer,
    });
    this.review = new Review(this.#list, desk);
    this.#approver = new Approver(settings, this.#committer, this.review);
  }

  async call(call: Call): Promise<CallToolResult> {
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
    // An open review page shows the history too.
    if (call.tool.writes) this.#list.emit('change');
    const ms = performance.now() - progress.startedAt;
    debug(say`call ${trusted(`${call.tool.name} ${status} ${ms.toFixed()} ms ${bytesOf(result)} bytes`)}`);
    return result;
  }

  /** Sees a write that is under way to its end, and starts no other. Changes that still wait are not made. */
  async close(): Promise<void> {
    this.#list.close();
    await this.#committer.idle();
    await Promise.all([this.review.page.close(), this.account.close()]);
  }

  async #answer(given: Call, progress: { startedAt: number; written: boolean }): Promise<CallToolResult> {
    const { tool } = given;
    const { args, notes } = tolerateArguments(tool, given.args);
    const call = { ...given, args };
    const handler = BINDINGS[tool.name](args);
    const position = this.#pager.positionOf(tool.name, args);
    const redeemed = this.#approver.admit(call);

    // Each run of the handler starts its remarks afresh.
    let remarks: Remarks = { notes: [], loading: false };
    const freshRemarks = (): Remarks => (remarks = { notes: [...notes], loading: false });
    const show = (output: object, shownAs = tool): Promise<CallToolResult> => {
      const limit = typeof args.limit === 'number' ? args.limit : this.#settings.pageSize;
      const settings = this.#settings;
      return present(output, { tool: shownAs, settings, pager: this.#pager, position, limit, remarks });
    };

    const asksPerson = !redeemed && this.#approver.asksPerson(call);
    const handled = await this.account.registry.withCurrentBooks(() =>
      handler({ ...this.#contextOf(call, freshRemarks()), asksPerson, carried: position.carried }),
    );
    if ('output' in handled) return show(handled.output);

    const result = await this.#approver.carryOut({
      call,
      plan: handled.plan,
      redeemed,
      startedAt: progress.startedAt,
      planAgain: (signal) => this.#planUnasked({ tool, args, signal }, freshRemarks()),
    });
    if ('waiting' in result) {
      remarks.notes.unshift(...result.notes);
      return show({ queued: true, waiting: result.waiting }, { ...tool, output: QUEUED_OUTPUT });
    }
    progress.written = result.outcome.key !== undefined;
    remarks.notes.push(...result.outcome.notes);
    const { change } = handled.plan;
    if (change.kind === 'none' && this.#list.waitsFor(change.subject.stored.location.id))
      remarks.notes.push(STILL_WAITING);
    return show(result.plan.report(result.outcome));
  }

  /** Runs a write's handler where no question will follow. */
  async #planUnasked(call: Omit<Call, 'dialog'>, remarks: Remarks): Promise<Plan<object>> {
    const handled = await BINDINGS[call.tool.name](call.args)(this.#contextOf(call, remarks));
    if ('plan' in handled) return handled.plan;
    throw new TypeError('Only a write has a plan.');
  }

  #contextOf({ tool, args, signal, advance }: Omit<Call, 'dialog'>, remarks: Remarks): ToolContext {
    // The result repeats the id, which never gives way and may be long.
    const room = this.#settings.maxResultBytes - (typeof args.id === 'string' ? args.id.length : 0);
    return {
      account: this.account,
      settings: this.#settings,
      history: this.#history,
      review: this.#list,
      asksPerson: false,
      // Programs read structured output, and want the whole answer.
      deadline: this.#settings.structuredOutput ? undefined : performance.now() + MAX_INDEX_WAIT_MS,
      markLoading: () => void (remarks.loading = true),
      signal,
      advance,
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
