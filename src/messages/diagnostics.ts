// What goes to standard error for whoever looks into a fault. None of it holds a secret or card text.
import type { Message } from './message.ts';

const STACK_FRAME = /^ {4}at .*(?:(?:file:\/\/|node:|[/\\])\S.*:\d+:\d+\)?|\(<anonymous>\))$/gm;

let debugging = false;

export function enableDebug(): void {
  debugging = true;
}

/** A line for CARDDAV_DEBUG. */
export function debug(line: Message): void {
  if (debugging) process.stderr.write(`carddav-mcp: debug: ${line.render()}\n`);
}

/** Prints an exception's class and stack frames. Its message may quote a card, so that is left out. */
export function traceException(error: unknown): void {
  const kind = error instanceof Error ? error.constructor.name : typeof error;
  const frames = error instanceof Error ? framesOf(error) : [];
  process.stderr.write(`${[`carddav-mcp: unexpected ${kind}`, ...frames].join('\n')}\n`);
}

/** A message can have lines that look like frames, so frames count only after its end. */
function framesOf({ stack = '', message }: Error): string[] {
  const start = stack.indexOf(message);
  return start < 0 ? [] : (stack.slice(start + message.length).match(STACK_FRAME) ?? []);
}
