// Remarks on what a change takes away beyond the old value, found by comparing the two cards.
import { join, say, type Message } from '../../messages/message.ts';
import { rowOf } from '../fields/kinds.ts';
import type { WritableField } from '../fields/model.ts';
import { ADDRESS_PARTS } from '../read/addresses.ts';
import { linesOf, type FieldLines, type Stored } from '../read/field-lines.ts';
import { isAppleDetail } from '../read/labels.ts';
import { readTexts } from '../read/texts.ts';
import type { Line } from '../syntax/line.ts';
import { IMPLIED_TYPES, readItems, typesOnlyIn, type Item } from './items.ts';

/** RFC 9554's further components of N, each with the part that repeats it. */
export const NAME_DETAILS = [
  { component: 5, part: 'family_name', name: say`the secondary surname` },
  { component: 6, part: 'name_suffix', name: say`the generation` },
] as const;

interface Change {
  readonly field: WritableField;
  readonly action: string;
  readonly before?: Stored<Item>;
  readonly after?: Stored<Item>;
}

/** Something on a card that only describes a value: what a remark calls it, and its text. */
type Companion = [name: Message, text: string | undefined];

/**
 * The remarks of each change. What a field loses as a whole is said once, with its last change; what the
 * name loses, with the card's first.
 */
export function lossesOf(changes: readonly Change[], was: FieldLines, is: FieldLines): Message[][] {
  return changes.map((change, index) => [
    ...entryLosses(change),
    ...(changes[index + 1]?.field === change.field ? [] : fieldLosses(change.field, was, is)),
    ...(index === 0 ? nameLosses(was, is) : []),
  ]);
}

function fieldLosses(field: WritableField, was: FieldLines, is: FieldLines): Message[] {
  if (field === 'formatted_name') return [];
  const remarks = goneWith(say`value of ${field}`, companionsOf(was, field), companionsOf(is, field));
  if (field === 'photo' && was.of(field).length > Math.max(1, is.of(field).length))
    remarks.push(say`The card has ${was.of(field).length} PHOTO lines, and all of them go.`);
  if (field === 'nickname') {
    const [old, kept] = [readTexts(was, field), new Set(readTexts(is, field))];
    const lost = old.filter((name) => !kept.has(name)).length;
    if (old.length > 1 && kept.size > 0 && lost > 0)
      remarks.push(
        say`nickname is the whole list, so the card loses ${lost} of its ${old.length} nicknames.`,
      );
  }
  return remarks;
}

function nameLosses(was: FieldLines, is: FieldLines): Message[] {
  const remarks = goneWith(say`name`, nameCompanions(was), nameCompanions(is));
  if (was.all.some(isCompanyMark) && !is.all.some(isCompanyMark))
    remarks.push(say`The card is no longer marked as a company's (X-ABShowAs).`);
  return remarks;
}

function entryLosses({ field, action, before, after }: Change): Message[] {
  if (!before || !after) return [];
  const [old, item] = [before.item, after.item];
  if (action === 'adjusted')
    return [say`An entry of ${field} keeps its value: ${join(adjustments(old, item))}.`];
  const parts = ([...ADDRESS_PARTS, 'year', 'month', 'day'] as const).filter(
    (part) => old[part] !== undefined && item[part] === undefined,
  );
  const losesType = typesOnlyIn(old, item).some((type) => !IMPLIED_TYPES.includes(type));
  return [
    ...(parts.length > 0 ? [say`The old value of ${field} loses its ${join(parts)}.`] : []),
    ...(losesType ? [say`The entry of ${field} loses a type.`] : []),
  ];
}

function adjustments(old: Item, item: Item): Message[] {
  const how: Message[] = [];
  if (typesOnlyIn(item, old).length > 0) how.push(say`a type is added`);
  if (typesOnlyIn(old, item).length > 0) how.push(say`a type is dropped`);
  if (old.preferred !== item.preferred)
    how.push(item.preferred ? say`it becomes preferred` : say`it is no longer preferred`);
  if (old.label === item.label) return how;
  if (item.label === undefined) return [...how, say`it loses its label`];
  return [...how, old.label === undefined ? say`it gets a label` : say`its label is replaced`];
}

/** A remark that names the companions which `before` has more often than `after`. */
function goneWith(subject: Message, before: readonly Companion[], after: readonly Companion[]): Message[] {
  const keyOf = ([name, text]: Companion): string => `${name.render()}:${text}`;
  const left = new Map<string, number>();
  for (const key of after.map(keyOf)) left.set(key, (left.get(key) ?? 0) + 1);
  const names = new Map<string, Message>();
  for (const companion of before.filter(([, text]) => text?.trim())) {
    const count = left.get(keyOf(companion)) ?? 0;
    if (count > 0) left.set(keyOf(companion), count - 1);
    else names.set(companion[0].render(), companion[0]);
  }
  return names.size > 0
    ? [say`What described the old ${subject} goes with it: ${join([...names.values()])}.`]
    : [];
}

function companionsOf(lines: FieldLines, field: WritableField, own = lines.of(field)): Companion[] {
  const { parameters = [], properties = [] } = rowOf(field).companions ?? {};
  const addresses = new Set(field === 'addresses' ? linesOf(readItems(lines, field)) : []);
  const others = lines.all.filter((line) => !addresses.has(line));
  const groups = new Set([...addresses].map(({ group }) => group));
  const isUnlisted = (line: Line): boolean => !properties.some((name) => name === line.name);
  return [
    ...parameters.flatMap((name) => own.map((line): Companion => [say`${name}`, line.parameter(name)])),
    ...[...addresses]
      .filter(({ name }) => name === 'ADR')
      .map(({ components }): Companion => [
        say`the ADR parts past the seventh`,
        components.slice(ADDRESS_PARTS.length).join(' '),
      ]),
    ...properties.flatMap((name) =>
      others.filter((line) => line.name === name).map(({ text }): Companion => [say`${name}`, text]),
    ),
    ...others
      .filter((line) => groups.has(line.group) && isAppleDetail(line) && isUnlisted(line))
      .map(({ text }): Companion => [say`Apple's further details`, text]),
  ];
}

function nameCompanions(lines: FieldLines): Companion[] {
  const own = lines.all.filter(({ name }) => name === 'FN' || name === 'N');
  return [
    ...companionsOf(lines, 'formatted_name', own),
    ...own.flatMap((line): Companion[] => [
      [say`the order of its parts (JSCOMPS)`, line.parameter('JSCOMPS')],
      ...NAME_DETAILS.map(({ name, component }): Companion => [name, line.components[component]]),
    ]),
  ];
}

export function isCompanyMark(line: Line): boolean {
  return line.name === 'X-ABSHOWAS' && line.text.trim().toUpperCase() === 'COMPANY';
}
