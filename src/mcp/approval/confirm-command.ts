// Asking through the user's own command, for hosts without a dialog.
import pLimit from 'p-limit';
import { runInShell } from '../../config/shell.ts';
import { cancelled } from '../../dav/http/failures.ts';
import { APPROVAL_MS } from '../../limits.ts';
import { say } from '../../messages/message.ts';
import { isTooQuick, TIMED_OUT, type Verdict } from './verdict.ts';

const NOT_STARTED: Verdict = {
  refusal: say`CARDDAV_CONFIRM_COMMAND could not be started. The user can run it in a terminal to see why.`,
};

export class ConfirmCommand {
  readonly #command: string;
  readonly #oneAtATime = pLimit(1);

  constructor(command: string) {
    this.#command = command;
  }

  /** The five minutes start when this question's turn has come. */
  async ask(question: string, signal: AbortSignal): Promise<Verdict> {
    return this.#oneAtATime(async () => {
      const askedAt = Date.now();
      // The question goes in a variable, where no shell parses it. Start-up took our credentials out of `process.env`.
      const variables = { CARDDAV_QUESTION: question };
      const result = await runInShell(this.#command, { timeoutMs: APPROVAL_MS, signal, variables });
      if (signal.aborted) throw cancelled();
      if (result.ending === 'exited') return verdictOf(result.status, askedAt);
      return result.ending === 'not_started' ? NOT_STARTED : TIMED_OUT;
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
