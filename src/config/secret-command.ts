import { spawn } from 'node:child_process';
import { MAX_COMMAND_MS } from '../limits.ts';
import { Failure } from '../messages/failure.ts';
import { say, type Message } from '../messages/message.ts';
import type { SecretCommand } from './credentials.ts';

const DRAIN_MS = 50;
const MAX_OUTPUT_CHARS = 64 * 1024;

/**
 * Runs the command and gives the first line that it prints, as `pass` expects. It gets none of our
 * standard streams: two carry the protocol, and what it says on the third might hold the secret.
 */
export function runSecretCommand({ command, variable }: SecretCommand): Promise<string> {
  return new Promise((resolve, reject) => {
    // A process group of its own lets the time limit end a whole pipeline.
    const detached = process.platform !== 'win32';
    const child = spawn(command, { shell: true, detached, stdio: ['ignore', 'pipe', 'ignore'] });
    const stop = (): void => {
      try {
        if (child.pid) process.kill(detached ? -child.pid : child.pid, 'SIGKILL');
      } catch {
        // It has already ended.
      }
    };
    const settle = (): void => {
      clearTimeout(timer);
      process.off('exit', stop);
      child.off('close', finish);
      output = '';
      child.stdout.destroy();
    };
    const fail = (what: Message): void => {
      settle();
      stop();
      reject(new Failure('secret_command', say`${variable} ${what}. Run it in a terminal to see why.`));
    };
    const timer = setTimeout(
      () => fail(say`did not finish within ${MAX_COMMAND_MS / 1000} seconds`),
      MAX_COMMAND_MS,
    );
    process.once('exit', stop);

    let output = '';
    child.stdout.setEncoding('utf8').on('data', (text: string) => {
      output += text;
      if (output.length > MAX_OUTPUT_CHARS) fail(say`printed far more than a secret`);
    });
    child.on('error', () => fail(say`could not be started`));
    const finish = (status: number | null): void => {
      const [secret] = output.split(/\r?\n/, 1);
      if (status !== 0)
        return fail(status === null ? say`was killed` : say`failed with exit status ${status}`);
      if (!secret?.trim()) return fail(say`printed nothing`);
      settle();
      return resolve(secret);
    };
    child.on('close', finish);
    // An agent that the command started in the background holds the pipe open.
    child.on('exit', (status) => setTimeout(() => output.includes('\n') && finish(status), DRAIN_MS).unref());
  });
}
