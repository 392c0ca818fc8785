// The difference between two states of a group card: for the result, the question and the approval.
import { byUid } from '../../books/account/uids.ts';
import type { Contents } from '../../books/index/contents.ts';
import type { IndexedCard } from '../../books/index/indexed-card.ts';
import { say } from '../../messages/message.ts';
import { readContact } from '../../vcard/read/contact.ts';
import { isUidReference, readGroup, uidKey } from '../../vcard/read/groups.ts';
import type { Card } from '../../vcard/syntax/card.ts';
import type { ChangeLine, Members } from '../handler/proposal.ts';

interface Member {
  uri: string;
  /** Several cards may share a UID. An address has none, nor has a member whose card is gone. */
  cards: readonly IndexedCard[];
}

export interface GroupChanges {
  texts: { field: 'name' | 'note'; old?: string; now?: string }[];
  added: Member[];
  removed: Member[];
}

export function groupChanges(before: Card, after: Card, contents: Contents | undefined): GroupChanges {
  const [was, is] = [readContact(before), readContact(after)];
  const inBook = contents && byUid(contents);
  const onlyIn = (card: Card, other: Card): Member[] => {
    const others = membersOf(other);
    return [...membersOf(card)].flatMap(([key, uri]) =>
      others.has(key) ? [] : { uri, cards: inBook?.get(key) ?? [] },
    );
  };
  return {
    texts: (['name', 'note'] as const)
      .map((field) => ({ field, old: was[field] || undefined, now: is[field] || undefined }))
      .filter(({ old, now }) => old !== now),
    added: onlyIn(after, before),
    removed: onlyIn(before, after),
  };
}

function membersOf(card: Card): Map<string, string> {
  return new Map(readGroup(card)?.members.map((uri) => [uidKey(uri), uri]));
}

export function groupFields({ texts, added, removed }: GroupChanges): string[] {
  return [...texts.map(({ field }) => field), ...(added.length + removed.length > 0 ? ['members'] : [])];
}

export function groupEffects({ texts, added, removed }: GroupChanges): string[] {
  return [
    ...texts.map((text) => JSON.stringify(text)),
    ...added.map(({ uri }) => `+${uidKey(uri)}`),
    ...removed.map(({ uri }) => `-${uidKey(uri)}`),
  ];
}

/** `given` has the caller's own values, which are all that may be quoted by default. */
export function groupLines(
  { texts, added, removed }: GroupChanges,
  given: { name?: string; note?: string; addresses: readonly string[] },
): ChangeLine[] {
  const field = say`members`;
  const gone = removed.filter(({ uri, cards }) => cards.length === 0 && isUidReference(uri));
  const joining = added.filter(({ cards }) => cards.length > 0);
  const counts: ChangeLine[] = [
    { field, action: say`added`, count: joining.length, members: whoAre(joining) },
    {
      field,
      action: say`removed`,
      count: removed.length,
      members: whoAre(removed),
      remarks: gone.length > 0 ? [say`The book has no card for ${gone.length} of them.`] : [],
    },
  ];
  return [
    ...texts.map(({ field: name, old, now }) => ({
      field: say`${name}`,
      action: say`${now === undefined ? 'cleared' : old === undefined ? 'set' : 'replaced'}`,
      given: given[name],
      old,
    })),
    ...given.addresses.map((address) => ({ field, action: say`added`, given: address })),
    ...counts.filter(({ count }) => count),
  ];
}

function whoAre(members: readonly Member[]): Members {
  return {
    cards: members.flatMap(({ cards }) => cards[0] ?? []),
    addresses: members.flatMap(({ uri, cards }) => (cards.length > 0 || isUidReference(uri) ? [] : uri)),
  };
}

/** An undo's values are card text, so its question has only names of fields, and counts. */
export function groupUndoLines({ texts, added, removed }: GroupChanges): ChangeLine[] {
  const counts = [
    { field: say`members`, action: say`put back`, count: added.length },
    { field: say`members`, action: say`removed`, count: removed.length },
  ];
  return [
    ...texts.map(({ field, now }) => ({
      field: say`${field}`,
      action: say`${now ? 'put back' : 'removed'}`,
    })),
    ...counts.filter(({ count }) => count > 0),
  ];
}
