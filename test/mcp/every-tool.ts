// Calls for any tool, derived from its input schema alone, so that a new tool is covered without a new test.
import assert from 'node:assert/strict';
import { TOOLS } from '../../generated/tools.ts';
import { bookId, cardId } from '../../src/books/model/ids.ts';
import { canonicalPath } from '../../src/books/model/paths.ts';
import { bookPath } from '../../src/demo/server/layout.ts';
import type { MemoryBook } from '../../src/demo/server/store.ts';
import type { ToolDefinition } from '../../src/manifest/definition.ts';
import { isRecord } from '../../src/untrusted/clean-output.ts';
import type { Session } from '../support/client.ts';

export type Args = Record<string, unknown>;
export type Result = Awaited<ReturnType<Session['raw']>>;

/** Things in the account. The contact and the group are in `book`, and both have this name. */
export interface Known {
  contact: string;
  group: string;
  book: string;
  otherBook: string;
  name: string;
}

const CONTACT = TOOLS.find(({ name }) => name === 'get_contact')?.output[0]?.shape ?? {};
const SHOWABLE = Object.keys(CONTACT).filter((name) => !['photo', 'signals'].includes(name));

function sample(name: string, schema: unknown, known: Known): unknown {
  assert.ok(isRecord(schema));
  if (name === 'show') return SHOWABLE;
  if (Array.isArray(schema.enum)) return schema.enum[0];
  if (schema.type === 'boolean') return true;
  if (schema.type === 'integer') return name === 'limit' ? 1 : (schema.maximum ?? 4);
  if (schema.type === 'array') return [sample(name, schema.items, known)];
  if (schema.type === 'object') {
    const [[first, inner] = ['']] = Object.entries(schema.properties ?? {});
    return first === 'year' ? { month: 4, day: 4 } : { [first]: sample(first, inner, known) };
  }
  if (name === 'has' || name === 'missing') return 'addresses';
  if (name.startsWith('quer')) return 'img';
  if (name === 'modified_since') return '2000-01-01';
  if (name === 'photo_from') return known.contact;
  if (name.includes('book')) return known.book;
  if (name === 'expected_name') return known.name;
  return /^ids?$|member/.test(name) ? known.contact : 'plain';
}

/** Every way to fill the required arguments with known things. */
function requiredArguments({ inputSchema: { required = [], properties } }: ToolDefinition, known: Known) {
  return required.reduce<Args[]>(
    (partial, name) => {
      const usual = sample(name, properties[name], known);
      const things = [known.contact, known.group, known.otherBook, known.name];
      const values = typeof usual === 'string' && name !== 'expected_name' ? things : [usual];
      return partial.flatMap((args) => values.map((value) => ({ ...args, [name]: value })));
    },
    [{}],
  );
}

/** The required arguments alone, and with each optional one. A book is given where no ids stand for it. */
function attemptsAt(tool: ToolDefinition, known: Known): Args[] {
  const { properties, required = [] } = tool.inputSchema;
  const optional = Object.keys(properties).filter((name) => !required.includes(name));
  const extras = [{}, ...optional.map((name) => ({ [name]: sample(name, properties[name], known) }))];
  return requiredArguments(tool, known).flatMap((args) =>
    extras.map((extra) => ({
      ...('address_book' in properties && !('ids' in extra) && { address_book: known.book }),
      ...args,
      ...extra,
    })),
  );
}

/** Gives a function that puts the books back as they are now. */
export function snapshot(books: MemoryBook[]) {
  const saved = books.map((book) => ({
    book,
    cards: new Map(book.names().map((name) => [name, book.get(name)])),
  }));
  return () => {
    for (const { book, cards } of saved) {
      for (const name of book.names()) if (!cards.has(name)) book.delete(name);
      for (const [name, card] of cards)
        if (card && !book.get(name)?.bytes.equals(card.bytes)) book.put(name, card.bytes);
    }
  };
}

/** The call's result, and that of a second call if the first gave a token. */
export async function callThrough(session: Session, tool: ToolDefinition, args: Args) {
  const first = await session.raw(tool.name, args);
  const token = first.isError && /confirm_token="(\w+)"/.exec(first.text)?.[1];
  return token ? [first, await session.raw(tool.name, { ...args, confirm_token: token })] : [first];
}

/**
 * Shows `inspect` every result of every attempt, and gives for each tool a call that worked. A write tool's
 * must have written. Fails if a tool has none.
 */
export async function callEveryTool(
  session: Session,
  books: MemoryBook[],
  known: Known,
  inspect: (tool: ToolDefinition, result: Result) => void,
) {
  const restore = snapshot(books);
  const state = () => books.map(({ ctag }) => ctag).join();
  const working = new Map<ToolDefinition, Args>();
  // The writes come first, so that the history has something to list.
  for (const tool of TOOLS.toSorted((a, b) => Number(b.writes) - Number(a.writes))) {
    const errors = new Set<string>();
    for (const args of attemptsAt(tool, known)) {
      const before = state();
      const results = await callThrough(session, tool, args);
      for (const result of results) inspect(tool, result);
      const last = results.at(-1);
      if (last?.isError) errors.add(last.text);
      else if (!working.has(tool) && tool.writes === (state() !== before)) working.set(tool, args);
      const undo = /^{.*"undo_token":"([^"]+)"/.exec(last?.text ?? '')?.[1];
      const restorer = TOOLS.find(({ name }) => name === tool.name.replace('delete', 'create'));
      if (undo && restorer) {
        const undoing = restorer === tool ? { id: args.id, undo } : { undo };
        for (const result of await callThrough(session, restorer, undoing)) inspect(restorer, result);
      }
      restore();
    }
    assert.ok(working.has(tool), `${tool.name} cannot be made to succeed:\n${[...errors].join('\n')}`);
  }
  return working;
}

/** The things whose resource names are given, in the first of two books. */
export function knownIn(books: MemoryBook[], contact: string, group: string, name: string): Known {
  const [book = '', otherBook = ''] = books.map((each) => bookId(canonicalPath(bookPath(each))));
  const idOf = (resource: string) => cardId(book, Buffer.from(resource).toString('latin1'));
  return { contact: idOf(contact), group: idOf(group), book, otherBook, name };
}
