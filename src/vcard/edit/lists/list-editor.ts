import { join, say, type Message } from '../../../messages/message.ts';
import type { GivenTags, Tags } from '../../fields/model.ts';
import { linesOf, type Stored } from '../../read/field-lines.ts';
import { isLabelParameter } from '../../read/labels.ts';
import type { Card } from '../../syntax/card.ts';
import type { Line } from '../../syntax/line.ts';
import { parametersOf, rewriteLine, styleOf, type Style } from '../../syntax/serialize.ts';
import type { EditContext, Edited, FieldChange } from '../change.ts';
import { isShownAs } from '../matching.ts';
import { addLines, removeLines, replaceLine } from '../revise.ts';
import { newLines } from '../spelling.ts';
import type { ListKind, SideEffects } from './list-kind.ts';
import { retyped, typeParameters, withGroupLabel } from './tags.ts';
import { hasSameTags, hasTags, withTags } from './twins.ts';
import { standardType } from './type-words.ts';

/** An entry of a call, ready to be written. */
export interface Addition<Given> {
  readonly given: Given;
  readonly path: Message;
  /** As the caller gave it. */
  readonly value: string;
  readonly remarks: readonly Message[];
}

export function describeEntry(value: string, { types = [], label, preferred }: GivenTags): string {
  const tags = [...types.filter((type) => type !== 'internet'), label, preferred && 'preferred'].filter(
    Boolean,
  );
  return tags.length > 0 ? `${value} (${tags.join(', ')})` : value;
}

/** Changes one list of a card, an entry at a time, and records each change. */
export class ListEditor<Item extends Tags, Given extends GivenTags> {
  #card: Card;
  readonly #list: ListKind<Item, Given>;
  readonly #context: EditContext;
  readonly #style: Style;
  readonly #changes: FieldChange[] = [];
  /** Lines that are yet to be replaced, and so do not count as holding their value. */
  readonly #waiting: Set<Line>;
  /** Lines that an entry of this call stands for. */
  readonly #written = new Set<Line>();
  #preferred?: { line: Line; value: string };

  constructor(
    card: Card,
    list: ListKind<Item, Given>,
    toReplace: readonly Stored<Item>[],
    context: EditContext,
  ) {
    this.#card = card;
    this.#list = list;
    this.#context = context;
    this.#style = styleOf(card);
    this.#waiting = new Set(linesOf(toReplace));
  }

  remove(entries: readonly Stored<Item>[]): void {
    if (entries.length === 0) return;
    const { lines, remarks } = this.#list.sideEffects(this.#card, entries);
    this.#card = removeLines(this.#card, [...lines, ...linesOf(entries)]);
    for (const entry of entries)
      this.#record('removed', undefined, entry, entry === entries[0] ? remarks : []);
  }

  replace(entries: readonly Stored<Item>[], { given, value, remarks }: Addition<Given>): void {
    const values = new Map(entries.map((entry) => [entry, this.#list.revalue(entry, given, this.#style)]));
    const changing = entries.filter((entry) => values.get(entry));
    const effects = changing.length > 0 ? this.#list.sideEffects(this.#card, changing, given) : undefined;
    for (const [entry, revalued] of values) {
      this.#waiting.delete(entry.line);
      const line = revalued && effects ? this.#setValue(entry.line, revalued, effects) : entry.line;
      // Of twins that change together, only the first can become the preferred one.
      const tags = entry === entries[0] || !given.preferred ? given : { ...given, preferred: undefined };
      const tagged = this.#retag({ line, item: entry.item }, tags, value);
      if (!revalued) this.#recordAdjustment(value, entry, tagged.how, remarks);
      else {
        const own = entry === changing[0] ? [...remarks, ...(effects?.remarks ?? [])] : [];
        this.#record('replaced', value, entry, [...own, ...this.#dropIfDouble(tagged.line)]);
      }
    }
  }

  add({ given, value, remarks }: Addition<Given>): void {
    const { field } = this.#list;
    const holder = this.#holderOf(given);
    if (holder) {
      const completed = this.#list.revalue(holder, given, this.#style);
      const effects = completed && this.#list.sideEffects(this.#card, [holder], given);
      const line = completed && effects ? this.#setValue(holder.line, completed, effects) : holder.line;
      const { how } = this.#retag({ ...holder, line }, given, value);
      if (completed) how.unshift(say`missing parts are filled in`);
      const isSpelledOtherwise = this.#list.revalue(holder, { ...given, replaces: '' }, this.#style);
      const hint = say`Its value stays as it is spelled; give that as replaces to change the spelling.`;
      if (how.length > 0)
        this.#record('adjusted', value, holder, [
          say`The entry is in ${field} already, so no second one is made: ${join(how)}.`,
          hint,
          ...remarks,
          ...(effects?.remarks ?? []),
        ]);
      else if (isSpelledOtherwise)
        this.#context.note(say`An entry is in ${field} already, spelled otherwise. ${hint}`);
      return;
    }
    const { label, parameters = [], ...draft } = this.#list.draft(given, this.#card);
    const types = typeParameters(given.types ?? [], given.preferred ?? false, this.#style);
    const lines = newLines(this.#card, { ...draft, parameters: [...parameters, ...types] }, label);
    this.#card = addLines(this.#card, lines);
    for (const line of lines.slice(0, 1)) this.#claim(line, given, value);
    this.#record('added', value, undefined, remarks);
  }

  /** Takes the preference from every entry but the last that was given it. */
  finish(): Edited {
    const winner = this.#preferred;
    const losers = winner
      ? this.#list.read(this.#card).filter(({ line, item }) => item.preferred && line !== winner.line)
      : [];
    for (const { line } of losers) this.#rewrite(line, retyped(line, { preferred: false }, this.#style));
    if (winner && losers.length > 0) {
      const remark = say`Only one of the ${this.#list.field} can be preferred, so no other is any longer.`;
      const at = this.#changes.findLastIndex(({ value }) => value === winner.value);
      const change = this.#changes[at];
      if (change) this.#changes[at] = { ...change, remarks: [...change.remarks, remark] };
      else this.#record('adjusted', winner.value, undefined, [remark]);
    }
    return { card: this.#card, changes: this.#changes };
  }

  /** The entry that has this value already. Two entries of one call are one only if their tags agree too. */
  #holderOf(given: Given): Stored<Item> | undefined {
    const { comparer } = this.#context;
    const entries = this.#list.read(this.#card);
    const holders = this.#list
      .holding(given)
      .flatMap((test) => entries.filter(test))
      .filter(({ line, item }) => !this.#written.has(line) || hasSameTags(item, given, comparer));
    const { types = [], label, preferred } = given;
    const tagSets = [{ types, label }, { types }, { label }].filter(
      (tags) => tags.label ?? tags.types?.length,
    );
    return [
      ...tagSets.flatMap((tags) => withTags(holders, tags, comparer)),
      ...holders.filter(({ item }) =>
        label === undefined ? preferred && item.preferred : item.label === undefined,
      ),
      ...holders,
    ][0];
  }

  #setValue(line: Line, revalued: Line, { lines, parameters }: SideEffects): Line {
    this.#card = removeLines(this.#card, lines);
    return this.#rewrite(
      line,
      rewriteLine(revalued, { parameters: parametersOf(revalued, ...parameters) }, this.#style),
    );
  }

  /** Gives an entry the given tags, and says what that changes. Only a replacement takes types away. */
  #retag(entry: Stored<Item>, given: Given, value: string): { line: Line; how: Message[] } {
    const { item } = entry;
    const { types = item.types.map(standardType), label } = given;
    const added = types.filter((type) => !item.types.some((had) => standardType(had) === type));
    const dropped =
      given.replaces === undefined
        ? []
        : item.types.filter((type) => type !== 'internet' && !types.includes(standardType(type)));
    const preferred = given.preferred === (item.preferred ?? false) ? undefined : given.preferred;
    const how = [
      ...(added.length > 0 ? [say`a type is added`] : []),
      ...(dropped.length > 0 ? [say`a type is dropped`] : []),
      ...(preferred === undefined
        ? []
        : [preferred ? say`it becomes preferred` : say`it is no longer preferred`]),
    ];
    let { line } = entry;
    for (const companion of added.length + dropped.length > 0
      ? (this.#list.typedAlike?.(this.#card, entry) ?? [])
      : []) {
      this.#rewrite(companion, retyped(companion, { added, dropped }, this.#style));
    }
    if (how.length > 0) line = this.#rewrite(line, retyped(line, { added, dropped, preferred }, this.#style));
    if (label !== undefined && !this.#shows(item, label)) {
      line = this.#relabel(line, label);
      how.push(item.label === undefined ? say`it gets a label` : say`its label is replaced`);
    }
    this.#claim(line, given, value);
    return { line, how };
  }

  #shows({ label: had }: Tags, label: string): boolean {
    const { comparer } = this.#context;
    return (
      had !== undefined &&
      (isShownAs(had, label, comparer) ||
        (this.#list.respell !== undefined && had.toLowerCase() === label.toLowerCase()))
    );
  }

  #relabel(old: Line, label: string): Line {
    const labelParameters = old.parameters
      .filter((parameter) => isLabelParameter(parameter, old))
      .map(({ name }) => name);
    const bare =
      labelParameters.length === 0
        ? old
        : rewriteLine(old, { parameters: parametersOf(old, ...labelParameters) }, this.#style);
    const respelled = this.#rewrite(old, this.#list.respell?.(bare, label, this.#card) ?? bare);
    if (this.#entryOn(respelled)?.item.label === label) return respelled;
    const { card, line } = withGroupLabel(this.#card, respelled, label);
    this.#card = card;
    return line;
  }

  /** A replacement that says nothing more than another entry does is not kept beside it. */
  #dropIfDouble(line: Line): Message[] {
    const entries = this.#list.read(this.#card).filter((entry) => !this.#waiting.has(entry.line));
    const own = entries.find((entry) => entry.line === line);
    const says = (other: Stored<Item>): boolean =>
      own !== undefined &&
      other !== own &&
      other.line.name === line.name &&
      this.#list.isSameValue(own, other) &&
      hasTags(other.item, own.item, this.#context.comparer) &&
      (other.item.preferred === true || !own.item.preferred);
    if (!entries.some(says)) return [];
    this.#card = removeLines(this.#card, [line]);
    if (this.#preferred?.line === line) this.#preferred.line = entries.find(says)?.line ?? line;
    return [say`The new value is in ${this.#list.field} already, so the old entry only goes.`];
  }

  #entryOn(line: Line): Stored<Item> | undefined {
    return this.#list.read(this.#card).find((entry) => entry.line === line);
  }

  #claim(line: Line, { preferred }: Given, value: string): void {
    this.#written.add(line);
    if (preferred) this.#preferred = { line, value };
  }

  #rewrite(line: Line, replacement: Line): Line {
    this.#card = replaceLine(this.#card, line, replacement);
    if (this.#preferred?.line === line) this.#preferred.line = replacement;
    return replacement;
  }

  #recordAdjustment(
    value: string,
    entry: Stored<Item>,
    how: readonly Message[],
    remarks: readonly Message[],
  ): void {
    if (how.length > 0)
      this.#record('adjusted', value, entry, [
        say`An entry of ${this.#list.field} keeps its value: ${join(how)}.`,
        ...remarks,
      ]);
  }

  #record(
    action: FieldChange['action'],
    value: string | undefined,
    entry: Stored<Item> | undefined,
    remarks: readonly Message[],
  ): void {
    const old = entry && describeEntry(this.#list.valueText(entry.item), entry.item);
    this.#changes.push({ field: this.#list.field, action, value, old, remarks });
  }
}
