// Real servers that outlive a test file. Each starts when first needed, and ends with vitest's worker process.
import { isDeepStrictEqual } from 'node:util';
import { type RunningServer, startServer } from './launch.ts';
import { listPaths, type RealBook } from './real-book.ts';
import type { RealServer } from './table.ts';

export interface SharedServer {
  running: RunningServer;
  home: RealBook;
  away: RealBook;
  /** Deletes the cards in both books. */
  empty: () => Promise<void>;
  giveBack: () => Promise<void>;
}

const unused = new Map<string, SharedServer>();

/** A server with the empty books `home` and `away`, for the caller alone until it gives it back. */
export async function borrowServer(kind: RealServer, { digest = false } = {}): Promise<SharedServer> {
  const key = `${kind.name} ${digest}`;
  const waiting = unused.get(key);
  unused.delete(key);
  if (waiting) return waiting;

  const running = await startServer(kind, { digest });
  const [home, away] = [await running.createBook('home'), await running.createBook('away')];
  const books = async () => (await listPaths(running.request, kind.home)).toSorted();
  const booksAtStart = await books();
  const shared: SharedServer = {
    running,
    home,
    away,
    async empty() {
      for (const book of [home, away]) for (const name of await book.names()) await book.delete(name);
    },
    async giveBack() {
      // Not every server can delete a book, so one whose books have changed is not used again.
      if (unused.has(key) || !isDeepStrictEqual(await books(), booksAtStart)) return running.stop();
      await shared.empty();
      unused.set(key, shared);
    },
  };
  return shared;
}
