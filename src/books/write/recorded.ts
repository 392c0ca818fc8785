import { explain, Failure } from '../../messages/failure.ts';
import { say, trusted } from '../../messages/message.ts';
import { contentDigest, type Entry, undoTokenOf } from '../history/entry.ts';
import type { History, Intent } from '../history/history.ts';
import type { Written } from './card-writer.ts';
import type { Outcome } from './change.ts';
import { WriteNotSeen } from './unconfirmed.ts';

/** Makes a write with its entry in the history. The entry comes first, and goes only after a clear no. */
export async function recorded(
  history: History,
  intent: Intent,
  write: () => Promise<Written>,
): Promise<Outcome> {
  const entry = await history.begin(intent);
  let written: Written;
  try {
    written = await write();
  } catch (error) {
    if (error instanceof Failure && error.code !== 'unconfirmed') {
      await history.discard(entry);
      throw error;
    }
    await history.finish({ ...entry, outcome: error instanceof WriteNotSeen ? 'not_seen' : 'unknown' });
    throw withUndoToken(error, entry);
  }
  const { location, card, stored, overtaken, serverChanged, notes } = written;
  // An undo must not take another client's change along.
  const after = entry.action === 'update' && stored && !overtaken ? contentDigest(card) : undefined;
  await history.finish({ ...entry, id: location.id, outcome: 'written', after });
  return { location, card, serverChanged, notes, undoToken: undoTokenOf(entry) };
}

function withUndoToken(error: unknown, entry: Entry): Failure {
  const token = undoTokenOf(entry);
  const remedy = token ? say` If it did take effect, undo_token="${trusted(token)}" undoes it.` : say``;
  return new Failure('unconfirmed', say`${explain(error)}${remedy}`);
}
