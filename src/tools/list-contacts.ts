import type { ListContacts, Listed } from '../../generated/handlers.ts';
import type { Contents } from '../books/index/contents.ts';
import { fieldsNamed, shownFields } from '../search/field-names.ts';
import { advice, say } from '../messages/message.ts';
import type { ToolContext } from './handler/handler.ts';
import { Rows } from './handler/rows.ts';
import { isLoading, listableContents, unreadableIn } from './lookup/each-book.ts';
import { duplicatesIn } from './filters/by-duplicates.ts';
import { byModified } from './filters/by-modified.ts';
import { byOccasion } from './filters/by-occasion.ts';
import { byCategory, byFields, byGroup, byOrganization, byPlace } from './filters/by-value.ts';
import { applyFilters, type Filter, type Selection } from './filters/filter.ts';
import { matchingGroups } from './groups/named-groups.ts';
import { countRows } from './records/counts.ts';
import { summaryBuilder } from './records/summaries.ts';

type Args = Parameters<ListContacts>[0];

export const listContacts: ListContacts = async (args, context) => {
  const shown = shownFields(args.show);
  const filters = filtersOf(args, context);
  const contents = await listableContents(args.address_books, context);
  const loading = isLoading(contents);
  if (loading && (wantsDuplicates(args) || args.count_by)) return {};

  const candidates = await candidatesIn(contents, args, context);
  // The filters' notes give counts or say that nobody passes, which is not known while a book is loading.
  const { kept, fieldsOf, undated } = applyFilters(
    filters,
    candidates,
    contents,
    loading ? () => {} : context.note,
  );
  const groupName = args.category ?? (kept.length === 0 ? args.group : undefined);
  const groups = groupName === undefined ? [] : matchingGroups(groupName, contents);
  if (groups.length > 0 && args.category !== undefined) {
    context.note(
      say`matching_groups has group cards of such a name. To list one's members, send its id as group.`,
    );
  }
  const common = {
    matching_groups: groups,
    ...(!loading && { undated, unreadable: unreadableIn(contents) }),
  };

  if (args.count_by) {
    const contacts = kept.map(({ card }) => card.outline);
    return { ...common, counts: countRows(contacts, args.count_by, args.place, context) };
  }
  const summary = summaryBuilder(shown, contents, context);
  const rows = kept.map(({ card, rank }) => ({
    id: card.location.id,
    order: rank + card.sortKey,
    load: (): Listed => ({ ...summary(card), ...fieldsOf(card) }),
  }));
  return { ...common, contacts: new Rows(rows) };
};

/** The filters for places and dates come last, so that their notes count only cards that passed the others. */
function filtersOf(args: Args, context: ToolContext): Filter[] {
  const { month, birthday_within_days: withinDays, occasion = 'birthday' } = args;
  const filters: Filter[] = [];
  if (args.group !== undefined) filters.push(byGroup(args.group));
  if (args.category !== undefined) filters.push(byCategory(args.category));
  if (args.organization !== undefined) filters.push(byOrganization(args.organization));
  for (const argument of ['has', 'missing'] as const) {
    const names = fieldsNamed(args[argument] ?? [], argument);
    if (names.length > 0) filters.push(byFields(argument, names));
  }
  if (args.place !== undefined) filters.push(byPlace(args.place));
  if ((month ?? withinDays) !== undefined) filters.push(byOccasion(occasion, { month, withinDays }));
  else if (args.occasion) {
    context.note(
      say`occasion was ignored. It needs month or birthday_within_days, for which 366 is the whole year.`,
    );
  }
  if (args.modified_since !== undefined) filters.push(byModified(args.modified_since));
  return filters;
}

function wantsDuplicates({ duplicates, confidence }: Args): boolean {
  return duplicates === true || confidence !== undefined;
}

async function candidatesIn(
  contents: readonly Contents[],
  args: Args,
  context: ToolContext,
): Promise<Selection> {
  if (!wantsDuplicates(args)) {
    const all = contents.flatMap(({ contacts }) => contacts.map((card) => ({ card, rank: '' })));
    if (all.length === 0 && !isLoading(contents)) {
      context.note(
        say`The listed books hold no contacts.${advice('list_address_books', say`list_address_books shows the books in reach.`)}`,
      );
    }
    return { kept: all };
  }
  const compared = args.address_books?.length ? contents : contents.filter(({ book }) => !book.readOnly);
  if (compared.length < contents.length) {
    context.note(say`Read-only books were not compared. Name them in address_books to include them.`);
  }
  return duplicatesIn(compared, args.confidence, context);
}
