// Making and editing a group's card.
import { say } from '../../messages/message.ts';
import { toOctets } from '../../text/octets.ts';
import type { Group, Stamp } from '../fields/model.ts';
import { FieldLines } from '../read/field-lines.ts';
import {
  bareUid,
  GROUP_PROPERTIES,
  isAddressMember,
  isMember,
  isUidReference,
  readGroup,
  uidKey,
} from '../read/groups.ts';
import { joinName, NAME_PARTS } from '../read/names.ts';
import { readNameParts, textLines } from '../read/texts.ts';
import type { Card } from '../syntax/card.ts';
import { escapeUri } from '../syntax/escapes.ts';
import { rewriteLine, styleOf, textValue, withComponents, writeLine } from '../syntax/serialize.ts';
import { checkText, withLineFeeds } from './arguments.ts';
import type { ValueComparer } from './matching.ts';
import { addLines, blankCard, cardOf, removeLines, replaceLine, withRevision } from './revise.ts';
import { clearTexts, setText, shownText } from './text.ts';

interface NewGroup {
  name: string;
  note?: string;
  memberUids: readonly string[];
  convention: Group['convention'];
}

interface GroupEdit {
  name?: string;
  note?: string;
  clearNote?: boolean;
  /** UIDs, or `mailto:` and `tel:` addresses. */
  addUids: readonly string[];
  /** URIs as in `Group.members`. */
  removeMembers: readonly string[];
}

export function newGroup({ name, note, memberUids, convention }: NewGroup, stamp: Stamp): Card {
  checkGroup(name, note);
  const blank = blankCard(stamp);
  const style = styleOf(blank);
  const drafts = [
    { spelling: 'FN', value: textValue(name, style) },
    { spelling: 'N', value: withComponents([], new Map([[0, name]]), NAME_PARTS.length, style) },
    { spelling: GROUP_PROPERTIES[convention].kind, value: 'group' },
    ...(note === undefined ? [] : [{ spelling: 'NOTE', value: textValue(withLineFeeds(note), style) }]),
  ];
  const unnamed = blank.lines.filter((line) => line.name !== 'FN' && line.name !== 'N');
  const card = cardOf([...unnamed, ...drafts.map((draft) => writeLine(draft, style))]);
  return withRevision(withMembers(card, memberUids, { convention, members: [] }), stamp.now);
}

/** `original` itself when nothing changes. */
export function editGroup(original: Card, edit: GroupEdit, comparer: ValueComparer, now: Date): Card {
  const { name, note, addUids } = edit;
  checkGroup(name, note);
  let card = name === undefined ? original : setText(original, 'formatted_name', name, comparer);
  if (name !== undefined && card !== original)
    card = withMirroredN(card, shownText(original, 'formatted_name'), name);
  if (note !== undefined) card = setText(card, 'note', note, comparer);
  else if (edit.clearNote) card = clearTexts(card, ['note']);

  const removed = new Set(edit.removeMembers.map(uidKey));
  for (const uid of addUids) removed.delete(uidKey(uid));
  const leaving = card.lines.filter((line) => isMember(line) && removed.has(uidKey(line.text)));
  if (leaving.length > 0) card = removeLines(card, leaving);
  card = withMembers(card, addUids, readGroup(original) ?? { convention: 'apple', members: [] });
  return card === original ? original : withRevision(card, now);
}

function checkGroup(name: string | undefined, note: string | undefined): void {
  if (name !== undefined) checkText(name, say`name`);
  if (note !== undefined) checkText(note, say`note`, true);
}

/** Apple's apps show a group's N, so an N that repeated the old name gets the new one. */
function withMirroredN(card: Card, oldName: string | undefined, name: string): Card {
  const lines = new FieldLines(card);
  const [line] = textLines(lines, 'family_name');
  if (!line || (oldName !== undefined && joinName(readNameParts(lines)) !== oldName.trim())) return card;
  const style = styleOf(card);
  const components = line.split(';');
  const first = components.findIndex(Boolean);
  const value = withComponents(components.fill(''), new Map([[first, name]]), 0, style);
  return replaceLine(card, line, rewriteLine(line, { value }, style));
}

/** Whether most members that point at cards are a bare UID, which is all that some servers' own apps resolve. */
function hasBareUids(members: readonly string[]): boolean {
  const references = members.filter(isUidReference);
  return references.filter((uri) => !/^urn:/i.test(uri)).length * 2 > references.length;
}

/** New members are spelled like those that the group had. */
function withMembers(card: Card, uids: readonly string[], { convention, members }: Group): Card {
  const prefix = hasBareUids(members) ? '' : 'urn:uuid:';
  const style = styleOf(card);
  const present = new Set(card.lines.filter(isMember).map(({ text }) => uidKey(text)));
  const lines = uids.flatMap((uid) => {
    if (present.has(uidKey(uid))) return [];
    present.add(uidKey(uid));
    // RFC 6350 names a member by its UID when that is a URI. Apple always puts urn:uuid: before it.
    const isOwnUri = isAddressMember(uid) || (convention === 'rfc' && /^(?:urn|https?):/i.test(bareUid(uid)));
    const uri = (isOwnUri ? '' : prefix) + bareUid(uid);
    const value = toOctets(escapeUri(uri.replaceAll('\r', '\n'), style.isV21));
    return [writeLine({ spelling: GROUP_PROPERTIES[convention].member, value }, style)];
  });
  return lines.length === 0 ? card : addLines(card, lines);
}
