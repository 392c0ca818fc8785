// Refusals of arguments that are each valid, but not together.
import { badArgument, type Failure } from '../../messages/failure.ts';
import { say, type Message } from '../../messages/message.ts';

/** Whether any of these arguments is given. `false` does not count. */
export function givesAny(args: object): boolean {
  return Object.values(args).some((value) => value !== undefined && value !== false);
}

/** `undo` and `raw_vcard` stand for a whole card, so no field may come with them. */
export function requireAlone(name: 'undo' | 'raw_vcard', others: object): void {
  if (givesAny(others))
    throw badArgument(say`${name} cannot be combined with other fields. Give one or the other.`);
}

export function nothingToChange(choices: Message): Failure {
  return badArgument(
    say`Nothing to change. Give ${choices}. An empty value or a null removes nothing; to remove a field, name it in clear.`,
  );
}
