import type { Listed } from '../../../../generated/handlers.ts';
import type { Contents } from '../../../books/index/contents.ts';
import type { IndexedCard } from '../../../books/index/indexed-card.ts';
import { findDuplicates } from '../../../search/filters/duplicates.ts';
import { ordinal } from '../../contract/rows.ts';
import type { Candidate, Selection } from './filter.ts';

/** An unchanged book gives the same `Contents`. Kept by the first book, so that an outdated answer is freed. */
const answers = new WeakMap<Contents, { compared: WeakRef<Contents>[]; selection: Selection }>();

/** The cards of these books that look like duplicates, set by set. */
export async function duplicatesIn(contents: readonly Contents[]): Promise<Selection> {
  const [first] = contents;
  if (!first) return { kept: [] };
  const known = answers.get(first);
  const isCurrent =
    known?.compared.length === contents.length &&
    known.compared.every((each, at) => each.deref() === contents[at]);
  if (isCurrent) return known.selection;

  const sets = await findDuplicates(contents.flatMap(({ contacts }) => contacts).sort(byName));
  const kept: Candidate[] = [];
  const fields = new Map<IndexedCard, Partial<Listed>>();
  for (const [index, set] of sets.entries()) {
    for (const { entry, reasons, confidence } of set) {
      kept.push({ card: entry, rank: ordinal(kept.length) });
      fields.set(entry, { duplicate_set: index + 1, duplicate_reason: reasons, confidence });
    }
  }
  const selection: Selection = { kept, fieldsOf: (card) => fields.get(card) };
  answers.set(first, { compared: contents.map((each) => new WeakRef(each)), selection });
  return selection;
}

function byName(a: IndexedCard, b: IndexedCard): number {
  if (a.sortKey !== b.sortKey) return a.sortKey < b.sortKey ? -1 : 1;
  return a.location.id < b.location.id ? -1 : 1;
}
