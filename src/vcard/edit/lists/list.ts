// Editing a list whose entries have types and labels. What is particular to one list is in its `ListKind`.
import { say, type Message } from '../../../messages/message.ts';
import type { ListField } from '../../fields/kinds.ts';
import { FieldLines, type Stored } from '../../read/field-lines.ts';
import { isLabelParameter } from '../../read/labels.ts';
import type { Card } from '../../syntax/card.ts';
import type { Line } from '../../syntax/line.ts';
import { parametersOf, rewriteLine, styleOf, writeLine, type Style } from '../../syntax/serialize.ts';
import { badValue, type ListPrefix } from '../arguments.ts';
import { readItems, type Given, type Item } from '../items.ts';
import { isShownAs, MAX_COMPARED, type Test, type ValueComparer } from '../matching.ts';
import { addLines, removeLines, replaceLines } from '../revise.ts';
import type { LabelledDraft } from '../spelling.ts';
import { retyped, typeParameters, withGroupLabels } from './tags.ts';
import { closestTwin, entriesNamed, entriesReplaced, hasSameTags, hasTags, type Naming } from './twins.ts';
import { contradicts, standardTags, standardType, typesOn } from './type-words.ts';

/** For each new or changed line, the argument that it came from. A question quotes that, and never the card. */
export type Sources = Map<Line, Source>;
export interface Source {
  readonly given: Given;
  readonly path: Message;
}

/** What a call asks of one list, besides its additions. */
export interface ListEdit {
  readonly remove: readonly string[];
  readonly clear: boolean;
  readonly prefix: ListPrefix;
  /** The card before any step of the edit. */
  readonly original: Card;
  readonly comparer: ValueComparer;
  readonly sources: Sources;
}

export interface ListKind extends Naming {
  readonly field: ListField;
  /** The argument with its value in the form that is stored. */
  prepare?(given: Given, path: Message): Given;
  /** Tests for a stored entry that already holds the given value, the strictest first. */
  holding(given: Given): Test<Stored<Item>>[];
  /** A new line, without the given types. */
  draft(given: Given): LabelledDraft;
  /** The line with the given value, or undefined when it has that already. */
  revalue(entry: Stored<Item>, given: Given): Line | undefined;
  /** For a list whose lines imply a label by their spelling: the line under another label. */
  respell?(entry: Stored<Item>, label: string): Line;
  /** What becomes of other lines that describe the entries. An entry that maps to undefined is removed. */
  companions?(outcomes: ReadonlyMap<Stored<Item>, Stored<Item> | undefined>): Map<Line, Line[]>;
}

/** An entry during an edit. The card is rebuilt from these once, at the end. */
interface Entry {
  line: Line;
  item: Item;
  /** As it is on the card; absent for a new one. */
  readonly stored?: Stored<Item>;
  /** A label that is yet to be written beside the line. */
  groupLabel?: string;
  source?: Source;
}

/** Removes, then replaces, then adds. Every argument names a value as it stood before the edit. */
export function editList(card: Card, kind: ListKind, add: readonly Given[], call: ListEdit): Card {
  const { comparer } = call;
  const editor = new ListEditor(card, kind, comparer);
  const all = [...editor.entries];
  const removed = call.remove.flatMap(
    (text, index) => entriesNamed(kind, all, text, say`remove.${kind.field}[${index}]`, comparer).entries,
  );
  for (const entry of call.clear ? all : removed) editor.entries.delete(entry);

  const knownTypes = typesOn(card);
  const additions = add.map((asGiven, index) => {
    const path = say`${call.prefix}${kind.field}[${index}]`;
    const tagged = { ...asGiven, ...standardTags(asGiven, kind.field, knownTypes).tags };
    return { given: kind.prepare?.(tagged, path) ?? tagged, source: { given: asGiven, path } };
  });
  const unclaimed = new Set(editor.entries);
  const replacements = additions.flatMap(({ given, source }) => {
    if (given.replaces === undefined) return [];
    const path = say`${source.path}.replaces`;
    const { entries, keepsTypes } = entriesReplaced(kind, all, given, given.replaces, path, comparer);
    if (!entries.every((entry) => unclaimed.delete(entry)))
      throw badValue(path, say`names a value that this call also removes or replaces.`);
    return { entries, source, given: keepsTypes ? { ...given, types: undefined } : given };
  });

  for (const { entries, given, source } of replacements) editor.replace(entries, given, source);
  for (const { entries } of replacements) editor.dropDoubles(entries);
  for (const { given, source } of additions) if (given.replaces === undefined) editor.add(given, source);
  return editor.finish(call.sources);
}

class ListEditor {
  readonly entries: Set<Entry>;
  readonly #stored: readonly Entry[];
  readonly #card: Card;
  readonly #lines: FieldLines;
  readonly #style: Style;
  readonly #kind: ListKind;
  readonly #comparer: ValueComparer;
  /** The last entry that the call prefers. */
  #preferred?: Entry;

  constructor(card: Card, kind: ListKind, comparer: ValueComparer) {
    this.#card = card;
    this.#lines = new FieldLines(card);
    this.#style = styleOf(card);
    this.#kind = kind;
    this.#comparer = comparer;
    this.#stored = readItems(this.#lines, kind.field).map((stored) => ({
      line: stored.line,
      item: stored.item,
      stored,
    }));
    this.entries = new Set(this.#stored);
  }

  replace(twins: readonly Entry[], given: Given, source: Source): void {
    // Of twins that change together, only the first can become the preferred one.
    const forOthers = given.preferred ? { ...given, preferred: undefined } : given;
    for (const entry of twins) this.#update(entry, entry === twins[0] ? given : forOthers, source);
  }

  /** Drops a replaced entry whose new value another entry has already, with all its types and its label. */
  dropDoubles(twins: readonly Entry[]): void {
    const [first] = twins;
    if (!first) return;
    const equals = [...this.entries]
      .filter((other) => this.#kind.isSameValue(first, other))
      .slice(0, MAX_COMPARED);
    for (const entry of twins.toReversed()) {
      const { stored = entry } = entry;
      if (entry.line.value === stored.line.value && this.#kind.isSameValue(entry, stored)) continue;
      const holder = equals.find(
        (other) =>
          other !== entry &&
          this.entries.has(other) &&
          other.line.name === entry.line.name &&
          hasTags(other.item, entry.item, this.#comparer) &&
          (other.item.preferred === true || !entry.item.preferred),
      );
      if (!holder) continue;
      this.entries.delete(entry);
      holder.source ??= entry.source;
      if (this.#preferred === entry) this.#preferred = holder;
    }
  }

  /**
   * Adjusts the entry that has this value, or adds a line. An entry from the same call counts only if its
   * tags are equal.
   */
  add(given: Given, source: Source): void {
    const entries = [...this.entries];
    const holders = this.#kind
      .holding(given)
      .flatMap((test) => entries.filter(test))
      .filter(
        (entry) =>
          !entry.source ||
          (hasSameTags(entry.item, given, this.#comparer) && !this.#kind.revalue(entry, given)),
      );
    const holder = closestTwin(holders, given, this.#comparer);
    if (holder) return this.#update(holder, given, source);

    const { label, parameters = [], ...draft } = this.#kind.draft(given);
    const types = typeParameters(given.types ?? [], given.preferred ?? false, this.#style);
    const line = writeLine({ ...draft, parameters: [...parameters, ...types] }, this.#style);
    const entry = {
      line,
      item: { ...(this.#read(line) ?? given), label: given.label },
      groupLabel: label,
      source,
    };
    this.entries.add(entry);
    if (given.preferred) this.#preferred = entry;
  }

  finish(sources: Sources): Card {
    for (const entry of this.#preferred ? this.entries : []) {
      if (entry.item.preferred && entry !== this.#preferred)
        this.#setLine(entry, retyped(entry.line, { preferred: false }, this.#style));
    }
    const outcomes = new Map<Stored<Item>, Entry | undefined>();
    for (const entry of this.#stored) {
      const { stored = entry } = entry;
      if (!this.entries.has(entry)) outcomes.set(stored, undefined);
      else if (entry.line !== stored.line) outcomes.set(stored, entry);
    }
    const changes = this.#kind.companions?.(outcomes) ?? new Map<Line, Line[]>();
    const removed: Line[] = [];
    for (const [{ line }, entry] of outcomes) {
      if (entry) changes.set(line, [entry.line]);
      else removed.push(line);
    }
    const entries = [...this.entries];
    const added = entries.flatMap(({ line, stored }) => (stored ? [] : line));
    const { card, moved } = withGroupLabels(
      addLines(removeLines(replaceLines(this.#card, changes), removed), added),
      new Map(
        entries.flatMap(({ line, groupLabel }) => (groupLabel === undefined ? [] : [[line, groupLabel]])),
      ),
    );
    for (const { line, source } of entries) if (source) sources.set(moved.get(line) ?? line, source);
    return card;
  }

  /** Gives an entry the value, types, preference and label of an argument. Only a replacement takes types away. */
  #update(entry: Entry, given: Given, source: Source): void {
    const kind = this.#kind;
    const { types: had = [], label: oldLabel, preferred: wasPreferred = false } = entry.item;
    const isOldLabel = (text: string): boolean =>
      oldLabel !== undefined &&
      (isShownAs(oldLabel, text, this.#comparer) ||
        (kind.respell !== undefined && oldLabel.toLowerCase() === text.toLowerCase()));
    const label = given.label === undefined || isOldLabel(given.label) ? undefined : given.label;
    // Nextcloud and vCard 4.0 state the service or the relation as a type, which would contradict a new label.
    const fitsLabel = (type: string): boolean => label === undefined || !contradicts(type, label, kind.field);
    const { types = had.map(standardType).filter(fitsLabel) } = given;
    const added = types.filter((type) => !had.some((old) => standardType(old) === type));
    const dropped = had.filter(
      (type) => given.replaces !== undefined && type !== 'internet' && !types.includes(standardType(type)),
    );
    const preferred = given.preferred === wasPreferred ? undefined : given.preferred;

    this.#setLine(entry, kind.revalue(entry, given) ?? entry.line, given);
    if (added.length + dropped.length > 0 || preferred !== undefined)
      this.#setLine(entry, retyped(entry.line, { added, dropped, preferred }, this.#style));
    if (label !== undefined) this.#relabel(entry, label);
    entry.source ??= source;
    if (given.preferred) this.#preferred = entry;
  }

  #relabel(entry: Entry, label: string): void {
    const { line: old } = entry;
    const names = old.parameters
      .filter((parameter) => isLabelParameter(parameter, old))
      .map(({ name }) => name);
    const bare =
      names.length === 0 ? old : rewriteLine(old, { parameters: parametersOf(old, ...names) }, this.#style);
    const line = this.#kind.respell?.({ line: bare, item: entry.item }, label) ?? bare;
    const statesLabel =
      this.#lines.groupLabel(line) === undefined &&
      this.#read(line)?.label?.toLowerCase() === label.toLowerCase();
    entry.groupLabel = statesLabel ? undefined : label;
    entry.item = { ...entry.item, label };
    this.#setLine(entry, line);
  }

  /**
   * Reads the entry anew from its line. `otherwise` stands in where the line alone is no entry, as a second
   * BDAY is not.
   */
  #setLine(entry: Entry, line: Line, otherwise = entry.item): void {
    if (line === entry.line) return;
    entry.item = { ...(this.#read(line) ?? otherwise), label: entry.item.label };
    entry.line = line;
  }

  #read(line: Line): Item | undefined {
    return readItems(new FieldLines({ ...this.#card, lines: [line] }), this.#kind.field)[0]?.item;
  }
}
