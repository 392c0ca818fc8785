import { counted, type Message, say } from '../../messages/message.ts';
import { clearStatus, showStatus } from '../status.ts';

const PROGRESS_EVERY = 25;

/** Counts cards and faults, and reports on standard error. */
export class Tally {
  #expected = 0;
  #exported = 0;
  #faults = 0;
  #status?: Message;

  get exported(): number {
    return this.#exported;
  }

  get complete(): boolean {
    return this.#faults === 0;
  }

  /** What the export is waiting for, shown on a terminal until the next status. */
  set status(status: Message | undefined) {
    this.#status = status;
    if (status) showStatus(status);
    else clearStatus();
  }

  expect(cards: number): void {
    this.#expected += cards;
    this.#showProgress();
  }

  advance(): void {
    // Where the cards go to the terminal too, each has just taken the line's place.
    if (++this.#exported % PROGRESS_EVERY === 0 || process.stdout.isTTY) this.#showProgress();
  }

  tell(message: Message): void {
    clearStatus();
    process.stderr.write(`${message.render()}\n`);
    if (this.#status) showStatus(this.#status);
  }

  fault(message: Message): void {
    this.#faults++;
    this.tell(message);
  }

  #showProgress(): void {
    this.status = say`Downloading: ${this.#exported} of ${counted(this.#expected, 'card')}`;
  }
}
