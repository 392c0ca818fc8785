import type { Contents } from '../../books/index/contents.ts';
import { hasWords } from '../../search/filters/words.ts';
import { sameName } from '../../search/text/fold.ts';

const MAX_MATCHING_GROUPS = 10;
/** What people say around a group's name. */
const FILLERS = /\b(?:the|my|our|of|in|groups?|members?)\b/gi;

/** The ids of the group cards whose names have the words of a text, those with just that name first. */
export function matchingGroups(text: string, contents: readonly Contents[]): string[] {
  if (text.trim() === '') return [];
  const isNamed = hasWords(text.replace(FILLERS, ' ').trim() || text);
  return contents
    .flatMap(({ groups }) => groups)
    .flatMap(({ location: { id }, contact: { name }, sortKey }) => {
      const exact = sameName(name, text);
      return exact || isNamed(name) ? { id, order: `${exact ? 0 : 1}${sortKey}\0${id}` } : [];
    })
    .sort((a, b) => (a.order < b.order ? -1 : 1))
    .slice(0, MAX_MATCHING_GROUPS)
    .map(({ id }) => id);
}
