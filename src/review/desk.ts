import type { Answer, CardView, Side, View } from './view.ts';

/** All that the page can see and do. Keys that are unknown, or in the wrong state, are ignored. */
export interface Desk {
  hasWaiting(): boolean;
  view(): Promise<View>;
  card(key: string): Promise<CardView | undefined>;
  /** An image that is stored in the card, with the type that its bytes show. */
  photo(key: string, side: Side): Promise<{ data: Buffer; mediaType: string } | undefined>;
  /** Returns at once, as do the next two. The outcomes show in later views. */
  answer(answer: Answer): void;
  /** Puts a change that was held back on the list again, now resting on nothing. */
  reopen(key: string): void;
  /** Undoes these items, newest first. */
  undo(keys: string[]): void;
  /** The listener is called whenever `view()` would give something new. */
  onChange(listener: () => void): void;
}
