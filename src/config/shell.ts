// Runs a command that the user has configured: the one that prints a secret, or the one that asks the person.
import { spawn, spawnSync } from 'node:child_process';
import { win32 } from 'node:path';

const MAX_OUTPUT_CHARS = 64 * 1024;

interface ShellOptions {
  timeoutMs: number;
  signal?: AbortSignal;
  /** Added to our own environment. */
  variables?: Record<string, string>;
  /** Without this, what the command prints is thrown away. */
  readOutput?: boolean;
}

export type ShellResult =
  /** The status is null if something else killed it. */
  | { ending: 'exited'; status: number | null; firstLine: string }
  | { ending: 'not_started' | 'timed_out' | 'cancelled' | 'too_much_output' };

/**
 * The command gets none of our standard streams: two carry the protocol, and what it says on the third might
 * hold a secret. If we give up on it, or exit ourselves, everything that it has started is ended with it.
 */
export function runInShell(
  command: string,
  { timeoutMs, signal, variables, readOutput }: ShellOptions,
): Promise<ShellResult> {
  if (signal?.aborted) return Promise.resolve({ ending: 'cancelled' });
  return new Promise((resolve) => {
    const child = spawn(command, {
      shell: true,
      // This gives it a process group of its own. On Windows it would open a console window.
      detached: process.platform !== 'win32',
      env: { ...process.env, ...variables },
      stdio: ['ignore', readOutput ? 'pipe' : 'ignore', 'ignore'],
    });
    let output = '';

    const settle = (result: ShellResult): void => {
      clearTimeout(timer);
      signal?.removeEventListener('abort', cancel);
      process.off('exit', cancel);
      child.stdout?.destroy();
      resolve(result);
    };
    const giveUp = (ending: Exclude<ShellResult['ending'], 'exited'>): void => {
      if (child.pid) killProcessTree(child.pid);
      settle({ ending });
    };
    const cancel = (): void => giveUp('cancelled');
    const finish = (): void =>
      settle({ ending: 'exited', status: child.exitCode, firstLine: output.split(/\r?\n/, 1)[0] ?? '' });
    // An agent that the command leaves in the background holds the pipe open, so 'close' may never come.
    const finishIfLineIsWhole = (): void => {
      if (child.exitCode !== null && output.includes('\n')) finish();
    };

    const timer = setTimeout(() => giveUp('timed_out'), timeoutMs);
    signal?.addEventListener('abort', cancel);
    process.on('exit', cancel);
    child.on('error', () => giveUp('not_started'));
    child.on('close', finish);
    child.on('exit', finishIfLineIsWhole);
    child.stdout?.setEncoding('utf8').on('data', (text: string) => {
      output += text;
      if (output.length > MAX_OUTPUT_CHARS) giveUp('too_much_output');
      else finishIfLineIsWhole();
    });
  });
}

/** Synchronous, because it also runs while this process exits. */
function killProcessTree(pid: number): void {
  if (process.platform === 'win32') {
    const taskkill = win32.join(process.env.SystemRoot ?? 'C:\\Windows', 'System32', 'taskkill.exe');
    spawnSync(taskkill, ['/PID', String(pid), '/T', '/F'], { stdio: 'ignore', windowsHide: true });
    return;
  }
  try {
    process.kill(-pid, 'SIGKILL');
  } catch {
    // The whole group has already ended.
  }
}
