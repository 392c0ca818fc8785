import type { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { ElicitResultSchema, ErrorCode, McpError, type RequestId } from '@modelcontextprotocol/sdk/types.js';
import { APPROVAL_MS } from '../../limits.ts';
import { say } from '../../messages/message.ts';
import type { Asker, Verdict } from './approval.ts';

const FORM = {
  type: 'object',
  properties: { confirm: { type: 'boolean', title: 'Make this change', default: false } },
  required: ['confirm'],
};

export function askerFor(
  server: Server,
  enabled: boolean,
  call: { signal: AbortSignal; requestId: RequestId },
): Asker {
  if (!enabled) return { unavailable: say`ELICITATION is false` };
  if (!server.getClientCapabilities()?.elicitation?.form)
    return { unavailable: say`this client cannot show a dialog` };

  const ask = async (message: string): Promise<Verdict> => {
    try {
      const { action, content } = await server.request(
        { method: 'elicitation/create', params: { mode: 'form', message, requestedSchema: FORM } },
        ElicitResultSchema,
        { timeout: APPROVAL_MS, signal: call.signal, relatedRequestId: call.requestId },
      );
      if (action === 'cancel') return 'cancelled';
      return action === 'accept' && content?.confirm === true ? 'confirmed' : 'declined';
    } catch (error) {
      const timeout: number = ErrorCode.RequestTimeout;
      return error instanceof McpError && error.code === timeout ? 'timed_out' : 'failed';
    }
  };
  return { ask };
}
