import type { Server } from '@modelcontextprotocol/sdk/server/index.js';
import {
  ErrorCode,
  GetPromptRequestSchema,
  ListPromptsRequestSchema,
  McpError,
} from '@modelcontextprotocol/sdk/types.js';
import { PROMPTS } from '../../generated/prompts.ts';
import type { PromptDefinition, ToolDefinition } from '../manifest/definition.ts';
import { quoted, say } from '../messages/message.ts';

const MAX_ARGUMENT_CHARS = 100_000;

/** Offers the prompts whose tools are all enabled. */
export function servePrompts(server: Server, tools: readonly ToolDefinition[]): void {
  const offered = PROMPTS.filter((prompt) =>
    prompt.tools.every((needed) => tools.some(({ name }) => name === needed)),
  );
  server.setRequestHandler(ListPromptsRequestSchema, () => ({
    prompts: offered.map(({ name, title, description, arguments: args }) => ({
      name,
      title,
      description,
      arguments: args,
    })),
  }));
  server.setRequestHandler(GetPromptRequestSchema, ({ params }) => {
    const prompt = offered.find(({ name }) => name === params.name);
    if (!prompt)
      throw new McpError(ErrorCode.InvalidParams, say`Unknown prompt ${quoted(params.name)}.`.render());
    const text = textOf(prompt, params.arguments ?? {});
    return { description: prompt.description, messages: [{ role: 'user', content: { type: 'text', text } }] };
  });
}

/** Each argument follows the text as a JSON string, so that pasted text cannot pass for a part of the prompt. */
function textOf(prompt: PromptDefinition, given: Record<string, string>): string {
  const lines = prompt.arguments.flatMap(({ name }) => {
    const value = given[name]?.trim();
    if (!value) return [];
    if (value.length <= MAX_ARGUMENT_CHARS) return `${name}: ${JSON.stringify(value)}`;
    throw new McpError(ErrorCode.InvalidParams, `${name} is longer than ${MAX_ARGUMENT_CHARS} characters.`);
  });
  return [prompt.text, ...lines].join('\n');
}
