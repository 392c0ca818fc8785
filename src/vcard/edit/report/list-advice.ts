// Remarks on the lists: what an edit keeps although it may now be wrong, and arguments that may not do what was meant.
import { join, say, type Message } from '../../../messages/message.ts';
import { rowOf, type ListField } from '../../fields/kinds.ts';
import { ADDRESS_PARTS } from '../../read/addresses.ts';
import { FieldLines } from '../../read/field-lines.ts';
import type { Card } from '../../syntax/card.ts';
import type { Line } from '../../syntax/line.ts';
import type { FieldChange } from '../changes.ts';
import { readItems, typesOnlyIn, valueOf, type Item, type ItemField } from '../items.ts';
import { companionLines, overwrittenParts } from '../lists/address-companions.ts';
import { emailsIn } from '../lists/entries.ts';
import { hasRoles, namesRole, standardTags, standardType } from '../lists/type-words.ts';
import { loosely } from '../matching.ts';
import { keptBeside, type Outcome } from './advice.ts';

/** For an addition that shares its street, label or name with an entry that stays. */
const SECOND_ENTRY: Partial<Record<ItemField, Message>> = {
  addresses: say`Another address has this street, and stays. To correct that one, give its street as replaces.`,
  dates: say`Another of the dates has this label, and stays. To change that one, give its label as replaces.`,
  custom_fields: say`Another custom field has this name, and stays. To change that one, remove it in the same call.`,
};

export function adviceOnEntry(
  field: ListField,
  { action, before, after }: FieldChange,
  { sources }: Outcome,
  knownTypes: ReadonlySet<string>,
): Message[] {
  const source = after && sources.get(after.line);
  if (!source) return [];
  const { given, path } = source;
  const { tags, unused } = standardTags(given, field, knownTypes);
  const remarks: Message[] = [];
  if (rowOf(field).format === 'email' && emailsIn(valueOf(given)).length === 0)
    remarks.push(say`${path}.value is not an e-mail address. It is stored as given.`);
  if (unused)
    remarks.push(
      say`A word in ${path}.types is no type that contacts apps know. The entry has a label, so it is left out.`,
    );
  if (!before) return remarks;

  const overwritten = overwrittenParts(before.item, after.item);
  if (given.replaces === undefined) {
    if (action === 'adjusted')
      remarks.push(say`No second entry is made. Give its value as replaces to change the spelling.`);
    else if (field === 'addresses' && overwritten.length === 0)
      remarks.push(say`The address is on the card already, so its missing parts are filled in.`);
    return remarks;
  }
  const ungiven = ADDRESS_PARTS.filter((part) => given[part] === undefined && after.item[part] !== undefined);
  const hasNewStreet =
    overwritten.includes('street') || (before.item.street === undefined && given.street !== undefined);
  if (ungiven.length > 0 && (hasNewStreet || overwritten.includes('locality')))
    remarks.push(say`The address keeps the parts that were not given, so check them: ${join(ungiven)}.`);
  // Apple's apps show a label in place of the types. Beside a service or a relation, home and work say something else.
  const isHidden = (type: string): boolean =>
    type !== standardType(after.item.label ?? type) && (!hasRoles(field) || namesRole(type, field));
  const hidesType = tags.label === undefined && typesOnlyIn(after.item, before.item).some(isHidden);
  return [...remarks, ...keptBeside(field, hidesType ? [say`the entry's label`] : [])];
}

/** `changes` are those of the list, and may be none. */
export function adviceOnList(field: ItemField, changes: readonly FieldChange[], outcome: Outcome): Message[] {
  const { before, after, sources, comparer } = outcome;
  const linesBefore = new Set(before.lines);
  const entries = readItems(new FieldLines(after), field);
  const staying = entries.filter(({ line }) => linesBefore.has(line));

  // Lines with one ALTID are one value in several languages or scripts (RFC 6350 5.4).
  const outdated = changes.flatMap((change) =>
    change.action === 'adjusted' ? [] : (change.before?.line.parameter('ALTID') ?? []),
  );
  const altIds = new Set<string | undefined>(outdated);
  const hasOtherForm = staying.some(({ line }) => altIds.has(line.parameter('ALTID')));
  const remarks = keptBeside(field, [
    ...(hasOtherForm ? [say`the old entry in another language or script`] : []),
    ...(field === 'addresses' ? keptAddressCompanions(changes, before, new Set(after.lines)) : []),
  ]);

  const keyOf = (item: Item = {}): string =>
    loosely((field === 'addresses' ? item.street : item.label)?.replaceAll(',', ' ') ?? '', comparer);
  const keys = new Set(staying.map(({ item }) => keyOf(item)).filter(Boolean));
  const added = changes.flatMap((change) =>
    change.action === 'added' && change.after ? change.after.line : [],
  );
  if (SECOND_ENTRY[field] && added.some((line) => keys.has(keyOf(sources.get(line)?.given))))
    remarks.push(SECOND_ENTRY[field]);

  const changed = new Set(changes.map((change) => change.after?.line));
  const hasRemoval = changes.some(({ action }) => action === 'removed');
  for (const { line, item } of entries) {
    const given = changed.has(line) ? undefined : sources.get(line)?.given;
    if (given?.replaces !== undefined && hasRemoval)
      remarks.push(say`A new value is in ${field} already, so no second entry is made.`);
    if (given && given.replaces === undefined && valueOf(given) !== valueOf(item))
      remarks.push(
        say`An entry is in ${field} already, spelled otherwise. Give its value as replaces to change the spelling.`,
      );
  }
  return remarks;
}

function keptAddressCompanions(
  changes: readonly FieldChange[],
  card: Card,
  linesAfter: ReadonlySet<Line>,
): Message[] {
  const { parameters = [], properties = [] } = rowOf('addresses').companions ?? {};
  const moved = changes.filter(
    ({ before, after }) => before && overwrittenParts(before.item, after?.item ?? {}).length > 0,
  );
  const movedLines = new Set(moved.map(({ before }) => before?.line));
  const kept = [...(moved.length > 0 ? companionLines(card) : [])].filter(
    ([line, owners]) => linesAfter.has(line) && owners.some((owner) => movedLines.has(owner.line)),
  );
  const names = new Set([
    ...parameters.filter((name) => moved.some(({ after }) => after?.line.parameter(name) !== undefined)),
    ...properties.filter((name) => kept.some(([line]) => line.name === name)),
  ]);
  return [...names].map((name) => say`${name}`);
}
