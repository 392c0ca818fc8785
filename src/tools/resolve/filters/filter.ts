import type { Listed } from '../../../../generated/handlers.ts';
import type { Contents } from '../../../books/index/contents.ts';
import type { IndexedCard } from '../../../books/index/indexed-card.ts';
import type { Message } from '../../../messages/message.ts';

/** A card that has passed the filters so far. */
export interface Candidate {
  card: IndexedCard;
  /** Goes before the name in the order. */
  rank: string;
  /** What the filters add to its row. */
  extra?: Partial<Listed>;
}

/** What a filter leaves, and what it has to say about the rest. */
export interface Filtered {
  kept: Candidate[];
  /** Says how many cards it could not judge. */
  note?: Message;
  undated?: number;
  /** What to try next, should nothing be kept. */
  ifEmpty: Message;
}

/** One argument of list_contacts. Making a filter checks the argument, before the server is asked. */
export type Filter = (candidates: readonly Candidate[], contents: readonly Contents[]) => Filtered;
