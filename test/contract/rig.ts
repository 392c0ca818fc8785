import assert from 'node:assert/strict';
import { afterAll, beforeAll, describe } from 'vitest';
import { available } from '../servers/installed.ts';
import type { RunningServer } from '../servers/launch.ts';
import { borrowServer, type SharedServer } from '../servers/shared.ts';
import type { RealBook } from '../servers/real-book.ts';
import { type RealServer, SERVERS } from '../servers/table.ts';
import { connect, type Session, type SessionOptions } from '../support/client.ts';
import { loginOf, type Variables } from '../support/program.ts';

/** A running server with two books of its own, and a client that is signed in to it. */
export interface Rig {
  running: RunningServer;
  home: RealBook;
  away: RealBook;
  session: Session;
  /** A further client, closed with the suite. */
  open: (variables?: Variables, options?: SessionOptions) => Promise<Session>;
  /** Leaves these cards in `home` and none in `away`. */
  fill: (cards?: Record<string, string | Uint8Array>) => Promise<void>;
  /** The id of the contact or group of this name in `home`. */
  idOf: (name: string) => Promise<string>;
}

/**
 * The servers run side by side, and the tests of each one after another. So a test takes `onTestFinished` from its
 * context: the imported one, and the helpers that use it, cannot tell which test is calling.
 */
export function onEachServer(topic: string, define: (rig: () => Rig, server: RealServer) => void) {
  for (const server of SERVERS) {
    describe.runIf(available(server.name))(server.name, { concurrent: true }, () => {
      describe(topic, { concurrent: false }, () => define(useServer(server), server));
    });
  }
}

/** Borrows a server for the enclosing suite. */
export function useServer(server: RealServer, options?: { digest: boolean }) {
  const sessions: Session[] = [];
  let borrowed: SharedServer | undefined;
  let rig: Rig | undefined;

  beforeAll(async () => {
    borrowed = await borrowServer(server, options);
    const { running, home, away, empty } = borrowed;
    const open: Rig['open'] = async (variables, sessionOptions) => {
      const opened = await connect(
        { ...loginOf(running), ...variables },
        { ...sessionOptions, ownProcess: true },
      );
      sessions.push(opened);
      return opened;
    };
    const session = await open();
    const fill: Rig['fill'] = async (cards = {}) => {
      await empty();
      for (const [name, card] of Object.entries(cards)) await home.put(name, card);
    };
    const idOf = async (name: string) => {
      const named = async (tool: string, field: string) =>
        (await session.call(tool, { address_books: ['home'] }))[field]?.find(
          (entry: Named) => entry.name === name,
        );
      const found = (await named('list_contacts', 'contacts')) ?? (await named('list_groups', 'groups'));
      assert.ok(found, `${name} is listed`);
      return String(found.id);
    };
    rig = { running, home, away, session, open, fill, idOf };
  });
  afterAll(async () => {
    await Promise.all(sessions.map((session) => session.close()));
    await borrowed?.giveBack();
  });
  return () => {
    assert.ok(rig);
    return rig;
  };
}

interface Named {
  name: string;
}

export function namesOf(entries: Named[] = []) {
  return entries.map(({ name }) => name);
}

export function unfolded(text = '') {
  return text.replace(/\r?\n[ \t]/g, '');
}

/** The text of a book's one card, unfolded. */
export async function onlyCard(book: RealBook, version?: '4.0') {
  const [name, ...others] = await book.names();
  assert.ok(name && others.length === 0, `${book.segment} holds one card`);
  return unfolded((await book.get(name, version))?.text);
}
