// Asking through the user's own command, for hosts without a dialog.
import { spawn } from 'node:child_process';
import { cancelled } from '../../dav/http/failures.ts';
import { Limiter } from '../../dav/http/limiter.ts';
import { APPROVAL_MS } from '../../limits.ts';
import { say } from '../../messages/message.ts';
import { isTooQuick, TIMED_OUT, type Verdict } from './asker.ts';

const NOT_STARTED: Verdict = {
  refusal: say`CARDDAV_CONFIRM_COMMAND could not be started. The user can run it in a terminal to see why.`,
};

export class ConfirmCommand {
  readonly #command: string;
  readonly #oneAtATime = new Limiter(() => 1);

  constructor(command: string) {
    this.#command = command;
  }

  /** The five minutes start when this question's turn has come. */
  async ask(question: string, signal: AbortSignal): Promise<Verdict> {
    return this.#oneAtATime.pass(async () => {
      const verdict = signal.aborted ? undefined : await this.#run(question, signal);
      if (!verdict || signal.aborted) throw cancelled();
      return verdict;
    });
  }

  /** The question goes in a variable, where no shell parses it. Start-up took our credentials out of `process.env`. */
  #run(question: string, signal: AbortSignal): Promise<Verdict> {
    return new Promise((resolve) => {
      const askedAt = Date.now();
      // A process group of its own lets us close a dialog that the shell has started.
      const detached = process.platform !== 'win32';
      const env = { ...process.env, CARDDAV_QUESTION: question };
      const child = spawn(this.#command, { shell: true, detached, env, stdio: 'ignore' });

      const settle = (verdict: Verdict): void => {
        clearTimeout(timer);
        signal.removeEventListener('abort', stop);
        process.off('exit', stop);
        resolve(verdict);
      };
      const stop = (): void => {
        settle(TIMED_OUT);
        try {
          if (child.pid) process.kill(detached ? -child.pid : child.pid, 'SIGKILL');
        } catch {
          // It has already ended.
        }
      };
      const timer = setTimeout(stop, APPROVAL_MS);
      signal.addEventListener('abort', stop);
      process.on('exit', stop);
      child.on('error', () => settle(NOT_STARTED));
      child.on('exit', (status) => settle(verdictOf(status, askedAt)));
    });
  }
}

function verdictOf(status: number | null, askedAt: number): Verdict {
  if (status === 0) return 'approved';
  const ending = status === null ? say`was killed` : say`ended with exit status ${status}`;
  const meaning =
    isTooQuick(askedAt) || status === null
      ? say`It may have shown nothing. If the person saw no question, the user should check the command, and that the host passes on DISPLAY or whatever else it needs.`
      : say`The person declined. Do not try again unless they ask for it.`;
  return { refusal: say`Not approved: CARDDAV_CONFIRM_COMMAND ${ending}. ${meaning}` };
}
