import type { CardLocation } from '../../books/model/location.ts';
import { say, type Message } from '../../messages/message.ts';
import type { ToolContext } from '../contract/handler.ts';

export interface Located {
  location: CardLocation;
  /** Such as `members[2]`. */
  argument: Message;
}

/** Passes each id through the allowlist, with no request for its card. */
export async function locateAll(
  ids: readonly string[],
  argument: Message,
  context: ToolContext,
  skip: (text: string) => boolean = () => false,
): Promise<Located[]> {
  const located = [];
  for (const [index, id] of ids.entries()) {
    if (skip(id)) continue;
    const place = say`${argument}[${index}]`;
    located.push({ location: await context.account.registry.locate(id, place), argument: place });
  }
  return located;
}
