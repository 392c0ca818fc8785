// What differs between two states of a card, field by field. Edits, undos and the history all report through this.
import { addTo } from '../../text/multimap.ts';
import { isDeepStrictEqual } from 'node:util';
import type { Message } from '../../messages/message.ts';
import { DATE_FIELDS, FIELD_NAMES, TEXT_FIELDS } from '../fields/kinds.ts';
import type { DateField, TextField } from '../fields/kinds.ts';
import type { PhotoInfo, Previous, WritableField } from '../fields/model.ts';
import { readContact } from '../read/contact.ts';
import { readDateField } from '../read/date-fields.ts';
import { FieldLines, type Stored } from '../read/field-lines.ts';
import { linesOfJob } from '../read/jobs.ts';
import { photoInfo, readPhoto } from '../read/photo.ts';
import { readText, wholeText } from '../read/texts.ts';
import type { Card } from '../syntax/card.ts';
import type { Line } from '../syntax/line.ts';
import {
  isAmong,
  ITEM_FIELDS,
  itemText,
  JOB_FIELDS,
  readItems,
  valueOf,
  type Item,
  type ItemField,
} from './items.ts';
import { lossesOf } from './losses.ts';

/** One difference: in a single-valued field, or in one entry of a list. */
export interface FieldChange {
  readonly field: WritableField;
  /**
   * `adjusted` is an entry that keeps its value. Only an edit reports `appended`, and `followed` for a field that
   * the call did not name.
   */
  readonly action:
    | 'set'
    | 'replaced'
    | 'cleared'
    | 'added'
    | 'removed'
    | 'adjusted'
    | 'appended'
    | 'followed';
  /** The value before and after. Both are card text. */
  readonly old?: string;
  readonly new?: string;
  /** The value as the caller of an edit gave it. No other text of a change may be quoted to the model. */
  readonly given?: string;
  /** Sentences that name fields and properties, and never hold a value. */
  readonly remarks: readonly Message[];
  /** The entry or date behind `old` and `new`. */
  readonly before?: Stored<Item>;
  readonly after?: Stored<Item>;
}

export interface Comparison {
  changedFields: WritableField[];
  /** A changed field that is missing here was empty. */
  previous: Previous;
  changes: FieldChange[];
}

export function compareCards(before: Card, after: Card): Comparison {
  const changes = findChanges(before, after);
  return { changedFields: changedFieldsOf(changes), previous: previousValues(before, changes), changes };
}

/** In the order of the table of fields. */
export function findChanges(before: Card, after: Card): FieldChange[] {
  const [was, is] = [new FieldLines(before), new FieldLines(after)];
  const changes = [
    ...TEXT_FIELDS.filter((field) => !isAmong(JOB_FIELDS, field)).flatMap((field) =>
      textChanges(field, was, is),
    ),
    ...jobChanges(before, after),
    ...DATE_FIELDS.flatMap((field) => dateChanges(field, was, is)),
    ...ITEM_FIELDS.flatMap((field) => listChanges(field, was, is)),
    ...photoChanges(before, after),
  ].toSorted((a, b) => FIELD_NAMES.indexOf(a.field) - FIELD_NAMES.indexOf(b.field));
  const losses = lossesOf(changes, was, is);
  return changes.map((change, index) => ({ ...change, remarks: losses[index] ?? [] }));
}

/** What the changed fields were. A text is the change's own, which has all nicknames and the job that changed. */
export function previousValues(before: Card, changes: readonly FieldChange[]): Previous {
  const contact = readContact(before);
  const previous: Previous = {};
  const copy = <Field extends WritableField>(field: Field, from: Previous): void => {
    if (from[field] !== undefined) previous[field] = from[field];
  };
  for (const { field, old } of changes) copy(field, isAmong(TEXT_FIELDS, field) ? { [field]: old } : contact);
  return previous;
}

export function changedFieldsOf(changes: readonly FieldChange[]): WritableField[] {
  return [...new Set(changes.map(({ field }) => field))];
}

function singleChange(field: WritableField, old: string | undefined, text: string | undefined): FieldChange {
  const action = text === undefined ? 'cleared' : old === undefined ? 'set' : 'replaced';
  return { field, action, old, new: text, remarks: [] };
}

function textChanges(field: TextField, was: FieldLines, is: FieldLines): FieldChange[] {
  const [old, text] = [readText(was, field), readText(is, field)];
  if (text !== undefined && text !== old && field !== 'nickname') return [singleChange(field, old, text)];
  const [allOld, allNew] = [wholeText(was, field), wholeText(is, field)];
  return allOld === allNew ? [] : [singleChange(field, allOld, allNew)];
}

/** A job that both cards have is no change, even where it has moved up to be the first. */
function jobChanges(before: Card, after: Card): FieldChange[] {
  const jobsOf = (card: Card): FieldLines[] =>
    new FieldLines(card).jobs.map((job) => new FieldLines({ ...card, lines: linesOfJob(job) }));
  const textsOf = (job: FieldLines): (string | undefined)[] =>
    JOB_FIELDS.map((field) => readText(job, field));
  const [was, is] = [jobsOf(before), jobsOf(after)];
  const [gone, come] = [new Set(was), new Set(is)];
  takePairs(gone, come, textsOf);

  const changes: FieldChange[] = [];
  const firstDiffers = (was[0] && gone.has(was[0])) || (is[0] && come.has(is[0]));
  if (firstDiffers) {
    const none = new FieldLines({ ...before, lines: [] });
    const [[old = none], [job = none]] = [gone, come];
    gone.delete(old);
    come.delete(job);
    changes.push(...JOB_FIELDS.flatMap((field) => textChanges(field, old, job)));
  }
  const textOf = (job: FieldLines): string => textsOf(job).filter(Boolean).join(', ');
  for (const job of gone)
    changes.push({ field: 'other_jobs', action: 'removed', old: textOf(job), remarks: [] });
  for (const job of come)
    changes.push({ field: 'other_jobs', action: 'added', new: textOf(job), remarks: [] });
  return changes;
}

function dateChanges(field: DateField, was: FieldLines, is: FieldLines): FieldChange[] {
  const [before, after] = [readDateField(was, field)[0], readDateField(is, field)[0]];
  const [old, text] = [before && valueOf(before.item), after && valueOf(after.item)];
  return old === text ? [] : [{ ...singleChange(field, old, text), before, after }];
}

function photoChanges(before: Card, after: Card): FieldChange[] {
  const count = ({ lines }: Card): number =>
    lines.filter(({ name, folded }) => name === 'PHOTO' && folded !== '').length;
  const [old, photo] = [photoInfo(before), photoInfo(after)];
  const isSame = isDeepStrictEqual(readPhoto(before), readPhoto(after)) && count(before) === count(after);
  return isSame || (!old && !photo)
    ? []
    : [singleChange('photo', old && photoText(old), photo && photoText(photo))];
}

function photoText({ uri, media_type = 'an image', bytes }: PhotoInfo): string {
  return uri ?? `${media_type}, ${bytes} bytes`;
}

/**
 * Entries are paired by the first of these that they share: everything (no change), their value (adjusted), their
 * place and tags, or their place (replaced). The rest were removed or added. Their order makes no difference.
 */
export function listChanges(field: ItemField, was: FieldLines, is: FieldLines): FieldChange[] {
  const [gone, come] = [new Set(readItems(was, field)), new Set(readItems(is, field))];
  const change = (
    action: FieldChange['action'],
    before?: Stored<Item>,
    after?: Stored<Item>,
  ): FieldChange => {
    const [old, text] = [before && itemText(before.item), after && itemText(after.item)];
    return { field, action, old, new: text, remarks: [], before, after };
  };

  const parts = ({ types: _types, label: _label, preferred: _preferred, ...value }: Item): unknown => value;
  takePairs(gone, come, ({ item }) => [parts(item), item.types?.toSorted(), item.label, item.preferred]);
  const adjusted = takePairs(gone, come, ({ item }) => parts(item));
  const places = gone.size > 0 && come.size > 0 && field !== 'categories' ? placesOf(was, is) : undefined;
  const replaced = places && [
    ...takePairs(gone, come, ({ line, item }) => [places.get(line), item.types, item.label]),
    ...takePairs(gone, come, ({ line }) => [places.get(line)]),
  ];
  return [
    ...[...gone].map((before) => change('removed', before)),
    ...(replaced ?? []).map(([before, after]) => change('replaced', before, after)),
    ...[...come].map((after) => change('added', undefined, after)),
    ...adjusted.map(([before, after]) => change('adjusted', before, after)),
  ];
}

/** Takes from the two sets the pairs that have equal keys, in their order. */
function takePairs<T>(gone: Set<T>, come: Set<T>, keyOf: (each: T) => unknown): [T, T][] {
  const waiting = new Map<string, T[]>();
  for (const each of [...gone].toReversed()) addTo(waiting, JSON.stringify(keyOf(each)), each);
  return [...come].flatMap((after) => {
    const before = waiting.get(JSON.stringify(keyOf(after)))?.pop();
    return before && gone.delete(before) && come.delete(after) ? [[before, after]] : [];
  });
}

/**
 * For each line, the index of the nearest line above it that both cards have. A line and its replacement
 * get the same.
 */
function placesOf(was: FieldLines, is: FieldLines): Map<Line, number> {
  const inBoth = new Set(is.all.map(({ raw }) => raw));
  const numbers = new Map(was.all.flatMap(({ raw }, index) => (inBoth.has(raw) ? [[raw, index]] : [])));
  const places = new Map<Line, number>();
  for (const lines of [was.all, is.all]) {
    let place = -1;
    for (const line of lines) places.set(line, (place = numbers.get(line.raw) ?? place));
  }
  return places;
}
