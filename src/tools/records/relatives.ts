import type { Relative } from '../../../generated/handlers.ts';
import { byUid } from '../../books/account/uids.ts';
import type { Contents } from '../../books/index/contents.ts';
import type { IndexedCard } from '../../books/index/indexed-card.ts';
import type { Entry } from '../../vcard/fields/model.ts';
import { uidKey } from '../../vcard/read/groups.ts';

const cardsByUid = new WeakMap<Contents, Map<string, IndexedCard[]>>();

/** The `related` entries of a card of this book. One that points at another card gains its id and name. */
export function relativesIn(contents: Contents, related: readonly Entry[]): Relative[] {
  return related.map((entry) => {
    const cards = cardsByUid.get(contents) ?? byUid(contents);
    cardsByUid.set(contents, cards);
    // Where two cards have the UID, neither is known to be meant.
    const [card, second] = cards.get(uidKey(entry.value)) ?? [];
    return card && !second ? { ...entry, id: card.location.id, name: card.outline.name } : entry;
  });
}
