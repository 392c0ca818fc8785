// From a caller's id to the card, by way of the allowlist.
import type { Subject } from '../../books/write/change.ts';
import type { CardLocation } from '../../books/model/location.ts';
import { requireWritable } from '../../books/registry/registry.ts';
import { cardCount } from '../../vcard/syntax/card.ts';
import { readGroup } from '../../vcard/read/groups.ts';
import type { Group } from '../../vcard/fields/model.ts';
import { badArgument, Failure } from '../../messages/failure.ts';
import { advice, say, type Message } from '../../messages/message.ts';
import type { ToolContext } from '../handler/handler.ts';

export interface OpenCard extends Subject {
  location: CardLocation;
  group?: Group;
}

export type OpenGroup = OpenCard & { group: Group };

/** Where the card behind an id is, if its book may be written. It takes no request for the card. */
export async function locateToWrite(id: string, context: ToolContext): Promise<CardLocation> {
  const location = await context.account.registry.locate(id, say`id`);
  requireWritable(location.book, say`id`);
  return location;
}

/** The whole card behind an id, from a GET of its own. */
export async function openCardById(id: string, context: ToolContext, argument = say`id`): Promise<OpenCard> {
  return openCardAt(await context.account.registry.locate(id, argument), context, argument);
}

async function openCardAt(
  location: CardLocation,
  context: ToolContext,
  argument = say`id`,
): Promise<OpenCard> {
  const place = argument.render() === 'id' ? '' : say` (${argument})`;
  const stored = await context.account.read(location, context);
  if (!stored) {
    throw new Failure(
      'not_found',
      say`No card has this id${place}; it may have been deleted or moved.${advice('search_contacts', say`search_contacts finds a person's present id.`)}`,
    );
  }
  const { card } = stored;
  if (!card) {
    throw new Failure(
      'unreadable',
      say`What is stored under this id${place} is not a vCard; it may be a SOGo list or damaged. Open it in a contacts app.${advice('export_contacts', say`export_contacts shows its text.`)}`,
    );
  }
  if (cardCount(card) > 1) {
    context.note(
      say`This id holds ${cardCount(card)} vCards, and only the first is shown or edited.${advice('export_contacts', say`export_contacts shows all.`)}`,
    );
  }
  return { location, stored, card, group: readGroup(card) };
}

/** Contact tools and group tools keep to their own kind, so that a deny list cannot be sidestepped. */
export async function openContactAt(location: CardLocation, context: ToolContext): Promise<OpenCard> {
  const opened = await openCardAt(location, context);
  if (!opened.group) return opened;
  throw badArgument(say`id is a group, not a contact. Only the group tools write groups.`);
}

export async function openGroupAt(location: CardLocation, context: ToolContext): Promise<OpenGroup> {
  const { group, ...opened } = await openCardAt(location, context);
  if (group) return { ...opened, group };
  throw badArgument(
    say`id is a contact, not a group.${advice('list_groups', say`list_groups has the groups' ids.`)}`,
  );
}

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
