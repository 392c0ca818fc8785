import { MAX_COMMAND_MS } from '../limits.ts';
import { Failure } from '../messages/failure.ts';
import { say, type Message } from '../messages/message.ts';
import type { SecretCommand } from './credentials.ts';
import { runInShell, type ShellResult } from './shell.ts';

/** The secret is the first line that the command prints, as `pass` expects. */
export async function runSecretCommand({ command, variable }: SecretCommand): Promise<string> {
  const result = await runInShell(command, { timeoutMs: MAX_COMMAND_MS, readOutput: true });
  if (result.ending === 'exited' && result.status === 0 && result.firstLine.trim()) return result.firstLine;
  throw new Failure('secret_command', say`${variable} ${faultOf(result)}. Run it in a terminal to see why.`);
}

function faultOf(result: ShellResult): Message {
  switch (result.ending) {
    case 'not_started':
      return say`could not be started`;
    case 'too_much_output':
      return say`printed far more than a secret`;
    case 'timed_out':
    case 'cancelled':
      return say`did not finish within ${MAX_COMMAND_MS / 1000} seconds`;
    case 'exited':
      if (result.status === null) return say`was killed`;
      return result.status === 0 ? say`printed nothing` : say`failed with exit status ${result.status}`;
  }
}
