import type { Listed } from '../../../generated/handlers.ts';
import type { Contents } from '../../books/index/contents.ts';
import type { IndexedCard } from '../../books/index/indexed-card.ts';
import { type Message, say } from '../../messages/message.ts';

/** A card that has passed the filters so far. */
export interface Candidate {
  card: IndexedCard;
  /** Goes before the name in the order. */
  rank: string;
}

export interface Selection {
  kept: readonly Candidate[];
  /** What a kept card's row gains. It is asked only for the rows of a page. */
  fieldsOf?: (card: IndexedCard) => Partial<Listed> | undefined;
}

/** What a filter leaves, and what it has to say about the rest. */
export interface Filtered extends Selection {
  /** Says how many cards it could not judge. */
  note?: Message;
  undated?: number;
  /** What to try next, should nothing be kept. */
  ifEmpty: Message;
}

/** One argument of list_contacts. Making a filter checks the argument, before the server is asked. */
export type Filter = (candidates: readonly Candidate[], contents: readonly Contents[]) => Filtered;

/** What passes all the filters. The one that leaves nobody says what to try next. */
export function applyFilters(
  filters: readonly Filter[],
  start: Selection,
  contents: readonly Contents[],
  note: (message: Message) => void,
): Required<Selection> & { undated?: number } {
  const steps = [start];
  let { kept } = start;
  let undated: number | undefined;
  for (const filter of filters) {
    const step = filter(kept, contents);
    if (step.note) note(step.note);
    if (step.kept.length === 0 && kept.length > 0) {
      const keepsSomeAlone = kept.length < start.kept.length && filter(start.kept, contents).kept.length > 0;
      note(
        keepsSomeAlone ? say`Nobody passes all these filters together. Try leaving one out.` : step.ifEmpty,
      );
    }
    steps.push(step);
    kept = step.kept;
    undated ??= step.undated;
  }
  const fieldsOf = (card: IndexedCard): Partial<Listed> =>
    steps.reduce((fields, step) => ({ ...fields, ...step.fieldsOf?.(card) }), {});
  return { kept, fieldsOf, undated };
}
