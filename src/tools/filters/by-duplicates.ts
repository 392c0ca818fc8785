// The arguments duplicates and confidence, which choose the cards that the other filters start from.
import type { Listed } from '../../../generated/handlers.ts';
import type { Contents } from '../../books/index/contents.ts';
import { byName, type IndexedCard } from '../../books/index/indexed-card.ts';
import { say } from '../../messages/message.ts';
import { type Confidence, findDuplicates } from '../../search/duplicates/sets.ts';
import type { ToolContext } from '../handler/handler.ts';
import { ordinal } from '../handler/rows.ts';
import type { Selection } from './filter.ts';

/**
 * The cards of these books that look like duplicates, set by set. A set has the confidence of its first card.
 * Asked for `high`, a set comes without its `low` cards, so that it holds one person and can be merged as it is.
 */
export async function duplicatesIn(
  contents: readonly Contents[],
  wanted: Confidence | undefined,
  { note }: ToolContext,
): Promise<Selection> {
  const sets = await findDuplicates(contents.flatMap(({ contacts }) => contacts).sort(byName));
  const fields = new Map<IndexedCard, Partial<Listed>>();
  for (const [index, set] of sets.entries()) {
    if (wanted && set[0]?.confidence !== wanted) continue;
    for (const { card, reasons, confidence } of set) {
      if (wanted && confidence !== wanted) continue;
      fields.set(card, { duplicate_set: index + 1, duplicate_reason: reasons, confidence });
    }
  }
  if (sets.length === 0) note(say`No two cards share an e-mail address, a phone number or a name.`);
  else if (fields.size === 0)
    note(say`No set has this confidence. Send duplicates: true alone for the others.`);
  return {
    kept: [...fields.keys()].map((card, place) => ({ card, rank: ordinal(place) })),
    fieldsOf: (card) => fields.get(card),
  };
}
