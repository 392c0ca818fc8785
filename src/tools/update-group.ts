import type { UpdateGroup, UpdateGroupArgs } from '../../generated/handlers.ts';
import type { Contents } from '../books/index/contents.ts';
import { bookNameForDialog } from '../books/model/book.ts';
import type { CardLocation } from '../books/model/location.ts';
import type { Change } from '../books/write/change.ts';
import { say } from '../messages/message.ts';
import { editGroup } from '../vcard/edit/group.ts';
import { readContact } from '../vcard/read/contact.ts';
import { isAddressMember } from '../vcard/read/groups.ts';
import type { ToolContext } from './contract/handler.ts';
import type { ChangeLine } from './contract/proposal.ts';
import { badArgument, givesAny, nothingToChange, requireAlone } from './plan/arguments.ts';
import { contentsFor, startReading } from './plan/hints.ts';
import { planMembers, requireStillMissing } from './plan/member-change.ts';
import {
  type GroupChanges,
  groupChanges,
  groupEffects,
  groupLines,
  groupUndoLines,
} from './plan/question/group-changes.ts';
import { whoIsGroup } from './plan/question/who.ts';
import { updateWarnings } from './plan/restorable.ts';
import { serverChanges } from './plan/server-changes.ts';
import { undoUpdate } from './plan/undo.ts';
import { loadValueComparer } from './plan/value-comparer.ts';
import { groupRecord } from './records/records.ts';
import { locateToWrite, openGroupAt } from './resolve/open-card.ts';

interface Planned {
  change: Extract<Change, { kind: 'update' | 'none' }>;
  changes: GroupChanges;
  lines: ChangeLine[];
  addedIds: string[];
}

export const updateGroup: UpdateGroup = async (args, context) => {
  checkArguments(args);
  const location = await locateToWrite(args.id, context);
  const { change, changes, lines, addedIds } =
    args.undo === undefined
      ? await edited(location, args, context)
      : await undone(location, args.undo, context);
  if (change.kind === 'none') context.note(say`The group already reads like this, so nothing was written.`);

  const { texts, added, removed } = changes;
  const previous = {
    ...Object.fromEntries(texts.map(({ field, old }) => [field, old])),
    removed_members: removed.flatMap(({ cards }) => cards.map((card) => card.location.id)),
    removed_references: removed.flatMap(({ uri, cards }) => (cards.length > 0 ? [] : uri)),
  };
  const { card } = change.subject;
  const operation = args.undo === undefined ? 'Update' : 'Undo an update of';
  return {
    change,
    proposal: {
      heading: say`${operation} one group in ${bookNameForDialog(location.book)}.`,
      who: whoIsGroup(readContact(card), groupRecord({ location, card }).member_count, context.settings),
      changes: lines,
      warnings: change.kind === 'update' ? updateWarnings(card, change.card, previous, context) : [],
      effects: groupEffects(changes),
    },
    report: (outcome) => ({
      undo_token: outcome.undoToken,
      group: groupRecord(outcome),
      added: added.length,
      added_members: addedIds,
      removed: removed.length,
      changed_fields: [
        ...texts.map(({ field }) => field),
        ...(added.length + removed.length > 0 ? ['members'] : []),
      ],
      previous,
      server_changed: serverChanges(outcome, context),
    }),
  };
};

function checkArguments(args: UpdateGroupArgs): void {
  const { id: _id, expected_name: _name, confirm_token: _token, undo, ...edit } = args;
  if (undo !== undefined) return requireAlone('undo', edit);
  if (!givesAny(edit))
    throw nothingToChange(say`name, note, add_members, remove_members, set_members, prune_missing or undo`);
  if (edit.clear?.includes('note') && edit.note !== undefined)
    throw badArgument(say`clear names note, which this call also sets.`);
  if (edit.set_members && (edit.add_members ?? edit.remove_members))
    throw badArgument(say`set_members cannot be combined with add_members or remove_members.`);
}

async function edited(location: CardLocation, args: UpdateGroupArgs, context: ToolContext): Promise<Planned> {
  const { name, note, clear, add_members, remove_members, set_members, prune_missing } = args;
  // Members are decided on the whole book, however long that takes to load.
  const wholeBook = (): Promise<Contents> => context.account.contents(location.book, context);
  const [subject, contents] = await Promise.all([
    openGroupAt(location, context),
    givesAny({ add_members, remove_members, set_members, prune_missing }) ? wholeBook() : undefined,
  ]);
  const { addUids, removeMembers, addedIds, pruned } = contents
    ? await planMembers(args, subject.group, contents, context)
    : { addUids: [], removeMembers: [], addedIds: [], pruned: [] };
  const edit = { name, note, clearNote: clear?.includes('note'), addUids, removeMembers };
  const { card, changedFields } = editGroup(subject.card, edit, await loadValueComparer(), new Date());

  const recheck = async (): Promise<void> => {
    if (pruned.length > 0) requireStillMissing(pruned, subject.group, await wholeBook());
  };
  const changes = groupChanges(subject.card, card, contents);
  const addresses = (set_members ?? add_members ?? []).filter(
    (given) => isAddressMember(given) && addUids.includes(given),
  );
  return {
    change: changedFields.length > 0 ? { kind: 'update', subject, card, recheck } : { kind: 'none', subject },
    changes,
    lines: groupLines(changes, { name, note, addresses }, context.settings),
    addedIds,
  };
}

async function undone(location: CardLocation, token: string, context: ToolContext): Promise<Planned> {
  const reading = startReading(location.book, context);
  const subject = await openGroupAt(location, context);
  const change = await undoUpdate(token, 'group', subject, context);
  const contents = await contentsFor(say`Which cards the members are`, reading, context);
  const changes = groupChanges(subject.card, change.kind === 'update' ? change.card : subject.card, contents);
  const addedIds = changes.added.flatMap(({ cards }) => cards.map((card) => card.location.id));
  return { change, changes, lines: groupUndoLines(changes), addedIds };
}
