import { cardVersion, type Card } from '../syntax/card.ts';
import type { Line } from '../syntax/line.ts';
import type { Group } from '../fields/model.ts';

export const GROUP_PROPERTIES = {
  rfc: { kind: 'KIND', member: 'MEMBER' },
  apple: { kind: 'X-ADDRESSBOOKSERVER-KIND', member: 'X-ADDRESSBOOKSERVER-MEMBER' },
} as const;

const UUID_PREFIX = 'urn:uuid:';

export function readGroup(card: Card): Group | undefined {
  const declares = (property: string): boolean =>
    card.lines.some((line) => line.name === property && line.text.trim().toLowerCase() === 'group');
  const isRfc = declares(GROUP_PROPERTIES.rfc.kind);
  const isApple = declares(GROUP_PROPERTIES.apple.kind);
  if (!isRfc && !isApple) return undefined;
  const members = card.lines.filter(isMember);
  // A card may declare both kinds. Its members' spelling then decides, or else its version.
  const leansRfc = members[0] ? members[0].name === GROUP_PROPERTIES.rfc.member : cardVersion(card) === '4.0';
  return {
    convention: isRfc && (!isApple || leansRfc) ? 'rfc' : 'apple',
    members: members.map(({ text }) => text.trim()),
  };
}

export function isMember(line: Line): boolean {
  const { rfc, apple } = GROUP_PROPERTIES;
  return (line.name === rfc.member || line.name === apple.member) && line.text.trim() !== '';
}

/** Equal for a UID and for every member URI that points at it. */
export function uidKey(uidOrMemberUri: string): string {
  return bareUid(uidOrMemberUri).toLowerCase();
}

export function bareUid(uidOrMemberUri: string): string {
  let uid = uidOrMemberUri.trim();
  while (uid.slice(0, UUID_PREFIX.length).toLowerCase() === UUID_PREFIX) uid = uid.slice(UUID_PREFIX.length);
  return uid;
}

/** Whether a member can only mean a card, unlike a `mailto:` or `tel:` member. */
export function isUidReference(memberUri: string): boolean {
  const scheme = /^([a-z][a-z+.-]*):/i.exec(memberUri.trim())?.[1];
  return scheme === undefined || scheme.toLowerCase() === 'urn';
}

/** Whether a related entry's value may be a card's UID, and not a name. */
export function looksLikeUid(value: string): boolean {
  return /^urn:/i.test(value) || (isUidReference(value) && /\d/.test(value) && !/\s/.test(value));
}

/** A member that is an address and no card. These are the only ones that a caller can add by their URI. */
export function isAddressMember(uri: string): boolean {
  return /^(?:mailto|tel):[^\s\p{C}]+$/iu.test(uri);
}
