// What the two create tools share.
import { requireNewUid } from '../../books/account/uids.ts';
import type { CardKind } from '../../books/history/entry.ts';
import { deletedCard } from '../../books/history/undo.ts';
import type { Book } from '../../books/model/book.ts';
import type { Creation } from '../../books/write/change.ts';
import { importCard } from '../../vcard/import/import-card.ts';
import { readContact } from '../../vcard/read/contact.ts';
import type { ToolContext } from '../handler/handler.ts';
import { stampFor } from '../lookup/new-card.ts';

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

export async function creationFromUndo(
  token: string,
  kind: CardKind,
  addressBook: string | undefined,
  context: ToolContext,
): Promise<Creation> {
  const { card, location, recheck } = await deletedCard(token, kind, addressBook, context);
  return { kind: 'create', book: location.book, card, restoreAt: location, recheck };
}

/** Adds to a creation's `recheck`. The checks run side by side. */
export function withCheck(creation: Creation, check: () => Promise<void>): Creation {
  const recheck = async (): Promise<void> => {
    await Promise.all([creation.recheck?.(), check()]);
  };
  return { ...creation, recheck };
}
