// Giving an entry that is on the card the types, label and preference of a call.
import { say, type Message } from '../../../messages/message.ts';
import type { GivenTags, Tags, ValueComparer } from '../../fields/model.ts';
import type { Stored } from '../../read/field-lines.ts';
import { isLabelParameter } from '../../read/labels.ts';
import type { Card } from '../../syntax/card.ts';
import type { Line } from '../../syntax/line.ts';
import { parametersOf, rewriteLine, styleOf } from '../../syntax/serialize.ts';
import { keptBeside } from '../change.ts';
import { isShownAs } from '../matching.ts';
import { replaceLine, replaceLines } from '../revise.ts';
import type { ListKind } from './list-kind.ts';
import { retyped, withGroupLabel, type TypeChange } from './tags.ts';
import { IMPLIED_TYPES } from './twins.ts';
import { contradicts, namesRole, standardType } from './type-words.ts';

interface Rewritten {
  readonly card: Card;
  readonly line: Line;
}

export interface Retagged extends Rewritten {
  /** What changes, in words. */
  readonly how: readonly Message[];
  /** Remarks on the types that go, and on a label that now hides or contradicts the types. */
  readonly lost: readonly Message[];
  readonly kept: readonly Message[];
}

/** Only a replacement takes types away. */
export function retag<Item extends Tags, Given extends GivenTags>(
  card: Card,
  list: ListKind<Item, Given>,
  entry: Stored<Item>,
  given: Given,
  comparer: ValueComparer,
): Retagged {
  const { item } = entry;
  const { label } = given;
  const hasLabel = (text: string, had: string | undefined): boolean =>
    had !== undefined &&
    (isShownAs(had, text, comparer) ||
      (list.respell !== undefined && had.toLowerCase() === text.toLowerCase()));
  const isRelabelled = label !== undefined && !hasLabel(label, item.label);
  // Nextcloud and vCard 4.0 state the service or the relation as a type, which would contradict a new label.
  const stays = (type: string): boolean => !isRelabelled || !contradicts(type, label, list.field);
  const { types = item.types.map(standardType).filter(stays) } = given;
  const added = types.filter((type) => !item.types.some((had) => standardType(had) === type));
  const dropped =
    given.replaces === undefined
      ? []
      : item.types.filter((type) => type !== 'internet' && !types.includes(standardType(type)));
  const preferred = given.preferred === (item.preferred ?? false) ? undefined : given.preferred;
  const how: Message[] = [];
  if (added.length > 0) how.push(say`a type is added`);
  if (dropped.length > 0) how.push(say`a type is dropped`);
  if (preferred !== undefined)
    how.push(preferred ? say`it becomes preferred` : say`it is no longer preferred`);
  const typed =
    how.length > 0 ? withTypes(card, list, entry, { added, dropped, preferred }) : { card, line: entry.line };

  const lost = dropped.some((type) => !IMPLIED_TYPES.includes(type))
    ? [say`The entry of ${list.field} loses a type that was not given again.`]
    : [];
  // Apple's apps show a label in place of the types. Beside a service or a relation, home and work say something else.
  const isHidden = (type: string): boolean =>
    type !== standardType(item.label ?? type) && (!list.respell || namesRole(type, list.field));
  const kept = keptBeside(
    list.field,
    label === undefined && added.some(isHidden) ? [say`the entry's label`] : [],
  );
  if (!isRelabelled) return { ...typed, how, lost, kept };
  how.push(item.label === undefined ? say`it gets a label` : say`its label is replaced`);
  return { ...withLabel(typed, list, label), how, lost, kept };
}

export function withTypes<Item extends Tags, Given extends GivenTags>(
  card: Card,
  list: ListKind<Item, Given>,
  entry: Stored<Item>,
  change: TypeChange,
): Rewritten {
  const style = styleOf(card);
  const line = retyped(entry.line, change, style);
  const alike = (list.typedAlike?.(card, entry) ?? []).map((other): [Line, Line[]] => [
    other,
    [retyped(other, change, style)],
  ]);
  return { card: replaceLines(card, new Map([[entry.line, [line]], ...alike])), line };
}

function withLabel<Item extends Tags, Given extends GivenTags>(
  { card: before, line: old }: Rewritten,
  list: ListKind<Item, Given>,
  label: string,
): Rewritten {
  const names = old.parameters
    .filter((parameter) => isLabelParameter(parameter, old))
    .map(({ name }) => name);
  const bare =
    names.length === 0 ? old : rewriteLine(old, { parameters: parametersOf(old, ...names) }, styleOf(before));
  const line = list.respell?.(bare, label, before) ?? bare;
  const card = replaceLine(before, old, line);
  const saysLabel = list.read(card).some((entry) => entry.line === line && entry.item.label === label);
  return saysLabel ? { card, line } : withGroupLabel(card, line, label);
}
