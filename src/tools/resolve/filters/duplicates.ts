import type { Listed } from '../../../../generated/handlers.ts';
import type { Contents } from '../../../books/index/contents.ts';
import type { IndexedCard } from '../../../books/index/indexed-card.ts';
import { findDuplicates } from '../../../search/filters/duplicates.ts';
import { ordinal } from '../../contract/rows.ts';
import type { Candidate, Selection } from './filter.ts';

type Cards = Contents['contacts'];

/** The answer for the books that lead here, and the way on to those with a further book. */
interface Answers {
  selection?: Promise<Selection>;
  further: WeakMap<Cards, Answers>;
}

/** An unchanged book gives the same list of cards. An answer is freed when any of its books has changed. */
const answers: Answers = { further: new WeakMap() };

/** The books that are compared unless others are named. */
export function writableAmong(contents: readonly Contents[]): Contents[] {
  return contents.filter(({ book }) => !book.readOnly);
}

/** The cards of these books that look like duplicates, set by set. */
export function duplicatesIn(contents: readonly Contents[]): Promise<Selection> {
  const lists = contents.map(({ contacts }) => contacts);
  let known = answers;
  for (const cards of lists) {
    const next = known.further.get(cards) ?? { further: new WeakMap() };
    known.further.set(cards, next);
    known = next;
  }
  return (known.selection ??= select(lists.flat()));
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
