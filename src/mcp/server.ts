import { once } from 'node:events';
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
import type { Connection } from '../config/connection.ts';
import type { Settings } from '../config/settings.ts';
import type { ToolDefinition } from '../manifest/definition.ts';
import { INSTRUCTIONS } from '../untrusted/reminder.ts';
import type { Failure } from '../messages/failure.ts';
import { quoted, say } from '../messages/message.ts';
import { askerFor } from './approval/dialog.ts';
import type { Pipeline } from './pipeline.ts';
import { startProgress } from './progress.ts';
import { servePrompts } from './prompts.ts';

/** How long calls may still answer after standard input has closed. */
const GRACE_MS = 1000;

/** Serves MCP on stdio until standard input closes or SIGTERM comes. Throws if discovery shows a setting to be bad. */
export async function serve(
  connection: Connection,
  settings: Settings,
  afterLoading: () => Promise<void>,
): Promise<void> {
  const server = new Server(
    { name: 'carddav-mcp', title: 'Contacts (CardDAV)', version },
    { capabilities: { tools: {}, prompts: {} }, instructions: INSTRUCTIONS },
  );
  const calls = new Set<Promise<unknown>>();
  const closed = new AbortController();
  let badSetting: Failure | undefined;
  let loading: Promise<Pipeline> | undefined;
  // The network and vCard code loads at first need, after tools/list has been answered.
  const load = async (): Promise<Pipeline> => {
    const { connectEarly } = await import('../dav/http/early-connection.ts');
    const connect = connectEarly(connection.url);
    const { Pipeline } = await import('./pipeline.ts');
    await afterLoading();
    return new Pipeline({ connection, settings }, connect, (failure) => {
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
    const asker = askerFor(server, settings.elicitation, extra);
    const call = pipeline()
      .then((loaded) =>
        loaded.call({ tool, args: params.arguments ?? {}, signal: extra.signal, advance, asker }),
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
  process.stdin.once('end', () => closed.abort());
  process.on('SIGTERM', () => closed.abort());
  process.stdout.on('error', () => closed.abort());
  await server.connect(new StdioServerTransport());
  // A segment that matches two books has to stop the server. Other failures show at the first call.
  if (settings.allowlist?.some(isBareSegment)) {
    const discovery = pipeline().then(({ account }) => account.registry.books());
    calls.add(discovery.catch(() => {}));
  }

  await ended;
  await Promise.race([Promise.allSettled(calls), sleep(GRACE_MS)]);
  // One turn of the event loop lets the SDK send the last answers.
  await sleep(0);
  await server.close();
  const loaded = await loading;
  await loaded?.committer.idle();
  await loaded?.account.close();
  if (badSetting) throw badSetting;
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
