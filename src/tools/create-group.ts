import type { CreateGroup } from '../../generated/handlers.ts';
import type { Contents } from '../books/index/contents.ts';
import { sameName } from '../search/text/fold.ts';
import { newGroup } from '../vcard/edit/group.ts';
import type { Group } from '../vcard/fields/model.ts';
import { Failure } from '../messages/failure.ts';
import { advice, say } from '../messages/message.ts';
import type { ToolContext } from './contract/handler.ts';
import { locateAll } from './resolve/locate-all.ts';
import { memberUids } from './resolve/memberships.ts';
import { stampFor, targetBook } from './resolve/new-card.ts';
import { groupRecord } from './records/records.ts';
import { serverChanges } from './plan/server-changes.ts';
import { storedGroup } from './resolve/stored-group.ts';

export const createGroup: CreateGroup = async ({ address_book, name, note, members = [] }, context) => {
  if (name === undefined) throw new Failure('bad_argument', say`name is required.`);
  const located = await locateAll(members, say`members`, context);
  const book = await targetBook(address_book ?? located[0]?.location.book.id, context);
  const contents = await context.account.contents(book, context);
  const uids = memberUids(located, contents);
  const stamp = stampFor(book);
  const convention =
    (await usualConvention(contents, context)) ?? (stamp.version === '4.0' ? 'rfc' : 'apple');
  // KIND and MEMBER belong to 4.0, and a book whose groups have them takes it.
  const version = convention === 'rfc' ? '4.0' : stamp.version;
  const card = newGroup({ name, note, memberUids: uids, convention }, { ...stamp, version });

  if (
    contents.groups.length === 0 &&
    contents.contacts.some(({ contact }) => contact.categories.length > 0)
  ) {
    context.note(
      say`Until now this book grouped contacts by categories alone, as Nextcloud and SOGo do. Its apps may not show a group card as a group.${advice('update_contact', say`update_contact can add a category instead.`)}`,
    );
  }
  if (contents.groups.some(({ contact }) => sameName(contact.name, name))) {
    context.note(say`The book already had a group of this name, and now has another.`);
  }
  return {
    change: { kind: 'create', book, card },
    report: (outcome) => ({ group: groupRecord(outcome), server_changed: serverChanges(outcome, context) }),
  };
};

async function usualConvention(
  { groups }: Contents,
  context: ToolContext,
): Promise<Group['convention'] | undefined> {
  let rfcLead = 0;
  for (const [index, card] of groups.entries()) {
    if (Math.abs(rfcLead) > groups.length - index) break;
    rfcLead += (await storedGroup(card, context))?.convention === 'rfc' ? 1 : -1;
  }
  if (rfcLead === 0) return undefined;
  return rfcLead > 0 ? 'rfc' : 'apple';
}
