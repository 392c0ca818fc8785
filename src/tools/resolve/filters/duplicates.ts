import type { Listed } from '../../../../generated/handlers.ts';
import type { Contents } from '../../../books/index/contents.ts';
import type { IndexedCard } from '../../../books/index/indexed-card.ts';
import { findDuplicates } from '../../../search/filters/duplicates.ts';
import { ordinal } from '../../contract/rows.ts';
import type { Candidate, Selection } from './filter.ts';

type Cards = Contents['contacts'];

/** An unchanged book gives the same list of cards. Kept by the first book's, so that an outdated answer is freed. */
const answers = new WeakMap<Cards, { compared: WeakRef<Cards>[]; selection: Promise<Selection> }>();

/** The cards of these books that look like duplicates, set by set. */
export async function duplicatesIn(contents: readonly Contents[]): Promise<Selection> {
  const lists = contents.map(({ contacts }) => contacts);
  const [first] = lists;
  if (!first) return { kept: [] };
  const known = answers.get(first);
  const isCurrent =
    known?.compared.length === lists.length && known.compared.every((each, at) => each.deref() === lists[at]);
  if (isCurrent) return known.selection;
  const selection = select(lists.flat());
  answers.set(first, { compared: lists.map((each) => new WeakRef(each)), selection });
  return selection;
}

async function select(cards: IndexedCard[]): Promise<Selection> {
  const sets = await findDuplicates(cards.sort(byName));
  const kept: Candidate[] = [];
  const fields = new Map<IndexedCard, Partial<Listed>>();
  for (const [index, set] of sets.entries()) {
    for (const { entry, reasons, confidence } of set) {
      kept.push({ card: entry, rank: ordinal(kept.length) });
      fields.set(entry, { duplicate_set: index + 1, duplicate_reason: reasons, confidence });
    }
  }
  return { kept, fieldsOf: (card) => fields.get(card) };
}

function byName(a: IndexedCard, b: IndexedCard): number {
  if (a.sortKey !== b.sortKey) return a.sortKey < b.sortKey ? -1 : 1;
  return a.location.id < b.location.id ? -1 : 1;
}
