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
import { type Asker, isTooQuick, TIMED_OUT, type Verdict } from './asker.ts';

const FORM = {
  type: 'object',
  properties: { confirm: { type: 'boolean', title: 'Make this change', default: false } },
  required: ['confirm'],
};

const REMEDIES = say`the user can set CARDDAV_CONFIRM_COMMAND to be asked in another way, or ELICITATION=false`;

export function askerFor(
  server: Server,
  enabled: boolean,
  call: { signal: AbortSignal; requestId: RequestId },
): Asker {
  if (!enabled) return { unavailable: say`ELICITATION is false` };
  if (!server.getClientCapabilities()?.elicitation?.form)
    return { unavailable: say`this client cannot show a dialog` };

  const ask = async (message: string): Promise<Verdict> => {
    const askedAt = Date.now();
    try {
      const { action, content } = await server.request(
        { method: 'elicitation/create', params: { mode: 'form', message, requestedSchema: FORM } },
        ElicitResultSchema,
        { timeout: APPROVAL_MS, signal: call.signal, relatedRequestId: call.requestId },
      );
      if (action === 'accept' && content?.confirm === true) return 'approved';
      return { refusal: isTooQuick(askedAt) ? refusalByHost(action) : refusalByPerson(action) };
    } catch (error) {
      const timeout: number = ErrorCode.RequestTimeout;
      if (error instanceof McpError && error.code === timeout) return TIMED_OUT;
      return { refusal: say`The client failed to show the dialog. If that persists, ${REMEDIES}.` };
    }
  };
  return { ask };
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

/** Codex without a terminal, for one, announces dialogs and then answers them itself. */
function refusalByHost(action: ElicitResult['action']): Message {
  const answer = {
    accept: say`accepted with its box unticked`,
    decline: say`declined`,
    cancel: say`cancelled`,
  };
  return say`The dialog was ${answer[action]} within a second, so the host may have shown nothing and answered by itself. If the person saw no question, ${REMEDIES}.`;
}
