import type { UpdateGroup, UpdateGroupArgs } from '../../generated/handlers.ts';
import type { Contents } from '../books/index/contents.ts';
import { bookNameForDialog } from '../books/model/book.ts';
import type { CallScope } from '../books/model/call-scope.ts';
import type { CardLocation } from '../books/model/location.ts';
import type { Change } from '../books/write/change.ts';
import { badArgument } from '../messages/failure.ts';
import { say } from '../messages/message.ts';
import { editGroup } from '../vcard/edit/group.ts';
import { isAddressMember } from '../vcard/read/groups.ts';
import type { ToolContext } from './handler/handler.ts';
import type { ChangeLine } from './handler/proposal.ts';
import { givesAny, nothingToChange, requireAlone } from './arguments/checks.ts';
import { contentsFor, startReading } from './writes/hints.ts';
import { planMembers, requireStillMissing } from './groups/member-change.ts';
import {
  type GroupChanges,
  groupChanges,
  groupEffects,
  groupFields,
  groupLines,
  groupUndoLines,
} from './writes/group-changes.ts';
import { updateWarnings } from './writes/restorable.ts';
import { serverChanges } from './writes/server-changes.ts';
import { cardBeforeUpdate } from '../books/history/undo.ts';
import { loadValueComparer } from './writes/value-comparer.ts';
import { groupRecord } from './records/records.ts';
import { locateToWrite, openGroupAt } from './lookup/open-card.ts';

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
      changed_fields: groupFields(changes),
      previous,
      server_changed: serverChanges(outcome, context),
    }),
  };
};

function checkArguments(args: UpdateGroupArgs): void {
  const { id: _id, undo, ...edit } = args;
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
  const wholeBook = (scope: CallScope): Promise<Contents> => context.account.contents(location.book, scope);
  const [subject, contents] = await Promise.all([
    openGroupAt(location, context),
    givesAny({ add_members, remove_members, set_members, prune_missing }) ? wholeBook(context) : undefined,
  ]);
  const { addUids, removeMembers, addedIds, pruned } = contents
    ? await planMembers(args, subject.group, contents, context)
    : { addUids: [], removeMembers: [], addedIds: [], pruned: [] };
  const edit = { name, note, clearNote: clear?.includes('note'), addUids, removeMembers };
  const card = editGroup(subject.card, edit, await loadValueComparer(), new Date());

  const recheck = async (scope: CallScope): Promise<void> => {
    if (pruned.length > 0) requireStillMissing(pruned, subject.group, await wholeBook(scope));
  };
  const changes = groupChanges(subject.card, card, contents);
  const addresses = (set_members ?? add_members ?? []).filter(
    (given) => isAddressMember(given) && addUids.includes(given),
  );
  return {
    change:
      card !== subject.card
        ? { kind: 'update', subject, card, fields: groupFields(changes), recheck }
        : { kind: 'none', subject },
    changes,
    lines: groupLines(changes, { name, note, addresses }),
    addedIds,
  };
}

async function undone(location: CardLocation, token: string, context: ToolContext): Promise<Planned> {
  const reading = startReading(location.book, context);
  const subject = await openGroupAt(location, context);
  const old = await cardBeforeUpdate(token, 'group', subject, context);
  const contents = await contentsFor(say`Which cards the members are`, reading, context);
  const changes = groupChanges(subject.card, old ?? subject.card, contents);
  const change: Planned['change'] = old
    ? { kind: 'update', subject, card: old, fields: groupFields(changes) }
    : { kind: 'none', subject };
  const addedIds = changes.added.flatMap(({ cards }) => cards.map((card) => card.location.id));
  return { change, changes, lines: groupUndoLines(changes), addedIds };
}
