// The difference between two states of a group card: for the result, the question and the approval.
import { byUid } from '../../../books/account/uids.ts';
import type { Contents } from '../../../books/index/contents.ts';
import type { IndexedCard } from '../../../books/index/indexed-card.ts';
import type { Settings } from '../../../config/settings.ts';
import { say } from '../../../messages/message.ts';
import { readContact } from '../../../vcard/read/contact.ts';
import { isUidReference, readGroup, uidKey } from '../../../vcard/read/groups.ts';
import type { Card } from '../../../vcard/syntax/card.ts';
import type { ChangeLine } from '../../contract/proposal.ts';
import { oldValue } from './values.ts';
import { whoAreMembers } from './who.ts';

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
  settings: Settings,
): ChangeLine[] {
  const field = say`members`;
  const cardsOf = (members: readonly Member[]): IndexedCard[] =>
    members.flatMap(({ cards }) => cards[0] ?? []);
  const gone = removed.filter(({ uri, cards }) => cards.length === 0 && isUidReference(uri));
  const addresses = removed.filter(({ uri, cards }) => cards.length === 0 && !isUidReference(uri));
  const counts: ChangeLine[] = [
    {
      field,
      action: say`added`,
      count: cardsOf(added).length,
      others: whoAreMembers(cardsOf(added), [], settings),
    },
    {
      field,
      action: say`removed`,
      count: removed.length,
      others: whoAreMembers(
        cardsOf(removed),
        addresses.map(({ uri }) => uri),
        settings,
      ),
      remarks: gone.length > 0 ? [say`The book has no card for ${gone.length} of them.`] : [],
    },
  ];
  return [
    ...texts.map(({ field: name, old, now }) => ({
      field: say`${name}`,
      action: say`${now === undefined ? 'cleared' : old === undefined ? 'set' : 'replaced'}`,
      given: given[name],
      onCard: oldValue(old, settings),
    })),
    ...given.addresses.map((address) => ({ field, action: say`added`, given: address })),
    ...counts.filter(({ count }) => count),
  ];
}

/** An undo's values are card text, so its question has only names of fields, and counts. */
export function groupUndoLines({ texts, added, removed }: GroupChanges): ChangeLine[] {
  const counts = [
    { field: say`members`, action: say`put back`, count: added.length },
    { field: say`members`, action: say`removed`, count: removed.length },
  ];
  return [
    ...texts.map(({ field }) => ({ field: say`${field}`, action: say`put back` })),
    ...counts.filter(({ count }) => count > 0),
  ];
}
