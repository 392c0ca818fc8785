// One line at the foot of a terminal that says what a command is waiting for. A pipe or a file never gets it.
import type { Connection } from '../config/connection.ts';
import { type Message, say } from '../messages/message.ts';

const ERASE_LINE = '\r\u001b[K';

let shown = false;

/** Replaces the line. It is cut to the terminal's width, because a wrapped line could not be erased. */
export function showStatus(status: Message): void {
  if (!process.stderr.isTTY) return;
  process.stderr.write(ERASE_LINE + status.render().slice(0, (process.stderr.columns || 80) - 1));
  shown = true;
}

/** To be called before anything else is printed. */
export function clearStatus(): void {
  if (shown) process.stderr.write(ERASE_LINE);
  shown = false;
}

/** Shows the line until `work` has ended. */
export function withStatus<T>(status: Message, work: Promise<T>): Promise<T> {
  showStatus(status);
  return work.finally(clearStatus);
}

/** The status for a command's first request, which also runs the secret command if there is one. */
export function waitingForServer({ credentials, proxy }: Connection): Message {
  const secret = credentials.kind === 'none' ? '' : credentials.secret;
  const command = typeof secret === 'string' ? '' : say`${secret.variable} and `;
  return say`Waiting for ${command}the server${proxy ? ', through the proxy in HTTPS_PROXY' : ''}...`;
}
