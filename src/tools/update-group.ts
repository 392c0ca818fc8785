import type { UpdateGroup, UpdateGroupArgs } from '../../generated/handlers.ts';
import { bookNameForDialog } from '../books/model/book.ts';
import { cleanLine } from '../untrusted/clean.ts';
import { editGroup } from '../vcard/edit/group.ts';
import { isAddressMember, uidKey } from '../vcard/read/groups.ts';
import type { Group } from '../vcard/fields/model.ts';
import { Failure } from '../messages/failure.ts';
import { join, say, type Message } from '../messages/message.ts';
import type { ToolContext } from './contract/handler.ts';
import { locateAll } from './resolve/locate-all.ts';
import { type Members, memberUids, resolveMembers } from './resolve/memberships.ts';
import { type OpenCard, openGroup } from './resolve/open-card.ts';
import { groupRecord } from './records/records.ts';
import { undoWarning } from './plan/restorable.ts';
import { loadValueComparer } from './plan/value-comparer.ts';
import { serverChanges } from './plan/server-changes.ts';

/** Members by `uidKey`. */
interface MemberChange {
  /** `given` is the caller's card id or address. */
  added: Map<string, { uid: string; given: string }>;
  removed: Set<string>;
  before?: Members;
}

export const updateGroup: UpdateGroup = async (args, context) => {
  const { name, note } = args;
  const touchesMembers = Boolean(
    args.add_members ?? args.remove_members ?? args.set_members ?? args.prune_missing,
  );
  const clearNote = args.clear?.includes('note');
  if (clearNote && note !== undefined) throw refusal(say`clear names note, which this call also sets.`);
  if (name === undefined && note === undefined && !clearNote && !touchesMembers) {
    throw refusal(
      say`Nothing to change. Give name, note, clear, add_members, remove_members, set_members or prune_missing.`,
    );
  }
  if (args.set_members && (args.add_members?.length || args.remove_members?.length)) {
    throw refusal(say`set_members cannot be combined with add_members or remove_members.`);
  }
  const subject = await openGroup(args.id, 'write', context);
  const { added, removed, before }: MemberChange = touchesMembers
    ? await planMembers(args, subject, context)
    : { added: new Map(), removed: new Set() };

  const removeMembers = subject.group.members.filter((uri) => removed.has(uidKey(uri)));
  const edit = { name, note, clearNote, addUids: [...added.values()].map(({ uid }) => uid), removeMembers };
  const { card, changedFields, ...edited } = editGroup(
    subject.card,
    edit,
    await loadValueComparer(),
    new Date(),
  );
  if (changedFields.length === 0)
    context.note(say`The group already reads like this, so nothing was written.`);
  const previous = {
    ...edited.previous,
    removed_members: [...removed].flatMap(
      (key) => before?.cards.get(key)?.map(({ location }) => location.id) ?? [],
    ),
    removed_references: removeMembers.filter((uri) => !before?.cards.has(uidKey(uri))),
  };
  const effects = changedFields.map((field) =>
    field === 'members' ? say`members (${added.size} added, ${removed.size} removed)` : say`${field}`,
  );
  return {
    change: changedFields.length > 0 ? { kind: 'update', subject, card } : { kind: 'none', subject },
    summary: say`Update one group in ${bookNameForDialog(subject.location.book)}. Fields: ${join(effects, '; ')}.${undoWarning(previous, context)}`,
    report: (outcome) => ({
      group: groupRecord(outcome),
      added: added.size,
      added_members: [...added.values()].map(({ given }) => given).filter((given) => !isAddressMember(given)),
      removed: removed.size,
      changed_fields: changedFields,
      previous,
      server_changed: serverChanges(outcome, context),
    }),
  };
};

async function planMembers(
  args: UpdateGroupArgs,
  { location, group }: OpenCard & { group: Group },
  context: ToolContext,
): Promise<MemberChange> {
  const argument = args.set_members ? say`set_members` : say`add_members`;
  const references = args.set_members ?? args.add_members ?? [];
  const joining = await locateAll(references, argument, context, isAddressMember);
  const contents = await context.account.contents(location.book, context);
  const before = resolveMembers(group, contents);
  const members = [
    ...memberUids(joining, contents).map((uid, index) => ({ uid, given: joining[index]?.location.id ?? '' })),
    ...references.filter(isAddressMember).map((uri) => ({ uid: uri, given: uri })),
  ];
  const wanted = new Map(members.map((member) => [uidKey(member.uid), member]));

  const removed = new Set(await leavingKeys(args.remove_members ?? [], before, context));
  if ([...wanted.keys()].some((key) => removed.has(key))) {
    throw refusal(say`add_members and remove_members name the same member.`);
  }
  if (args.set_members) for (const key of before.cards.keys()) if (!wanted.has(key)) removed.add(key);
  if (args.prune_missing && before.missing.length > 0) {
    if (!contents.exhaustive) {
      throw new Failure(
        'unreadable',
        say`prune_missing: some cards of the book could not be read, and they may be the members that seem missing.`,
      );
    }
    for (const uri of before.missing) removed.add(uidKey(uri));
  }
  const present = new Set(group.members.map(uidKey));
  return { added: new Map([...wanted].filter(([key]) => !present.has(key))), removed, before };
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
      throw refusal(
        say`${argument} is not a member of this group. For members whose cards are gone, use prune_missing.`,
      );
    }
    leaving.push(key);
  }
  return leaving;
}

function refusal(message: Message): Failure {
  return new Failure('bad_argument', message);
}
