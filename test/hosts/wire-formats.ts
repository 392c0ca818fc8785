// The three model APIs that the hosts speak, as far as a conversation of tool calls needs them.

export interface Call {
  tool: string;
  args: Record<string, unknown>;
  /** The name that `setup` was given for the account, if any. */
  account?: string;
}

interface Declared {
  name: string;
  namespace?: string;
}

interface WireFormat<Request> {
  path: RegExp;
  tools(request: Request): Declared[];
  /** What the host has added since the model last spoke. */
  news(request: Request): unknown[];
  /** The server-sent events of a tool call or, without one, of `text`. */
  events(call: (Declared & { id: string; args: object }) | undefined, text: string): unknown[];
}

function after<Item>(items: Item[], isModels: (item: Item) => boolean) {
  return items.slice(items.findLastIndex(isModels) + 1);
}

const RESPONSES: WireFormat<{ tools?: { name: string; tools?: Declared[] }[]; input: { type: string }[] }> = {
  path: /\/responses$/,
  tools: ({ tools = [] }) =>
    tools.flatMap(
      ({ name, tools: inner }) => inner?.map((tool) => ({ name: tool.name, namespace: name })) ?? { name },
    ),
  news: ({ input }) => after(input, ({ type }) => type === 'function_call'),
  events(call, text) {
    const item = call
      ? {
          type: 'function_call',
          call_id: call.id,
          name: call.name,
          namespace: call.namespace,
          arguments: JSON.stringify(call.args),
        }
      : { type: 'message', role: 'assistant', content: [{ type: 'output_text', text }] };
    return [
      { type: 'response.output_item.done', item },
      { type: 'response.completed', response: { id: 'response' } },
    ];
  },
};

const CHAT: WireFormat<{ tools?: { function: Declared }[]; messages: { tool_calls?: unknown }[] }> = {
  path: /\/chat\/completions$/,
  tools: ({ tools = [] }) => tools.map((tool) => ({ name: tool.function.name })),
  news: ({ messages }) => after(messages, (message) => 'tool_calls' in message),
  events(call, text) {
    const delta = call
      ? {
          tool_calls: [
            {
              index: 0,
              id: call.id,
              type: 'function',
              function: { name: call.name, arguments: JSON.stringify(call.args) },
            },
          ],
        }
      : { content: text };
    return [{ choices: [{ index: 0, delta, finish_reason: call ? 'tool_calls' : 'stop' }] }];
  },
};

const GEMINI: WireFormat<{ tools?: { functionDeclarations?: Declared[] }[]; contents: { role: string }[] }> =
  {
    path: /:streamGenerateContent/,
    tools: ({ tools = [] }) => tools.flatMap(({ functionDeclarations = [] }) => functionDeclarations),
    news: ({ contents }) => after(contents, ({ role }) => role === 'model'),
    events(call, text) {
      // Gemini CLI adds this argument to every tool, and its model fills it in.
      const part = call
        ? { functionCall: { name: call.name, args: { ...call.args, wait_for_previous: true } } }
        : { text };
      return [{ candidates: [{ content: { role: 'model', parts: [part] }, finishReason: 'STOP' }] }];
    },
  };

export const WIRE_FORMATS: readonly WireFormat<unknown>[] = [RESPONSES, CHAT, GEMINI];
