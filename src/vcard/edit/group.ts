import { say } from '../../messages/message.ts';
import { checkText, withLineFeeds } from './arguments.ts';
import type { Card } from '../syntax/card.ts';
import { clearText, setText, shownText } from './text.ts';
import { escapeUri } from '../syntax/escapes.ts';
import {
  bareUid,
  GROUP_PROPERTIES,
  isAddressMember,
  isMember,
  isUidReference,
  readGroup,
  uidKey,
} from '../read/groups.ts';
import type { Line } from '../syntax/line.ts';
import type { Group, ValueComparer, Stamp } from '../fields/model.ts';
import { FieldLines } from '../read/field-lines.ts';
import { joinName, NAME_PARTS } from '../read/names.ts';
import { readNameParts, textLines } from '../read/texts.ts';
import { toOctets } from '../../text/octets.ts';
import { addLines, blankCard, removeLines, replaceLine, replaceLines, withRevision } from './revise.ts';
import { rewriteLine, styleOf, textValue, withComponents, writeLine } from '../syntax/serialize.ts';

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

export interface EditedGroup {
  card: Card;
  changedFields: ('name' | 'note' | 'members')[];
  previous: { name?: string; note?: string };
}

export function newGroup({ name, note, memberUids, convention }: NewGroup, stamp: Stamp): Card {
  checkGroup(name, note);
  const blank = blankCard(stamp);
  const style = styleOf(blank);
  const values = new Map([
    ['FN', textValue(name, style)],
    ['N', withComponents([], new Map([[0, name]]), NAME_PARTS.length, style)],
  ]);
  const named = blank.lines.flatMap((line): [Line, Line[]][] => {
    const value = values.get(line.name);
    return value === undefined ? [] : [[line, [rewriteLine(line, { value }, style)]]];
  });
  const drafts = [{ spelling: GROUP_PROPERTIES[convention].kind, value: 'group' }];
  const added =
    note === undefined
      ? drafts
      : [...drafts, { spelling: 'NOTE', value: textValue(withLineFeeds(note), style) }];
  const card = addLines(
    replaceLines(blank, new Map(named)),
    added.map((draft) => writeLine(draft, style)),
  );
  return withRevision(withMembers(card, memberUids, { convention, members: [] }), stamp.now);
}

export function editGroup(original: Card, edit: GroupEdit, comparer: ValueComparer, now: Date): EditedGroup {
  checkGroup(edit.name, edit.note);
  const edited: EditedGroup = { card: original, changedFields: [], previous: {} };
  for (const [field, textField] of [
    ['name', 'formatted_name'],
    ['note', 'note'],
  ] as const) {
    const text = edit[field];
    const old = shownText(original, textField);
    if (field === 'note' && edit.clearNote && old !== undefined) {
      edited.card = clearText(edited.card, 'note').card;
    } else {
      const card = text === undefined ? edited.card : setText(edited.card, textField, text, comparer).card;
      if (text === undefined || card === edited.card) continue;
      edited.card = field === 'name' ? withMirroredN(card, old, text) : card;
    }
    if (old !== undefined) edited.previous[field] = old;
    edited.changedFields.push(field);
  }
  const removed = new Set(edit.removeMembers.map(uidKey));
  for (const uid of edit.addUids) removed.delete(uidKey(uid));
  const leaving = original.lines.filter((line) => isMember(line) && removed.has(uidKey(line.text)));
  const remaining = leaving.length === 0 ? edited.card : removeLines(edited.card, leaving);
  const card = withMembers(
    remaining,
    edit.addUids,
    readGroup(original) ?? { convention: 'apple', members: [] },
  );
  if (card !== edited.card) edited.changedFields.push('members');
  return card === original ? edited : { ...edited, card: withRevision(card, now) };
}

function checkGroup(name: string | undefined, note: string | undefined): void {
  if (name !== undefined) checkText(name, say`name`);
  if (note !== undefined) checkText(note, say`note`, true);
}

/** Apple's apps show a group's N. */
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
    const value = toOctets(escapeUri(uri.replaceAll('\r', '\n'), style.legacy));
    return [writeLine({ spelling: GROUP_PROPERTIES[convention].member, value }, style)];
  });
  return lines.length === 0 ? card : addLines(card, lines);
}
