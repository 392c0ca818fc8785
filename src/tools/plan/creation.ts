// What the two create tools share.
import { requireNewUid } from '../../books/account/uids.ts';
import type { Book } from '../../books/model/book.ts';
import type { Creation } from '../../books/write/change.ts';
import { importCard } from '../../vcard/import/import-card.ts';
import { readContact } from '../../vcard/read/contact.ts';
import type { ToolContext } from '../contract/handler.ts';
import { stampFor } from '../resolve/new-card.ts';

/** A new card from `raw_vcard`. Where it brings a UID of its own, its `recheck` sees that this is free. */
export function creationFromText(text: string, book: Book, context: ToolContext): Creation {
  const stamp = stampFor(book);
  const { card, notes } = importCard(text, { stamp, accepts: book.versions });
  notes.forEach(context.note);
  const creation = { kind: 'create', book, card } as const;
  const { uid } = readContact(card);
  if (!uid || uid === stamp.uid) return creation;
  return withCheck(creation, () => requireNewUid(context.account, book, uid, context));
}

/** Adds to a creation's `recheck`. The checks run side by side. */
export function withCheck(creation: Creation, check: () => Promise<void>): Creation {
  const recheck = async (): Promise<void> => {
    await Promise.all([creation.recheck?.(), check()]);
  };
  return { ...creation, recheck };
}
