import type { Contents } from '../../../books/index/contents.ts';
import type { IndexedCard } from '../../../books/index/indexed-card.ts';
import { findDuplicates } from '../../../search/filters/duplicates.ts';
import { ordinal } from '../../contract/rows.ts';
import type { Candidate } from './filter.ts';

/** An unchanged book gives the same `Contents`. Kept by the first book, so that an outdated answer is freed. */
const answers = new WeakMap<Contents, { compared: WeakRef<Contents>[]; candidates: Candidate[] }>();

/** The cards of these books that look like duplicates, set by set. */
export async function duplicatesIn(contents: readonly Contents[]): Promise<Candidate[]> {
  const [first] = contents;
  if (!first) return [];
  const known = answers.get(first);
  const isCurrent =
    known?.compared.length === contents.length &&
    known.compared.every((each, at) => each.deref() === contents[at]);
  if (isCurrent) return known.candidates;

  const sets = await findDuplicates(contents.flatMap(({ contacts }) => contacts).sort(byName));
  const candidates = sets.flatMap((set, index) =>
    set.map(({ entry, reasons }) => ({
      card: entry,
      rank: ordinal(index),
      extra: { duplicate_set: index + 1, duplicate_reason: reasons },
    })),
  );
  answers.set(first, { compared: contents.map((each) => new WeakRef(each)), candidates });
  return candidates;
}

function byName(a: IndexedCard, b: IndexedCard): number {
  if (a.sortKey !== b.sortKey) return a.sortKey < b.sortKey ? -1 : 1;
  return a.location.id < b.location.id ? -1 : 1;
}
