// Asking through the host, by MCP elicitation.
import type { Server } from '@modelcontextprotocol/sdk/server/index.js';
import {
  type ElicitResult,
  ElicitResultSchema,
  ErrorCode,
  McpError,
  type RequestId,
} from '@modelcontextprotocol/sdk/types.js';
import { APPROVAL_MS } from '../../limits.ts';
import { say, type Message } from '../../messages/message.ts';
import { type Ask, isTooQuick, TIMED_OUT } from './verdict.ts';

const FORM = {
  type: 'object',
  properties: { confirm: { type: 'boolean', title: 'Make this change', default: false } },
  required: ['confirm'],
};

/** Codex without a terminal, for one, announces dialogs and then answers them itself. */
const ANSWERED_BY_HOST = say`The dialog was refused within a second, so the host may have shown nothing and answered by itself.`;
const FAILED = say`The host failed to show the dialog.`;

/** The way to ask during a call, or undefined on a host without dialogs. */
export function dialogOf(
  server: Server,
  call: { signal: AbortSignal; requestId: RequestId },
): Ask | undefined {
  if (!server.getClientCapabilities()?.elicitation?.form) return undefined;
  return async (message) => {
    const askedAt = Date.now();
    try {
      const { action, content } = await server.request(
        { method: 'elicitation/create', params: { mode: 'form', message, requestedSchema: FORM } },
        ElicitResultSchema,
        { timeout: APPROVAL_MS, signal: call.signal, relatedRequestId: call.requestId },
      );
      if (action === 'accept' && content?.confirm === true) return 'approved';
      return isTooQuick(askedAt) ? { unseen: ANSWERED_BY_HOST } : { refusal: refusalByPerson(action) };
    } catch (error) {
      const timeout: number = ErrorCode.RequestTimeout;
      if (isTooQuick(askedAt)) return { unseen: FAILED };
      return error instanceof McpError && error.code === timeout ? TIMED_OUT : { refusal: FAILED };
    }
  };
}

/** Hosts built on the SDK ignore the cancellation of request 0, so a dialog with that id could not be withdrawn. */
export function skipFirstRequestId(server: Server): void {
  Reflect.set(server, '_requestMessageId', 1);
}

function refusalByPerson(action: ElicitResult['action']): Message {
  switch (action) {
    case 'accept':
      return say`The dialog was accepted with its box unticked, which does not approve. Ask the person whether they meant to; if so, call again, and they tick "Make this change".`;
    case 'decline':
      return say`The person declined. Do not try again unless they ask for it.`;
    case 'cancel':
      return say`The person cancelled the dialog. Ask them what they want.`;
  }
}
