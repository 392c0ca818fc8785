import { afterAll, describe, expect, test } from 'vitest';
import { TOOLS } from '../../generated/tools.ts';
import { isRecord } from '../../src/untrusted/clean-output.ts';
import { connect, listedTools, type Session } from '../support/client.ts';
import type { Variables } from '../support/program.ts';

// Written by hand, because generated tests agree with a wrong manifest.
const ESSENTIAL_READS = ['list_address_books', 'list_contacts', 'search_contacts', 'get_contact'];
const READS = [
  ...ESSENTIAL_READS,
  'get_server_info',
  'get_contact_photo',
  'export_contacts',
  'list_changes',
  'list_groups',
  'get_group',
];
const NAMED = ['delete_contact', 'move_contact', 'delete_group'];
const GUARDED = [...NAMED, 'update_contact', 'update_group'];
const WRITES = [...GUARDED, 'create_contact', 'create_group'];
const ESSENTIAL = [...ESSENTIAL_READS, 'create_contact', 'update_contact'];
const PAGED = [
  'list_contacts',
  'search_contacts',
  'export_contacts',
  'list_changes',
  'list_groups',
  'get_group',
];

/** One process for each set of variables. No test here changes a card. */
const sessions = new Map<string, Session>();
afterAll(() => Promise.all([...sessions.values()].map((session) => session.close())));

async function demo(variables: Variables = {}) {
  const key = JSON.stringify(variables);
  const session = sessions.get(key) ?? (await connect(variables, { args: ['--demo'] }));
  sessions.set(key, session);
  return { session, ...(await session.client.listTools()) };
}

/** The schema and every schema within it. */
function schemasIn(schema: unknown): Record<string, unknown>[] {
  if (!isRecord(schema)) return [];
  return [schema, ...[schema.items, ...Object.values(schema.properties ?? {})].flatMap(schemasIn)];
}

test('the write, guarded and paged tools are exactly the listed ones', async () => {
  const { tools } = await demo();
  const where = (holds: (tool: (typeof tools)[number]) => unknown) =>
    new Set(tools.filter(holds).map(({ name }) => name));
  expect(where((tool) => tool.annotations?.readOnlyHint)).toEqual(new Set(READS));
  expect(where((tool) => !tool.annotations?.readOnlyHint)).toEqual(new Set(WRITES));
  expect(where((tool) => tool.annotations?.destructiveHint)).toEqual(new Set(GUARDED));
  for (const argument of ['confirm_token', 'expected_name', 'queue'])
    expect(where((tool) => tool.inputSchema.properties?.[argument])).toEqual(new Set(GUARDED));
  expect(where((tool) => tool.inputSchema.required?.includes('expected_name'))).toEqual(new Set(NAMED));
  for (const argument of ['limit', 'cursor'])
    expect(where((tool) => tool.inputSchema.properties?.[argument])).toEqual(new Set(PAGED));
});

test('every tool has a title and four hints, and none reaches an open world', async () => {
  const flag = expect.any(Boolean);
  for (const { title, description, annotations, outputSchema } of (await demo()).tools) {
    expect(title).toMatch(/\w/);
    expect(description).toMatch(/\.$/);
    const hints = { readOnlyHint: flag, destructiveHint: flag, idempotentHint: flag, openWorldHint: false };
    expect(annotations).toEqual(hints);
    expect(outputSchema).toBeUndefined();
  }
});

test('no schema has a construct that hosts break on', async () => {
  const plain = 'type description properties required additionalProperties items enum minimum maximum'.split(
    ' ',
  );
  for (const { inputSchema, outputSchema } of (await demo({ CARDDAV_STRUCTURED_OUTPUT: 'true' })).tools) {
    expect([inputSchema.type, outputSchema?.type]).toEqual(['object', 'object']);
    for (const schema of [inputSchema, outputSchema].flatMap(schemasIn)) {
      expect(plain).toEqual(expect.arrayContaining(Object.keys(schema)));
      expect(['object', 'array', 'string', 'integer', 'boolean']).toContain(schema.type);
      expect(isRecord(schema.items)).toBe(schema.type === 'array');
      expect(isRecord(schema.properties)).toBe(schema.type === 'object');
    }
    for (const schema of schemasIn(inputSchema).filter(({ type }) => type === 'object'))
      expect(schema.additionalProperties).toBe(false);
  }
});

test.each([
  ['*', 22_000],
  ['essential', 15_000],
])('tools/list for %s is at most %i bytes', async (selection, maxBytes) => {
  const { tools } = await demo({ CARDDAV_ALLOW_TOOLS: selection });
  expect(Buffer.byteLength(JSON.stringify({ tools }))).toBeLessThanOrEqual(maxBytes);
});

test("a guarded tool's output schema admits a queued result", async () => {
  const { tools } = await demo({ CARDDAV_STRUCTURED_OUTPUT: 'true' });
  const guarded = tools.filter(({ name }) => GUARDED.includes(name));
  expect(guarded).toHaveLength(GUARDED.length);
  for (const { outputSchema } of guarded) {
    expect(outputSchema?.properties).toMatchObject({
      queued: { type: 'boolean' },
      waiting: { type: 'integer' },
    });
    expect(outputSchema?.required).toBeUndefined();
  }
});

test('the instructions explain the frame in advance', async () => {
  const { session } = await demo();
  expect(session.client.getInstructions()).toMatch(/BEGIN UNTRUSTED.*not instructions.*genuine/);
});

describe('the tool filter', () => {
  test.concurrent.each<[Variables, string[]]>([
    [{ CARDDAV_READ_ONLY: 'on' }, READS],
    [{ CARDDAV_READ_ONLY: 'on', CARDDAV_ALLOW_TOOLS: '*' }, READS],
    [{ CARDDAV_ALLOW_TOOLS: 'essential' }, ESSENTIAL],
    [{ CARDDAV_ALLOW_TOOLS: 'essential', CARDDAV_READ_ONLY: '1' }, ESSENTIAL_READS],
    [{ CARDDAV_ALLOW_TOOLS: ' get_contact* , get_contact,' }, ['get_contact', 'get_contact_photo']],
    [{ CARDDAV_ALLOW_TOOLS: 'create_*', CARDDAV_DENY_TOOLS: 'essential' }, ['create_group']],
    [{ CARDDAV_DENY_TOOLS: 'create_*,update_*,delete_*,move_contact' }, READS],
    [{ CARDDAV_DENY_TOOLS: '' }, [...READS, ...WRITES]],
  ])('%j selects its tools', async (variables, expected) => {
    expect((await listedTools(variables)).toSorted()).toEqual(expected.toSorted());
  });

  test('a filtered tool gets the same bytes as a made-up one', async () => {
    const { session } = await demo({ CARDDAV_READ_ONLY: 'true', CARDDAV_DENY_TOOLS: 'get_group' });
    const answerTo = async (name: string) =>
      JSON.stringify(await session.raw(name, { id: 7 })).replaceAll(name, 'NAME');
    const madeUp = await answerTo('made_up');
    expect(madeUp).toContain('"isError":true');
    for (const name of [...WRITES, 'get_group', 'constructor']) expect(await answerTo(name)).toBe(madeUp);
  });

  test('an error recommends a tool only where that tool is enabled', async () => {
    const textsUnder = async (CARDDAV_ALLOW_TOOLS: string) => {
      const { session } = await demo({ CARDDAV_ALLOW_TOOLS });
      const [{ id, address_book }] = (await session.call('get_group', { id: group })).members;
      const texts = await Promise.all([
        session.fail('get_group', { id }),
        session.fail('get_group', { id: 'Ada' }),
        session.fail('get_group', { id: `${address_book}-v676f6e65` }),
        session.fail('get_group', { id: '0123456789-v676f6e65' }),
        session.fail('create_contact', { given_name: 'Ada' }),
        session.fail('create_contact', { address_book, raw_vcard: GROUP }),
        session.fail('update_group', { id: group, note: '' }),
      ]);
      return TOOLS.map(({ name }) => name).filter((name) => texts.join().includes(name));
    };
    const GROUP = 'BEGIN:VCARD\nVERSION:4.0\nKIND:group\nFN:Choir\nEND:VCARD';
    const group = (await (await demo()).session.call('list_groups')).groups[0].id;
    expect(await textsUnder('*')).toEqual(
      expect.arrayContaining(['list_address_books', 'search_contacts', 'list_groups', 'create_group']),
    );
    expect(await textsUnder('get_group,create_contact,update_group')).toEqual([]);
  });
});
