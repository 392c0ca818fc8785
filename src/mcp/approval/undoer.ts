// Undoes a write for the person, on the review page. It runs the tool that an assistant would call for that, so
// the allowlist, read-only and the tool filter bind it in the same way.
import type { DeclaredTool } from '../../../generated/tools.ts';
import { contentDigest, type Entry } from '../../books/history/entry.ts';
import type { HistoryReader } from '../../books/history/history.ts';
import { parseCardId } from '../../books/model/ids.ts';
import type { Committer } from '../../books/write/committer.ts';
import type { Settings } from '../../config/settings.ts';
import { Failure } from '../../messages/failure.ts';
import { say } from '../../messages/message.ts';
import type { Plan } from '../../tools/handler/handler.ts';

/** Runs a write tool's handler. */
type Planner = (
  tool: DeclaredTool,
  args: Record<string, unknown>,
  signal: AbortSignal,
) => Promise<Plan<object>>;

const OPPOSITE = { create: 'delete', update: 'update', delete: 'create', move: 'move' } as const;

export class Undoer {
  readonly #settings: Settings;
  readonly #history: HistoryReader;
  readonly #committer: Committer;
  readonly #plan: Planner;

  constructor(settings: Settings, history: HistoryReader, committer: Committer, plan: Planner) {
    this.#settings = settings;
    this.#history = history;
    this.#committer = committer;
    this.#plan = plan;
  }

  async undo(entry: Entry, signal: AbortSignal): Promise<void> {
    const tool = toolToUndo(entry, this.#settings);
    if (!tool) throw new Failure('not_permitted', say`The settings do not allow this undo.`);
    const startedAt = performance.now();
    const { change } = await this.#plan(tool, await this.#argumentsFor(entry), signal);
    if (change.kind === 'delete' && contentDigest(change.subject.card) !== entry.after) {
      throw new Failure(
        'conflict',
        say`The card has changed since it was created, and deleting it would lose that. Undo later changes first.`,
      );
    }
    await this.#committer.check(change, signal);
    await this.#committer.commit(change, { tool: tool.name, undoes: entry.key, signal, startedAt });
  }

  /** The schemas require `expected_name`, but only a caller's is checked. */
  async #argumentsFor(entry: Entry): Promise<Record<string, unknown>> {
    if (entry.action === 'delete') return { undo: entry.key };
    const id = await this.#presentId(entry);
    if (entry.action === 'update') return { id, undo: entry.key };
    if (entry.action === 'create') return { id, expected_name: '?' };
    return { id, expected_name: '?', destination: parseCardId(entry.from ?? '')?.book };
  }

  /** A card that was deleted since may have been restored under another id, as on Google. */
  async #presentId({ id, key }: Entry): Promise<string> {
    const { entries } = await this.#history.list();
    return entries
      .filter((later) => later.key > key && later.action === 'create' && later.outcome === 'written')
      .reduceRight((present, later) => (later.from === present ? later.id : present), id);
  }
}

/** Undoing a create deletes the card, which is safe only where the history shows that it has not changed. */
export function canUndo(entry: Entry, settings: Settings): boolean {
  return (
    toolToUndo(entry, settings) !== undefined && (entry.action !== 'create' || entry.after !== undefined)
  );
}

function toolToUndo({ action, kind }: Entry, { tools }: Settings): DeclaredTool | undefined {
  return tools.find(({ name }) => name === `${OPPOSITE[action]}_${kind}`);
}
