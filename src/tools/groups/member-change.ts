// Who joins and who leaves a group under update_group's arguments.
import type { UpdateGroupArgs } from '../../../generated/handlers.ts';
import type { Contents } from '../../books/index/contents.ts';
import { badArgument, Failure } from '../../messages/failure.ts';
import { counted, say } from '../../messages/message.ts';
import { cleanLine } from '../../untrusted/clean.ts';
import type { Group } from '../../vcard/fields/model.ts';
import { isAddressMember, uidKey } from '../../vcard/read/groups.ts';
import type { ToolContext } from '../handler/handler.ts';
import { locateAll } from '../lookup/open-card.ts';
import { type Members, memberUids, resolveMembers } from './memberships.ts';

export interface MemberEdit {
  /** UIDs, and addresses such as `mailto:`. */
  addUids: string[];
  /** URIs as in `Group.members`. */
  removeMembers: string[];
  /** The ids that the caller gave, since several cards may share a UID. */
  addedIds: string[];
  /** By `uidKey`, the members that go because their cards are gone. */
  pruned: string[];
}

export async function planMembers(
  args: UpdateGroupArgs,
  group: Group,
  contents: Contents,
  context: ToolContext,
): Promise<MemberEdit> {
  const argument = args.set_members ? say`set_members` : say`add_members`;
  const references = args.set_members ?? args.add_members ?? [];
  const joining = await locateAll(references, argument, context, isAddressMember);
  const members = [
    ...memberUids(joining, contents).map((uid, index) => ({ uid, id: joining[index]?.location.id })),
    ...references.filter(isAddressMember).map((uri) => ({ uid: uri, id: undefined })),
  ];
  const wanted = new Map(members.map((member) => [uidKey(member.uid), member]));

  const before = resolveMembers(group, contents);
  const leaving = await leavingKeys(args.remove_members ?? [], before, context);
  if (leaving.some((key) => wanted.has(key)))
    throw badArgument(say`add_members and remove_members name the same member.`);
  const unlisted = args.set_members ? [...before.cards.keys()].filter((key) => !wanted.has(key)) : [];
  const pruned = args.prune_missing ? missingKeys(before, contents) : [];
  const removed = new Set([...leaving, ...unlisted, ...pruned]);
  const staying = [...before.others, ...before.missing]
    .map(uidKey)
    .filter((key) => !wanted.has(key) && !removed.has(key));
  if (args.set_members && staying.length > 0) {
    context.note(
      say`set_members leaves ${counted(staying.length, 'member')} without a card in the group. prune_missing removes those whose cards are gone, and remove_members takes an address.`,
    );
  }

  const present = new Set(group.members.map(uidKey));
  const added = [...wanted].flatMap(([key, member]) => (present.has(key) ? [] : member));
  return {
    addUids: added.map(({ uid }) => uid),
    removeMembers: group.members.filter((uri) => removed.has(uidKey(uri))),
    addedIds: added.flatMap(({ id }) => id ?? []),
    pruned,
  };
}

/** A card may have arrived, or come back, while the person was being asked. */
export function requireStillMissing(pruned: readonly string[], group: Group, contents: Contents): void {
  const missing = new Set(missingKeys(resolveMembers(group, contents), contents));
  if (pruned.every((key) => missing.has(key))) return;
  throw new Failure(
    'conflict',
    say`Conflict: a member that prune_missing was to remove now has a card in the book. Repeat the call if it is still wanted.`,
  );
}

function missingKeys({ missing }: Members, { exhaustive }: Contents): string[] {
  if (missing.length === 0 || exhaustive) return missing.map(uidKey);
  throw new Failure(
    'unreadable',
    say`prune_missing: some cards of the book could not be read, and they may be the members that seem missing.`,
  );
}

async function leavingKeys(
  references: readonly string[],
  members: Members,
  context: ToolContext,
): Promise<string[]> {
  const keys = new Map([
    ...members.others.map((uri) => [cleanLine(uri), uidKey(uri)] as const),
    ...[...members.cards].flatMap(([key, cards]) => cards.map(({ location }) => [location.id, key] as const)),
  ]);
  const leaving: string[] = [];
  for (const [index, reference] of references.entries()) {
    const key = keys.get(reference.trim());
    if (key === undefined) {
      const argument = say`remove_members[${index}]`;
      if (!reference.includes(':')) await context.account.registry.locate(reference, argument);
      throw badArgument(
        say`${argument} is not a member of this group. For members whose cards are gone, use prune_missing.`,
      );
    }
    leaving.push(key);
  }
  return leaving;
}
