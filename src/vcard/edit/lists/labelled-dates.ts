import { say, type Message } from '../../../messages/message.ts';
import { ANDROID, ANDROID_EVENT, ANDROID_EVENTS } from '../../fields/android.ts';
import { DATE_FIELDS } from '../../fields/kinds.ts';
import type { GivenDate, LabelledDate, ValueComparer } from '../../fields/model.ts';
import { isSameDate } from '../../read/dates.ts';
import { readDateField, readLabelledDates } from '../../read/date-fields.ts';
import { FieldLines, linesOf, type Stored } from '../../read/field-lines.ts';
import { builtInLabel } from '../../read/labels.ts';
import type { Card } from '../../syntax/card.ts';
import type { Line } from '../../syntax/line.ts';
import { styleOf, withComponents } from '../../syntax/serialize.ts';
import { badArgument } from '../arguments.ts';
import type { Edited, FieldChange } from '../change.ts';
import { dateText, lostParts, redate, writeDate } from '../dates.ts';
import { bestMatches, checkOneValue, loosely } from '../matching.ts';
import { addLines, removeLines, replaceLine } from '../revise.ts';
import { isFromAndroid, newLines } from '../spelling.ts';
import type { ListEdit } from './list-kind.ts';

/** The components that Android writes for each of its own lines. */
const ANDROID_COMPONENTS = 16;

/** Removes, then replaces, then adds. A date is named by its label, as `label (date)`, or by the date. */
export function editLabelledDates(
  original: Card,
  { add, remove, clear, prefix }: ListEdit<GivenDate>,
  comparer: ValueComparer,
): Edited {
  const read = (card: Card): Stored<LabelledDate>[] => readLabelledDates(new FieldLines(card));
  const isSame = (a = '', b = ''): boolean => loosely(a, comparer) === loosely(b, comparer);
  const stored = read(original);
  const named = (text: string, path: Message): Stored<LabelledDate>[] => {
    const matches = bestMatches(stored, [
      ({ item }) => isSame(item.label, text),
      ({ item }) =>
        isSame(`${item.label} (${dateText(item)})`, text) ||
        isSame(describe(item), text) ||
        isSame(dateText(item), text),
    ]);
    checkOneValue(
      matches,
      (a, b) => isSameDate(a.item, b.item),
      path,
      say`Name one as "label (YYYY-MM-DD)", or without a year as "label (--MM-DD)".`,
    );
    return matches;
  };

  const taken = new Set(
    clear ? stored : remove.flatMap((text, index) => named(text, say`remove.dates[${index}]`)),
  );
  // Several apps' lines may state the anniversary, and the old date must not live on in one of them.
  const anniversary = linesOf(readDateField(new FieldLines(original), 'anniversary'));
  const listed = new Set(linesOf(stored));
  const withRepeats = (line: Line): Line[] =>
    anniversary.includes(line) ? [line, ...anniversary.filter((other) => !listed.has(other))] : [line];
  let card = removeLines(original, clear ? linesOf(stored) : linesOf([...taken]).flatMap(withRepeats));
  const changes = [...taken].map(({ item }): FieldChange => ({
    field: 'dates',
    action: 'removed',
    old: describe(item),
    remarks: [],
  }));
  for (const [index, given] of add.entries()) {
    if (given.replaces === undefined) continue;
    const path = say`${prefix}dates[${index}].replaces`;
    for (const entry of named(given.replaces, path)) {
      if (taken.has(entry))
        throw badArgument(path, say`names a value that this call also removes or replaces.`);
      taken.add(entry);
      const { line, item } = entry;
      if (given.label !== undefined && given.label !== item.label)
        card = withDate(removeLines(card, [line]), given, original);
      else if (isSameDate(item, given)) continue;
      else
        for (const each of withRepeats(line))
          card = replaceLine(card, each, redate(each, given, styleOf(card)));
      changes.push({
        field: 'dates',
        action: 'replaced',
        value: describe(given),
        old: describe(item),
        remarks: lostParts('dates', item, given),
      });
    }
  }
  for (const given of add) {
    if (given.replaces !== undefined) continue;
    const others = read(card).filter(
      ({ item }) => given.label === undefined || isSame(item.label, given.label),
    );
    if (others.some(({ item }) => isSameDate(item, given))) continue;
    card = withDate(card, given, original);
    const isSecond =
      given.label !== undefined && others.some((other) => stored.some(({ line }) => line === other.line));
    const remark = say`Another of the dates has this label, and stays. To change that one, give its label as replaces.`;
    changes.push({
      field: 'dates',
      action: 'added',
      value: describe(given),
      remarks: isSecond ? [remark] : [],
    });
  }
  return { card, changes: [...changes, ...followers(original, card)] };
}

function describe(date: LabelledDate): string {
  return date.label === undefined ? dateText(date) : `${dateText(date)} (${date.label})`;
}

/** Apple's apps show no date without a label. */
function withDate(card: Card, { label = 'Other', ...date }: GivenDate, original: Card): Card {
  const style = styleOf(card);
  let lines: Line[];
  if (style.version === '4.0' && label.toLowerCase() === 'death') {
    lines = newLines(card, { spelling: 'DEATHDATE', ...writeDate(date, style) }, undefined);
  } else if (isFromAndroid(original)) {
    // Under Android's type for a birthday, the date would leave this list.
    const type = ANDROID_EVENTS.slice(0, 2).indexOf(label) + 1;
    const texts = [ANDROID_EVENT, dateText(date), String(type), type === 0 ? label : ''];
    lines = newLines(
      card,
      { spelling: ANDROID, value: withComponents([], new Map(texts.entries()), ANDROID_COMPONENTS, style) },
      undefined,
    );
  } else
    lines = newLines(
      card,
      { spelling: 'X-ABDATE', ...writeDate(date, style) },
      builtInLabel([label]) ?? label,
    );
  return addLines(card, lines);
}

/** A labelled date may be the card's anniversary, which then changes with it. */
function followers(before: Card, after: Card): FieldChange[] {
  return DATE_FIELDS.flatMap((field) => {
    const [old, current] = [before, after].map(
      (card) => readDateField(new FieldLines(card), field)[0]?.item ?? {},
    );
    if (isSameDate(old ?? {}, current ?? {})) return [];
    return {
      field,
      action: 'followed',
      remarks: [say`The ${field} is one of the dates, so it changes with them.`],
    } as const;
  });
}
