import type { Message } from '../../../messages/message.ts';
import type { ListField } from '../../fields/kinds.ts';
import type { GivenTags, Tags } from '../../fields/model.ts';
import type { Stored } from '../../read/field-lines.ts';
import type { Card } from '../../syntax/card.ts';
import type { Line } from '../../syntax/line.ts';
import type { Draft, Style } from '../../syntax/serialize.ts';
import type { ListPrefix } from '../arguments.ts';
import type { Test } from '../matching.ts';

/** What a call asks of one list. */
export interface ListEdit<Given> {
  readonly add: readonly Given[];
  readonly remove: readonly string[];
  readonly clear: boolean;
  readonly prefix: ListPrefix;
}

/** What else happens when some entries get another value, or go. */
export interface SideEffects {
  /** Other lines that go. */
  readonly lines: readonly Line[];
  /** Parameters that the entries' own lines lose. */
  readonly parameters: readonly string[];
  readonly remarks: readonly Message[];
}

/** What is particular to one list of tagged entries. */
export interface ListKind<Item extends Tags, Given extends GivenTags> {
  readonly field: ListField;
  /** How to tell apart values that one text matches. */
  readonly remedy?: Message;
  read(card: Card): Stored<Item>[];
  /** The entry with its value in the form that is stored, and remarks on it. */
  prepare(given: Given, card: Card, path: Message): { given: Given; remarks: Message[] };
  /** Ways in which `text` can name an entry, the most exact first. */
  naming(text: string): Test<Stored<Item>>[];
  /** Ways in which an entry can be the given one already, the most exact first. */
  holding(given: Given): Test<Stored<Item>>[];
  isSameValue(a: Stored<Item>, b: Stored<Item>): boolean;
  /** The value on one line, without its tags. */
  valueText(value: Item | Given): string;
  /** A new line without its types. `label` is what the line cannot say itself. */
  draft(given: Given, card: Card): Draft & { label?: string };
  /** The line with the given value, or undefined when it has that already. */
  revalue(stored: Stored<Item>, given: Given, style: Style): Line | undefined;
  /** For a line whose own spelling implies a label: the line under another one. */
  respell?(line: Line, label: string, card: Card): Line;
  /** Lines that are tied to an entry by their types, and so change with those. */
  typedAlike?(card: Card, entry: Stored<Item>): Line[];
  /** Without `given`, the entries are removed. */
  sideEffects(card: Card, entries: readonly Stored<Item>[], given?: Given): SideEffects;
}
