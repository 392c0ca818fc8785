// How a question in a dialog or a confirm command can end.
import { APPROVAL_MS } from '../../limits.ts';
import { say, type Message } from '../../messages/message.ts';

/** Nobody reads a question and answers it in less. */
const MIN_READING_MS = 1000;

/** `unseen` says why the person probably never saw the question, which may then be asked in another way. */
export type Verdict = 'approved' | { refusal: Message } | { unseen: Message };

export type Ask = (question: string) => Promise<Verdict>;

export const TIMED_OUT: Verdict = {
  refusal: say`The question timed out after ${APPROVAL_MS / 60_000} minutes. Call again when the person is back.`,
};

/** Whether a question asked at this `Date.now()` has been answered too soon for a person. */
export function isTooQuick(askedAt: number): boolean {
  return Date.now() - askedAt < MIN_READING_MS;
}
