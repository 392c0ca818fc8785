/** @module-tag slow */
// Random runs of all seven write tools, undone newest first, leave the books as they began.
import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { Session } from '../../support/client.ts';
import { readFrame } from '../../support/frame.ts';
import { ADA, CHOIR, newStateDir, snapshot, startAccount } from './rig.ts';

const RUNS = Math.ceil((fc.readConfigureGlobal().numRuns ?? 0) / 40);
const SAMPLES = ['apple-labels', 'edit-keeps-the-rest', 'google-escapes', 'group-v4', 'no-uid', 'tel-uri'];

interface Card {
  id: string;
  name: string;
  address_book: string;
}
type Call = [tool: string, args: Record<string, unknown>];

const word = fc.constantFrom('Kim', 'Zoë, Jr.', '京都; East', "O'Neil", 'A\\B');
const edit = fc.oneof(
  fc.record({ title: word, given_name: word, append_note: word }, { requiredKeys: ['title'] }),
  fc.nat(9).map((digit) => ({ add: { phones: [{ value: `+44 7700 90010${digit}`, label: 'Boat' }] } })),
  fc
    .subarray(['photo', 'note', 'emails', 'addresses', 'title'], { minLength: 1 })
    .map((clear) => ({ clear })),
);
const TOOLS = [
  'create_contact',
  'update_contact',
  'delete_contact',
  'move_contact',
  'create_group',
  'update_group',
  'delete_group',
] as const;
const step = fc.record({
  tool: fc.constantFrom(...TOOLS, 'update_contact', 'update_group', 'move_contact'),
  pick: fc.nat(),
  word,
  edit,
});
type Step = typeof step extends fc.Arbitrary<infer Value> ? Value : never;

function named({ id, name }: Card) {
  return { id, expected_name: name };
}

/** The step's call on the books as they are now, with the way to undo it. */
async function planStep(
  { call }: Session,
  { tool, pick, word: text, edit: fields }: Step,
): Promise<{ args: Call[1]; undo: (result: ReturnType<typeof readFrame>['data']) => Call } | undefined> {
  const { contacts = [] } = await call('list_contacts');
  const { groups = [] } = await call('list_groups');
  const cards: Card[] = tool.endsWith('group') ? groups : contacts;
  const card = cards[pick % cards.length];
  const address_book = pick % 2 ? 'home' : 'away';
  if (tool === 'create_contact')
    return {
      args: { address_book, given_name: text },
      undo: ({ contact }) => ['delete_contact', named(contact)],
    };
  if (tool === 'create_group')
    return { args: { address_book, name: text }, undo: ({ group }) => ['delete_group', named(group)] };
  if (!card) return undefined;

  if (tool === 'delete_contact' || tool === 'delete_group')
    return {
      args: named(card),
      undo: ({ undo_token }) => [tool.replace('delete', 'create'), { undo: undo_token }],
    };
  if (tool === 'move_contact') {
    const { address_books: books } = await call('list_address_books');
    return {
      args: { ...named(card), destination: books.find(({ id }: Card) => id !== card.address_book).id },
      undo: ({ contact }) => [tool, { ...named(contact), destination: card.address_book }],
    };
  }
  const neighbours = contacts.filter((other: Card) => other.address_book === card.address_book);
  const members = neighbours.slice(pick % 3, (pick % 3) + 2).map(({ id }: Card) => id);
  const change = tool === 'update_contact' ? fields : { name: text, set_members: members };
  return {
    args: { id: card.id, ...change },
    undo: ({ undo_token }) => [tool, { id: card.id, undo: undo_token }],
  };
}

test.for([
  ['in memory', undefined],
  ['in the state folder, by a new process, on a server that converts', 'nextcloud'],
] as const)('random writes are undone from the history %s', { timeout: 0 }, async ([, imitate]) => {
  const { server, home, away, open, writes } = await startAccount({ imitate });
  const variables = imitate ? newStateDir().variables : {};
  const writer = await open(variables);
  const undoer = imitate ? await open(variables) : writer;
  const used = new Set<string>();

  await fc.assert(
    fc.asyncProperty(fc.array(step, { minLength: 8, maxLength: 16 }), async (steps) => {
      for (const book of [home, away]) for (const name of book.names()) book.delete(name);
      home.put('ada.vcf', ADA);
      home.put('choir.vcf', CHOIR);
      // sabre/dav would give a card without a UID one.
      for (const name of SAMPLES.filter((sample) => !imitate || sample !== 'no-uid'))
        home.put(`${name}.vcf`, readFileSync(new URL(`../../cards/${name}.vcf`, import.meta.url)));
      const before = [snapshot(home), snapshot(away)];

      const undos: Call[] = [];
      for (const next of steps) {
        const planned = await planStep(writer, next);
        if (!planned) continue;
        server.requests.length = 0;
        // A refusal, as of a member without a UID, writes nothing and needs no undo.
        const { text } = await writer.raw(next.tool, planned.args);
        if (writes().length === 0) continue;
        used.add(next.tool);
        undos.unshift(planned.undo(readFrame(next.tool, text).data));
      }
      for (const [tool, args] of undos) await undoer.call(tool, args);
      expect([snapshot(home), snapshot(away)]).toEqual(before);
    }),
    { numRuns: RUNS, endOnFailure: true },
  );
  expect(used).toEqual(new Set(TOOLS));
});
