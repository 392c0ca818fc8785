// The questions of @clack/prompts, which throw when the person stops.
import * as clack from '@clack/prompts';
import { Failure } from '../../../messages/failure.ts';
import { say } from '../../../messages/message.ts';

export function stopped(): Failure {
  return new Failure('cancelled', say`Stopped. Nothing was changed.`);
}

/** Clack stops at Ctrl-C and Escape. At the end of input it would wait for ever. */
async function ask<T>(prompt: (signal: AbortSignal) => Promise<T | typeof clack.CANCEL_SYMBOL>): Promise<T> {
  const ended = new AbortController();
  const end = (): void => ended.abort();
  const onKey = (key: unknown): void => (key === '\u0004' ? end() : undefined);
  process.stdin.on('end', end).on('keypress', onKey);
  const answer = await prompt(ended.signal);
  process.stdin.off('end', end).off('keypress', onKey);
  if (clack.isCancel(answer)) throw stopped();
  return answer;
}

export async function askText(options: clack.TextOptions): Promise<string> {
  return (await ask((signal) => clack.text({ ...options, signal }))).trim();
}

export function askPassword(message: string): Promise<string> {
  return ask((signal) => clack.password({ message, validate: required, signal }));
}

export function askYesNo(message: string, initialValue: boolean): Promise<boolean> {
  return ask((signal) => clack.confirm({ message, initialValue, signal }));
}

export function askOne<T>(options: clack.SelectOptions<T>): Promise<T> {
  return ask((signal) => clack.select({ ...options, signal }));
}

export function askSeveral<T>(options: clack.MultiSelectOptions<T>): Promise<T[]> {
  return ask((signal) => clack.multiselect({ ...options, required: true, signal }));
}

export function required(value: string | undefined): string | undefined {
  return value?.trim() ? undefined : 'This is needed. Ctrl-C stops.';
}

/** Breaks prose between words. Clack does that for its questions, and not for its log. */
export function wrapped(text: string): string {
  const width = Math.max(20, (process.stdout.columns || 120) - 4);
  return text.replace(new RegExp(`(?=.{${width + 1}})(.{1,${width}}) `, 'g'), '$1\n');
}
