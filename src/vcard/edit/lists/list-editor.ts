import { join, say, type Message } from '../../../messages/message.ts';
import type { GivenTags, Tags } from '../../fields/model.ts';
import { linesOf, type Stored } from '../../read/field-lines.ts';
import type { Card } from '../../syntax/card.ts';
import type { Line } from '../../syntax/line.ts';
import { parametersOf, rewriteLine, styleOf, type Style } from '../../syntax/serialize.ts';
import { keptBeside, type EditContext, type Edited, type FieldChange } from '../change.ts';
import { addLines, removeLines, replaceLine } from '../revise.ts';
import { newLines } from '../spelling.ts';
import type { ListKind, SideEffects } from './list-kind.ts';
import { retag, withTypes, type Retagged } from './retag.ts';
import { typeParameters } from './tags.ts';
import { closestTwin, describeEntry, hasSameTags, hasTags } from './twins.ts';

/** An entry of a call, ready to be written. */
export interface Addition<Given> {
  readonly given: Given;
  readonly path: Message;
  /** As the caller gave it. */
  readonly value: string;
  readonly remarks: readonly Message[];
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
    const all = [...remarks, ...this.#otherForms(entries)];
    for (const entry of entries) this.#record('removed', undefined, entry, entry === entries[0] ? all : []);
  }

  replace(entries: readonly Stored<Item>[], { given, value, remarks }: Addition<Given>): void {
    const values = new Map(entries.map((entry) => [entry, this.#list.revalue(entry, given, this.#style)]));
    const changing = entries.filter((entry) => values.get(entry));
    const effects = changing.length > 0 ? this.#list.sideEffects(this.#card, changing, given) : undefined;
    const shared = [...remarks, ...(effects?.remarks ?? []), ...this.#otherForms(changing)];
    for (const [entry, revalued] of values) {
      this.#waiting.delete(entry.line);
      const line = revalued && effects ? this.#setValue(entry.line, revalued, effects) : entry.line;
      // Of twins that change together, only the first can become the preferred one.
      const tags = entry === entries[0] || !given.preferred ? given : { ...given, preferred: undefined };
      const tagged = this.#retag({ line, item: entry.item }, tags, value);
      if (revalued) {
        const own = [...(entry === changing[0] ? shared : []), ...tagged.lost, ...tagged.kept];
        this.#record('replaced', value, entry, [...own, ...this.#dropIfDouble(tagged.line)]);
      } else if (tagged.how.length > 0) {
        const remark = say`An entry of ${this.#list.field} keeps its value: ${join(tagged.how)}.`;
        this.#record('adjusted', value, entry, [remark, ...remarks, ...tagged.kept]);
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
      const how = [...this.#retag({ ...holder, line }, given, value).how];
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
    for (const loser of losers)
      this.#card = withTypes(this.#card, this.#list, loser, { preferred: false }).card;
    if (winner && losers.length > 0) {
      const remark = say`Only one of the ${this.#list.field} can be preferred, so no other is any longer.`;
      const at = this.#changes.findLastIndex(({ value }) => value === winner.value);
      const change = this.#changes[at];
      if (change) this.#changes[at] = { ...change, remarks: [...change.remarks, remark] };
      else this.#record('adjusted', winner.value, undefined, [remark]);
    }
    return { card: this.#card, changes: this.#changes };
  }

  /** The entry that has this value already. Two entries of one call are one only if the second says nothing new. */
  #holderOf(given: Given): Stored<Item> | undefined {
    const { comparer } = this.#context;
    const entries = this.#list.read(this.#card);
    const holders = this.#list
      .holding(given)
      .flatMap((test) => entries.filter(test))
      .filter(
        (entry) =>
          !this.#written.has(entry.line) ||
          (hasSameTags(entry.item, given, comparer) && !this.#list.revalue(entry, given, this.#style)),
      );
    return closestTwin(holders, given, comparer);
  }

  /** Lines with one ALTID are one value in several languages or scripts (RFC 6350 5.4). */
  #otherForms(entries: readonly Stored<Item>[]): Message[] {
    const own = new Set(linesOf(entries));
    const formOf = (line: Line): string => `${line.name};${line.parameter('ALTID')}`;
    const forms = new Set([...own].filter((line) => line.parameter('ALTID') !== undefined).map(formOf));
    const stays = (line: Line): boolean =>
      !own.has(line) && !this.#waiting.has(line) && forms.has(formOf(line));
    return forms.size > 0 && this.#card.lines.some(stays)
      ? keptBeside(this.#list.field, [say`the old entry in another language or script`])
      : [];
  }

  #setValue(old: Line, revalued: Line, { lines, parameters }: SideEffects): Line {
    const line = rewriteLine(revalued, { parameters: parametersOf(revalued, ...parameters) }, this.#style);
    this.#card = replaceLine(removeLines(this.#card, lines), old, line);
    this.#follow(old, line);
    return line;
  }

  #retag(entry: Stored<Item>, given: Given, value: string): Retagged {
    const tagged = retag(this.#card, this.#list, entry, given, this.#context.comparer);
    this.#card = tagged.card;
    this.#follow(entry.line, tagged.line);
    this.#claim(tagged.line, given, value);
    return tagged;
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
    this.#follow(line, entries.find(says)?.line ?? line);
    return [say`The new value is in ${this.#list.field} already, so the old entry only goes.`];
  }

  #claim(line: Line, { preferred }: Given, value: string): void {
    this.#written.add(line);
    if (preferred) this.#preferred = { line, value };
  }

  #follow(old: Line, line: Line): void {
    if (this.#preferred?.line === old) this.#preferred.line = line;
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
