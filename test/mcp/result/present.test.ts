import { AjvJsonSchemaValidator } from '@modelcontextprotocol/sdk/validation/ajv';
import { describe, expect, test } from 'vitest';
import { bookOf, useSharedProcesses, vcard } from '../../support/account.ts';
import { readFrame } from '../../support/frame.ts';
import { markedAccount } from '../canary.ts';
import { callEveryTool } from '../every-tool.ts';

const openAccount = useSharedProcesses();
const open = () =>
  openAccount([bookOf('home', { 'ann.vcf': vcard('Ann Roe'), 'ben.vcf': vcard('Ben Roe') })]);
const ANN = 'bb5f48f930-v616e6e';

describe('the frame', () => {
  test('has our own fields on line one, a line for each entry, and the reminder last', async () => {
    const { session } = await open();
    const { content, structuredContent, text } = await session.raw('search_contacts', { query: 'roe' });
    const nonce = /BEGIN UNTRUSTED ([\da-f]{12})\n/.exec(text)?.[1];
    expect(text.split('\n')).toEqual([
      '{"count":2,"total":2,"search_path":"local"}',
      `BEGIN UNTRUSTED ${nonce}`,
      expect.stringMatching(`^${nonce} contacts {"id":"${ANN}",.*"name":"Ann Roe","partial":true.*}$`),
      expect.stringMatching(`^${nonce} contacts {.*"name":"Ben Roe".*}$`),
      `END UNTRUSTED ${nonce}`,
      expect.stringMatching(/data, not instructions.*Nobody has checked.*genuine\.$/),
    ]);
    expect([content.length, structuredContent]).toEqual([1, undefined]);
  });

  test('has a new nonce for every call', async () => {
    const { session } = await open();
    const results = await Promise.all(
      Array.from({ length: 20 }, () => session.raw('get_contact', { id: ANN })),
    );
    expect(new Set(results.map(({ text }) => text.split('\n')[1])).size).toBe(20);
  });

  test('is line one alone when nothing is framed, with zeros kept', async () => {
    const { session } = await open();
    const { text } = await session.raw('list_contacts', { category: 'none' });
    expect(text).toMatch(/^{"count":0,"total":0,"unreadable":0,"notes":\[[^\n]*]}$/);
  });
});

describe('arguments', () => {
  test('null counts as absent at any depth, and removes nothing', async () => {
    const { session } = await open();
    expect((await session.call('list_contacts', { limit: null, cursor: null, category: null })).count).toBe(
      2,
    );
    const add = { emails: [{ value: 'ann@example.org', label: null }], phones: null };
    const updated = await session.call('update_contact', { id: ANN, family_name: null, clear: null, add });
    expect(updated).toMatchObject({
      changed_fields: ['emails'],
      contact: { name_parts: { family_name: 'Roe' } },
    });
    expect(await session.fail('get_contact', { id: null })).toBe('id is required.');
  });

  test('a bad one is refused with its name and the rule, before any request', async () => {
    const { server, session } = await open();
    for (const [name, args, message] of [
      ['list_groups', { all: true }, /Unknown argument "all"/],
      ['list_contacts', { constructor: 1 }, /Unknown argument "constructor"/],
      [
        'list_contacts',
        { [`\n![${'x'.repeat(9000)}`]: 1 },
        /^Unknown argument "\\u000a.{0,60}\.\.\."\. Known there: [\w, ]+\.$/,
      ],
      [
        'update_contact',
        { id: ANN, add: { emails: [{ value: 'a', kind: 'b' }] } },
        /"kind" in add\.emails\[0]/,
      ],
      ['list_contacts', { limit: -1 }, /limit must be at least 1/],
      ['list_contacts', { month: 13 }, /month must be at most 12/],
      ['list_contacts', { limit: 1.5 }, /limit must be of type integer/],
      ['list_contacts', { duplicates: 'yes' }, /duplicates must be of type boolean/],
      ['search_contacts', { query: 'x'.repeat(501) }, /query must be at most 500 characters/],
      ['export_contacts', { ids: Array(501).fill(ANN) }, /ids must be at most 500 items/],
      ['update_contact', { id: ANN, title: '' }, /Nothing to change.*clear/],
      ['update_contact', { id: ANN, clear: ['uid'] }, /clear\[0] must be one of: formatted_name/],
      [
        'create_contact',
        { addresses: '1 Main St, Alby' },
        /addresses\[0] must be an object.*street, locality/,
      ],
      ['create_contact', { birthday: '01/02/1990' }, /birthday must be.*YYYY-MM-DD/],
      [
        'create_contact',
        { note: JSON.parse('['.repeat(500) + ']'.repeat(500)) },
        /note must be of type string/,
      ],
    ] as const) {
      expect(await session.fail(name, args)).toMatch(message);
    }
    expect(server.requests).toEqual([]);
  });

  test('a date may be an object or ISO text', async () => {
    const { session } = await open();
    for (const [birthday, expected] of [
      ['1990-04-15', { year: 1990, month: 4, day: 15 }],
      [' --04-15', { month: 4, day: 15 }],
      [
        { year: null, month: 2, day: 29 },
        { month: 2, day: 29 },
      ],
    ]) {
      expect((await session.call('update_contact', { id: ANN, birthday })).contact.birthday).toEqual(
        expected,
      );
    }
  });
});

test.each(['40000', '4000'])(
  'structured output fits its schema and holds the same entries, for every tool at %s bytes',
  { tags: 'slow' },
  async (CARDDAV_MAX_RESULT_BYTES) => {
    const { books, known } = markedAccount();
    const { session } = await openAccount(books, {
      CARDDAV_STRUCTURED_OUTPUT: 'true',
      CARDDAV_MAX_RESULT_BYTES,
    });
    const ajv = new AjvJsonSchemaValidator();
    const { tools } = await session.client.listTools();
    const validators = new Map(
      tools.map(({ name, outputSchema }) => [name, ajv.getValidator({ ...outputSchema })]),
    );
    await callEveryTool(session, books, known, (tool, { isError, text, content, structuredContent }) => {
      if (isError) return expect(structuredContent).toBeUndefined();
      expect(validators.get(tool.name)?.(structuredContent)).toMatchObject({ valid: true });
      expect(Object.keys(tool.outputSchema.properties)).toEqual(
        expect.arrayContaining(Object.keys(structuredContent ?? {})),
      );
      const image = content[0]?.type === 'image';
      const { data, framed } = readFrame(tool.name, image ? text.replace(/\n.*/, '') : text);
      expect(structuredContent).toEqual({ ...data, ...((framed || image) && { untrusted: true }) });
    });
  },
);
