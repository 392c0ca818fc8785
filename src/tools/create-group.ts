import type { CreateGroup, CreateGroupArgs } from '../../generated/handlers.ts';
import type { Contents } from '../books/index/contents.ts';
import type { Creation } from '../books/write/change.ts';
import { badArgument } from '../messages/failure.ts';
import { advice, say } from '../messages/message.ts';
import { newGroup } from '../vcard/edit/group.ts';
import type { Group } from '../vcard/fields/model.ts';
import { readContact } from '../vcard/read/contact.ts';
import { readGroup } from '../vcard/read/groups.ts';
import type { ToolContext } from './handler/handler.ts';
import { requireAlone } from './arguments/checks.ts';
import { creationFromText, creationFromUndo, withCheck } from './writes/creation.ts';
import { groupsNamed, requireNewGroup } from './writes/only-if-new.ts';
import { serverChanges } from './writes/server-changes.ts';
import { groupRecord } from './records/records.ts';
import { locateAll } from './lookup/open-card.ts';
import { memberUids, resolveMembers } from './groups/memberships.ts';
import { stampFor, targetBook } from './lookup/new-card.ts';
import { prefetchGroups, storedGroup } from './groups/stored-group.ts';

export const createGroup: CreateGroup = async (args, context) => {
  const { address_book, only_if_new, undo, raw_vcard, ...fields } = args;
  let change: Creation;
  if (undo !== undefined) {
    requireAlone('undo', { raw_vcard, ...fields });
    change = await creationFromUndo(undo, 'group', address_book, context);
    if (only_if_new) await requireNewName(change, context);
  } else if (raw_vcard !== undefined) {
    requireAlone('raw_vcard', fields);
    change = await fromText(raw_vcard, args, context);
  } else {
    change = await fromFields(args, context);
  }
  return {
    change: only_if_new ? withCheck(change, () => requireNewName(change, context)) : change,
    report: (outcome) => ({ group: groupRecord(outcome), server_changed: serverChanges(outcome, context) }),
  };
};

async function fromFields(args: CreateGroupArgs, context: ToolContext): Promise<Creation> {
  const { name, note, members = [] } = args;
  if (name === undefined) throw badArgument(say`name is required, unless raw_vcard or undo is given.`);
  const located = await locateAll(members, say`members`, context);
  const book = await targetBook(args.address_book ?? located[0]?.location.book.id, context);
  // Reading the groups that the index already knows saves a trip. `storedGroup` keeps what still holds.
  const known = context.account.lastContents(book);
  const [contents] = await Promise.all([
    context.account.contents(book, context),
    known && usualConvention(known, context),
  ]);
  const uids = memberUids(located, contents);
  checkNamesakes(name, contents, args, context);

  const stamp = stampFor(book);
  const convention =
    (await usualConvention(contents, context)) ?? (stamp.version === '4.0' ? 'rfc' : 'apple');
  // KIND and MEMBER belong to 4.0, and a book whose groups have them takes it.
  const version = convention === 'rfc' ? '4.0' : stamp.version;
  const card = newGroup({ name, note, memberUids: uids, convention }, { ...stamp, version });
  if (
    contents.groups.length === 0 &&
    contents.contacts.some(({ outline }) => outline.categories.length > 0)
  ) {
    context.note(
      say`Until now this book grouped contacts by categories alone, as Nextcloud and SOGo do. Its apps may not show a group card as a group.${advice('update_contact', say`update_contact can add a category instead.`)}`,
    );
  }
  return { kind: 'create', book, card };
}

async function fromText(text: string, args: CreateGroupArgs, context: ToolContext): Promise<Creation> {
  const book = await targetBook(args.address_book, context);
  const creation = creationFromText(text, book, context);
  const group = readGroup(creation.card);
  if (!group) {
    throw badArgument(
      say`raw_vcard is a contact, not a group.${advice('create_contact', say`Give it to create_contact.`)}`,
    );
  }
  const [contents] = await Promise.all([context.account.contents(book, context), creation.recheck?.()]);
  checkNamesakes(readContact(creation.card).name, contents, args, context);
  const { length } = resolveMembers(group, contents).missing;
  if (length > 0)
    context.note(say`This book has no card for ${length} of the members. The group keeps them, unresolved.`);
  return creation;
}

function checkNamesakes(name: string, contents: Contents, args: CreateGroupArgs, context: ToolContext): void {
  if (args.only_if_new) requireNewGroup(name, contents);
  else if (groupsNamed(name, contents).length > 0)
    context.note(say`The book already had a group of this name, and now has another.`);
}

async function requireNewName({ book, card }: Creation, context: ToolContext): Promise<void> {
  requireNewGroup(readContact(card).name, await context.account.contents(book, context));
}

/** The convention of most of the book's groups, as they are stored. */
async function usualConvention(
  { groups }: Contents,
  context: ToolContext,
): Promise<Group['convention'] | undefined> {
  await prefetchGroups(groups, context);
  const stored = await Promise.all(groups.map((card) => storedGroup(card, context)));
  const rfcLead = stored.reduce((lead, group) => lead + (group?.convention === 'rfc' ? 1 : -1), 0);
  if (rfcLead === 0) return undefined;
  return rfcLead > 0 ? 'rfc' : 'apple';
}
