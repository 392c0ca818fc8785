import assert from 'node:assert/strict';
import { onTestFinished } from 'vitest';
import { bookOf, openAccount, uidOf, useSharedProcesses, vcard } from '../../support/account.ts';
import { type Session, type SessionOptions, YES } from '../../support/client.ts';
import type { Variables } from '../../support/program.ts';
import { startReviewer } from '../../support/review.ts';

type Args = Record<string, unknown>;

export const NO_DIALOGS = { dialogs: false };
export const TOKENS = { ELICITATION: 'false' };
export const PHOTO = 'PHOTO;ENCODING=b;TYPE=GIF:R0lGODlhAQABAAAAACwAAAAAAQABAAA=';

/** No time passes for the program, so every answer is too quick for a person, however busy the machine. */
export const STOPPED_CLOCK = {
  nodeArgs: [
    '--import',
    `data:text/javascript,${encodeURIComponent('const now = Date.now(); Date.now = () => now;')}`,
  ],
};

export function groupCard(name: string, ...members: string[]) {
  const lines = members.map((member) => `X-ADDRESSBOOKSERVER-MEMBER:urn:uuid:${uidOf(member)}`);
  return vcard(name, 'X-ADDRESSBOOKSERVER-KIND:group', ...lines);
}

/** The books `home`, with these cards, and `work`. */
export async function openWith(
  cards: Record<string, string>,
  options?: SessionOptions,
  variables?: Variables,
  start = openAccount,
) {
  const [book, work] = [bookOf('home', cards), bookOf('work')];
  const { server, session } = await start([book, work], variables, options);
  const { vcards } = await session.call('export_contacts', { address_book: 'home' });
  return {
    book,
    work,
    server,
    session,
    /** By resource name. */
    idOf: (name: string) =>
      String(vcards.find(({ vcard: text }: { vcard: string }) => text === cards[name]).id),
    textOf: (name: string) => String(book.get(name)?.bytes),
    writes: () => server.requests.filter(({ method }) => ['PUT', 'DELETE'].includes(method)).length,
    /** The arguments, with the token that a first call gives for them. */
    withToken: async (name: string, args: Args) => {
      const token = /confirm_token="(\w{32,})"/.exec(await session.fail(name, args))?.[1];
      assert.ok(token, 'the first call gives a token');
      return { ...args, confirm_token: token };
    },
  };
}

/** Gives an `openWith` under which the tests of a file share their processes. */
export function useOpenWith() {
  const start = useSharedProcesses();
  return (cards: Record<string, string>, options?: SessionOptions, variables?: Variables) =>
    openWith(cards, options, variables, start);
}

export async function open(options?: SessionOptions, variables?: Variables) {
  const cards = {
    zoe: vcard('Zoë Müller', 'TITLE:Pilot'),
    ben: vcard('Ben Roe'),
    choir: groupCard('Night Choir'),
  };
  const opened = await openWith(cards, options, variables);
  const [id, ben, group] = [opened.idOf('zoe'), opened.idOf('ben'), opened.idOf('choir')];
  const named = { id, expected_name: 'Zoë Müller' };
  /** A good call of each guarded tool, in an order in which all can succeed. */
  const calls = Object.entries({
    update_contact: { id, title: 'Captain' },
    move_contact: { id: ben, expected_name: 'Ben Roe', destination: 'work' },
    delete_contact: named,
    update_group: { id: group, note: 'Tuesdays' },
    delete_group: { id: group, expected_name: 'Night Choir' },
  });
  return { ...opened, id, ben, named, calls };
}

/** A person at the review page. Give the program their `variables`. */
export function personAtPage() {
  const person = startReviewer();
  onTestFinished(() => person.close());
  return person;
}

/** Makes the calls so that all are planned before any is approved, and approves them one after another. */
export async function overlapping(session: Session, calls: readonly (readonly [string, Args])[]) {
  const waiting = [];
  for (const [name, args] of calls) {
    let result: ReturnType<Session['raw']> | undefined;
    const approve = await new Promise<() => void>((asked, failed) => {
      session.answerWith(() => new Promise((answer) => asked(() => answer(YES))));
      result = session.raw(name, args);
      result.then(({ text }) => failed(new Error(`Nobody was asked: ${text}`)), failed);
    });
    assert.ok(result);
    waiting.push({ approve, result });
  }
  session.answerWith(() => YES);
  const results = [];
  for (const { approve, result } of waiting) {
    approve();
    results.push(await result);
  }
  return results;
}
