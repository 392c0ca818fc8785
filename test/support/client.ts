// A real MCP client for the program.
import assert from 'node:assert/strict';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import type { RequestOptions } from '@modelcontextprotocol/sdk/shared/protocol.js';
import {
  CallToolResultSchema,
  ElicitRequestSchema,
  type ElicitResult,
} from '@modelcontextprotocol/sdk/types.js';
import { startMemoryServer } from '../servers/memory.ts';
import { readFrame } from './frame.ts';
import { launch, type LaunchOptions } from './launch.ts';
import { loginOf, type Variables } from './program.ts';

type Args = Record<string, unknown>;
type Person = (question: string) => ElicitResult | Promise<ElicitResult>;

export const YES = { action: 'accept', content: { confirm: true } } as const;

export interface SessionOptions extends LaunchOptions {
  /** False for a client that cannot show a dialog. */
  dialogs?: boolean;
}

export type Session = Awaited<ReturnType<typeof connect>>;

export async function connect(
  variables: Variables,
  { dialogs = true, ...launchOptions }: SessionOptions = {},
) {
  const { transport, pid, stderr } = await launch(variables, launchOptions);
  const client = new Client(
    { name: 'test', version: '0' },
    { capabilities: dialogs ? { elicitation: {} } : {} },
  );
  const questions: string[] = [];
  let person: Person = () => YES;
  if (dialogs) {
    client.setRequestHandler(ElicitRequestSchema, ({ params }) => {
      questions.push(params.message);
      return person(params.message);
    });
  }
  await client.connect(transport);

  /** The result as it came, error or not. */
  async function raw(name: string, toolArgs: Args = {}, options?: RequestOptions) {
    const result = CallToolResultSchema.parse(
      await client.callTool({ name, arguments: toolArgs }, undefined, options),
    );
    const text = result.content.flatMap((block) => (block.type === 'text' ? [block.text] : [])).join('\n');
    return { ...result, text };
  }

  /** The data of a call that must succeed. */
  async function call(name: string, toolArgs: Args = {}, options?: RequestOptions) {
    const { isError, text } = await raw(name, toolArgs, options);
    assert.ok(!isError, `${name} failed: ${text}`);
    return readFrame(name, text).data;
  }

  return {
    client,
    pid,
    /** Every dialog so far. */
    questions,
    stderr,
    /** Sets how dialogs are answered. At first the person says yes. */
    answerWith: (next: Person) => void (person = next),
    raw,
    call,
    /** The text of a call that must fail. */
    async fail(name: string, toolArgs: Args = {}) {
      const { isError, text } = await raw(name, toolArgs);
      assert.ok(isError, `${name} succeeded: ${text}`);
      return text;
    },
    /** The data of each page of a listing. */
    async pages(name: string, toolArgs: Args = {}) {
      const pages = [await call(name, toolArgs)];
      for (let cursor; (cursor = pages.at(-1).next_cursor);)
        pages.push(await call(name, { ...toolArgs, cursor }));
      return pages;
    },
    /** The id of the best hit, which must be an exact one. */
    async idOf(query: string) {
      const [hit] = (await call('search_contacts', { query })).contacts ?? [];
      assert.ok(hit && !hit.approximate, `nobody is found by ${query}`);
      return String(hit.id);
    },
    close: () => client.close(),
  };
}

/** The names in tools/list under these variables. */
export async function listedTools(variables: Variables) {
  const server = await startMemoryServer([]);
  const { client } = await connect({ ...loginOf(server), ...variables });
  const { tools } = await client.listTools();
  await client.close();
  await server.stop();
  return tools.map(({ name }) => name);
}
