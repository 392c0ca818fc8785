// What a caller is told of an edit: the differences between the two cards, with the caller's own text and our advice.
import type { Message } from '../../../messages/message.ts';
import { DATE_FIELDS, LIST_FIELDS, TEXT_FIELDS, WRITABLE_FIELDS } from '../../fields/kinds.ts';
import type { ContactEdit, WritableField } from '../../fields/model.ts';
import { NAME_PARTS } from '../../read/names.ts';
import {
  changedFieldsOf,
  findChanges,
  previousValues,
  type Comparison,
  type FieldChange,
} from '../changes.ts';
import { isAmong, ITEM_FIELDS, itemText, valueOf } from '../items.ts';
import { typesOn } from '../lists/type-words.ts';
import { adviceOnName, adviceOnValue, type Outcome } from './advice.ts';
import { adviceOnEntry, adviceOnList } from './list-advice.ts';

const SINGLE_FIELDS = [...TEXT_FIELDS, ...DATE_FIELDS];

export interface Report extends Comparison {
  /** The remarks of every change, and those on arguments that changed nothing. */
  notes: Message[];
}

export function report(outcome: Outcome): Report {
  const { before, after, edit } = outcome;
  // The anniversary may be among the dates too, and its change is reported once.
  const differences = findChanges(before, after).filter(
    ({ field }) => field !== 'dates' || isNamed(field, edit),
  );
  const found = [...differences, ...clearedFromDisplayName(differences, edit)];
  const knownTypes = typesOn(before);
  const changes: FieldChange[] = [];
  const notes: Message[] = [];

  for (const field of WRITABLE_FIELDS) {
    const own = found.filter((change) => change.field === field);
    const onList =
      isAmong(ITEM_FIELDS, field) && isNamed(field, edit) ? adviceOnList(field, own, outcome) : [];
    for (const change of own) {
      const remarks = [
        ...change.remarks,
        ...(isAmong(LIST_FIELDS, field) ? adviceOnEntry(field, change, outcome, knownTypes) : []),
        ...(isAmong(SINGLE_FIELDS, field) ? adviceOnValue(change, outcome) : []),
        ...(change === own.at(-1) ? onList : []),
        ...(changes.length === 0 ? adviceOnName(outcome) : []),
      ];
      changes.push({ ...asAsked(change, outcome), remarks: distinct(remarks) });
      notes.push(...remarks);
    }
    notes.push(...onList);
  }
  const ordered = changes.toSorted(
    (a, b) => Number(a.action === 'followed') - Number(b.action === 'followed'),
  );
  return {
    previous: previousValues(before, found),
    changedFields: changedFieldsOf(ordered),
    changes: ordered,
    notes: distinct(notes),
  };
}

function distinct(messages: readonly Message[]): Message[] {
  return [...new Map(messages.map((message) => [message.render(), message])).values()];
}

function isNamed(field: WritableField, edit: ContactEdit): boolean {
  const values: Partial<Record<WritableField, unknown>>[] = [edit, edit.add ?? {}, edit.remove ?? {}];
  return values.some((each) => each[field] !== undefined) || (edit.clear?.includes(field) ?? false);
}

/** On a card without name parts, clearing one changes only the display name, and the question must say why. */
function clearedFromDisplayName(changes: readonly FieldChange[], edit: ContactEdit): FieldChange[] {
  const changed = new Set(changes.map(({ field }) => field));
  const gotParts = changes.some(
    ({ field, action }) => isAmong(NAME_PARTS, field) && action === 'set' && !isNamed(field, edit),
  );
  const cleared = NAME_PARTS.filter((part) => edit.clear?.includes(part) && !changed.has(part));
  return gotParts ? cleared.map((field) => ({ field, action: 'cleared', remarks: [] })) : [];
}

/**
 * The change with the caller's own text, and the action that the call meant. An appended note and a field that only
 * follows another carry no old value, so their approval still holds if another write changes that field first.
 */
function asAsked(change: FieldChange, { edit, sources }: Outcome): FieldChange {
  const { field, action, after, remarks } = change;
  if (field === 'note' && edit.note === undefined && edit.append_note !== undefined)
    return { field, action: 'appended', given: edit.append_note, remarks };
  if (!isNamed(field, edit)) return { field, action: 'followed', remarks };

  if (isAmong(SINGLE_FIELDS, field)) {
    const value = edit[field];
    const text = typeof value === 'object' ? valueOf(value) : value;
    if (text === undefined) return { ...change, action: 'cleared' };
    const given = field === 'note' && edit.append_note !== undefined ? `${text}\n${edit.append_note}` : text;
    return { ...change, action: action === 'set' ? action : 'replaced', given };
  }
  if (field === 'categories')
    return { ...change, given: edit.add?.categories?.find((name) => name.trim() === change.new) };
  const source = after && sources.get(after.line);
  return { ...change, given: source && itemText(source.given) };
}
