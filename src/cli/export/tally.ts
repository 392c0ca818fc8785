import type { Message } from '../../messages/message.ts';
import { counted, say } from '../../messages/message.ts';

const PROGRESS_EVERY = 25;

/** Counts cards and faults, and reports on standard error. */
export class Tally {
  expected = 0;
  #exported = 0;
  #faults = 0;

  get exported(): number {
    return this.#exported;
  }

  get complete(): boolean {
    return this.#faults === 0;
  }

  advance(): void {
    if (this.#exported++ % PROGRESS_EVERY > 0 || !process.stderr.isTTY) return;
    process.stderr.write(say`\rExporting: ${this.#exported} of ${counted(this.expected, 'card')}`.render());
  }

  tell(message: Message): void {
    process.stderr.write(`${process.stderr.isTTY ? '\r\u001b[K' : ''}${message.render()}\n`);
  }

  fault(message: Message): void {
    this.#faults++;
    this.tell(message);
  }
}
