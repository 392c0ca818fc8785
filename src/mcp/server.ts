import { once } from 'node:events';
import type { Readable, Writable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import {
  CallToolRequestSchema,
  type CallToolResult,
  ListToolsRequestSchema,
  type Tool,
} from '@modelcontextprotocol/sdk/types.js';
import { version } from '../../package.json';
import { isBareSegment } from '../books/registry/allowlist.ts';
import type { Configuration, Settings } from '../config/settings.ts';
import type { ToolDefinition } from '../manifest/definition.ts';
import { INSTRUCTIONS } from '../untrusted/reminder.ts';
import type { Failure } from '../messages/failure.ts';
import { quoted, say } from '../messages/message.ts';
import { dialogOf, skipFirstRequestId } from './approval/dialog.ts';
import { wholeLines } from './input.ts';
import type { Pipeline } from './pipeline.ts';
import { startProgress } from './progress.ts';
import { servePrompts } from './prompts.ts';

/** How long calls may still answer after standard input has closed. */
const GRACE_MS = 1000;

const WHEN_TO_QUEUE =
  ' The person approves every update, move and delete. For a job of more than a few, send each with `queue: true`, ' +
  'a delete after the update that it rests on, and tell the person that they wait on the review page in the browser.';

interface Host {
  input: Readable;
  output: Writable;
  /** Resolves when the host asks us to end. */
  stopped: Promise<unknown>;
}

/** Serves MCP until the input closes or the host stops us. Throws if discovery shows a setting to be bad. */
export async function serve({ connection, settings }: Configuration, host: Host): Promise<void> {
  const { accountName } = settings;
  const account = accountName ? `This is the user's "${accountName}" account. ` : '';
  const server = new Server(
    { name: 'carddav-mcp', title: `Contacts (${accountName ?? 'CardDAV'})`, version },
    {
      capabilities: { tools: {}, prompts: {} },
      instructions: account + INSTRUCTIONS + (canQueue(settings) ? WHEN_TO_QUEUE : ''),
    },
  );
  skipFirstRequestId(server);
  const calls = new Set<Promise<unknown>>();
  const closed = new AbortController();
  let badSetting: Failure | undefined;
  let loading: Promise<Pipeline> | undefined;
  // The network and vCard code loads at first need, after tools/list has been answered.
  const load = async (): Promise<Pipeline> => {
    const { Pipeline } = await import('./pipeline.ts');
    return new Pipeline({ connection, settings }, (failure) => {
      badSetting = failure;
      closed.abort();
    });
  };
  const pipeline = (): Promise<Pipeline> => (loading ??= load());

  servePrompts(server, settings.tools);
  server.setRequestHandler(ListToolsRequestSchema, () => ({
    tools: settings.tools.map((tool) => listed(tool, settings.structuredOutput)),
  }));
  server.setRequestHandler(CallToolRequestSchema, ({ params }, extra) => {
    const tool = settings.tools.find(({ name }) => name === params.name);
    if (!tool) return unknownTool(params.name);
    const progressToken = params._meta?.progressToken;
    const { advance, stop } = startProgress((notice) => {
      if (progressToken === undefined) return;
      extra
        .sendNotification({ method: 'notifications/progress', params: { progressToken, ...notice } })
        .catch(() => {});
    });
    const dialog = dialogOf(server, extra);
    const call = pipeline()
      .then((loaded) =>
        loaded.call({ tool, args: params.arguments ?? {}, signal: extra.signal, advance, dialog }),
      )
      .finally(() => {
        stop();
        calls.delete(call);
      });
    calls.add(call);
    return call;
  });

  const ended = once(closed.signal, 'abort');
  server.onclose = () => closed.abort();
  const input = host.input.pipe(wholeLines());
  input.once('end', () => closed.abort());
  host.output.on('error', () => closed.abort());
  await server.connect(new StdioServerTransport(input, host.output, { maxBufferSize: Infinity }));
  // A segment that matches two books has to stop the server. Other failures show at the first call.
  if (settings.allowlist?.some(isBareSegment)) {
    const discovery = pipeline().then(({ account }) => account.registry.books());
    calls.add(discovery.catch(() => {}));
  }

  await Promise.race([ended, host.stopped]);
  await Promise.race([Promise.allSettled(calls), sleep(GRACE_MS)]);
  // One turn of the event loop lets the SDK send the last answers.
  await sleep(0);
  await server.close();
  await (await loading)?.close();
  if (badSetting) throw badSetting;
}

function canQueue({ tools, confirmCommand }: Settings): boolean {
  return confirmCommand === undefined && tools.some(({ guarded }) => guarded);
}

function listed(tool: ToolDefinition, structured: boolean): Tool {
  const { name, title, description, annotations, inputSchema, outputSchema } = tool;
  return { name, title, description, annotations, inputSchema, ...(structured && { outputSchema }) };
}

/** A tool that is filtered out gets the same answer as one that never existed. */
function unknownTool(name: string): CallToolResult {
  const text = say`Unknown tool ${quoted(name)}. Use one from tools/list.`.render();
  return { isError: true, content: [{ type: 'text', text }] };
}
