import { traceException } from './diagnostics.ts';
import { say, type Message } from './message.ts';

export type FailureCode =
  | 'bad_setting'
  | 'bad_argument'
  | 'not_found'
  | 'not_permitted'
  | 'not_approved'
  | 'conflict'
  | 'unreadable'
  | 'unsupported'
  | 'too_large'
  | 'too_many'
  | 'sign_in'
  | 'secret_command'
  | 'certificate'
  | 'unreachable'
  | 'connection_lost'
  | 'stalled'
  | 'busy'
  | 'refused'
  | 'bad_reply'
  | 'other_origin'
  | 'cancelled'
  | 'unconfirmed';

/** The one error that may reach a user. Its explanation says what happened and what to do next. */
export class Failure extends Error {
  readonly code: FailureCode;
  readonly explanation: Message;
  /** The HTTP status behind a refusal. */
  readonly status: number | undefined;

  constructor(code: FailureCode, message: Message, status?: number) {
    super(message.render());
    this.code = code;
    this.explanation = message;
    this.status = status;
  }
}

export function badArgument(message: Message): Failure {
  return new Failure('bad_argument', message);
}

export function isFailure(error: unknown, ...codes: FailureCode[]): error is Failure {
  return error instanceof Failure && codes.includes(error.code);
}

/** Any other exception may hold foreign text, so it becomes a fixed sentence, and a trace on standard error. */
export function explain(error: unknown): Message {
  if (error instanceof Failure) return error.explanation;
  traceException(error);
  return say`carddav-mcp met an internal error. Try again, and report it if it persists.`;
}
