// A real MCP client, over stdio, to the built program.
import assert from 'node:assert/strict';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import type { RequestOptions } from '@modelcontextprotocol/sdk/shared/protocol.js';
import {
  CallToolResultSchema,
  ElicitRequestSchema,
  type ElicitResult,
} from '@modelcontextprotocol/sdk/types.js';
import { readFrame } from './frame.ts';
import { PROGRAM, type Variables } from './program.ts';

type Args = Record<string, unknown>;
type Person = (question: string) => ElicitResult | Promise<ElicitResult>;

export const YES = { action: 'accept', content: { confirm: true } } as const;

export interface SessionOptions {
  /** Arguments for the program, such as `--demo`. */
  args?: string[];
  /** Arguments for Node, such as a memory cap. */
  nodeArgs?: string[];
  /** Another build than this run's. */
  program?: string;
  /** False for a client that cannot show a dialog. */
  dialogs?: boolean;
}

export type Session = Awaited<ReturnType<typeof connect>>;

export async function connect(
  variables: Variables,
  { args = [], nodeArgs = [], dialogs = true, program = PROGRAM }: SessionOptions = {},
) {
  const transport = new StdioClientTransport({
    command: process.execPath,
    args: [...nodeArgs, program, ...args],
    env: variables,
    stderr: 'pipe',
  });
  const client = new Client(
    { name: 'test', version: '0' },
    { capabilities: dialogs ? { elicitation: {} } : {} },
  );
  const questions: string[] = [];
  let person: Person = () => YES;
  let stderr = '';
  transport.stderr?.on('data', (chunk) => (stderr += chunk));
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
    pid: transport.pid,
    /** Every dialog so far. */
    questions,
    stderr: () => stderr,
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

const listings = new Map<string, string[]>();

/** The names in tools/list under these variables. */
export async function listedTools(variables: Variables) {
  const key = JSON.stringify(variables);
  if (!listings.has(key)) {
    const { client } = await connect(variables, { args: ['--demo'] });
    listings.set(
      key,
      (await client.listTools()).tools.map(({ name }) => name),
    );
    await client.close();
  }
  return listings.get(key) ?? [];
}
