import type { Contents } from '../../books/index/contents.ts';
import type { IndexedCard } from '../../books/index/indexed-card.ts';
import { hasWords } from '../../search/text/words.ts';
import { sameName } from '../../search/text/fold.ts';
import { uidKey } from '../../vcard/read/groups.ts';
import { isInCategory } from './categories.ts';

const MAX_MATCHING_GROUPS = 10;
/** What people say around a group's name. */
const FILLERS = /\b(?:the|my|our|of|in|groups?|members?)\b/gi;

/** The ids of the group cards whose names have the words of a text, those with just that name first. */
export function matchingGroups(text: string, contents: readonly Contents[]): string[] {
  if (text.trim() === '') return [];
  const isNamed = hasWords(text.replace(FILLERS, ' ').trim() || text);
  return contents
    .flatMap(({ groups }) => groups)
    .flatMap(({ location: { id }, outline: { name }, sortKey }) => {
      const exact = sameName(name, text);
      return exact || isNamed(name) ? { id, order: `${exact ? 0 : 1}${sortKey}\0${id}` } : [];
    })
    .sort((a, b) => (a.order < b.order ? -1 : 1))
    .slice(0, MAX_MATCHING_GROUPS)
    .map(({ id }) => id);
}

/**
 * The contacts in the group card with this id, or else in every group card and category of this name.
 * Undefined when there is no such group or category.
 */
export function groupMembers(reference: string, contents: readonly Contents[]): Set<IndexedCard> | undefined {
  const isMeant = ({ location, outline }: IndexedCard): boolean =>
    location.id === reference.trim() || sameName(outline.name, reference);
  const inCategory = isInCategory(reference);
  const members = new Set<IndexedCard>();
  let exists = false;
  for (const { groups, contacts } of contents) {
    const meant = groups.filter(isMeant);
    const uids = new Set(meant.flatMap(({ group }) => group?.members.map(uidKey) ?? []));
    exists ||= meant.length > 0;
    for (const card of contacts) {
      if (inCategory(card.outline) || (card.uid && uids.size > 0 && uids.has(uidKey(card.uid))))
        members.add(card);
    }
  }
  return exists || members.size > 0 ? members : undefined;
}
