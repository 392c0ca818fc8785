import { addTo } from '../../text/multimap.ts';
import type { FieldName } from '../fields/kinds.ts';
import { GROUP_LABEL, isPronunciation, meaningOf } from '../fields/properties.ts';
import type { Card } from '../syntax/card.ts';
import type { Line } from '../syntax/line.ts';
import { type JobLines, sortIntoJobs } from './jobs.ts';
import { unwrapLabel } from './labels.ts';

const NONE: readonly Line[] = [];

/** A card's lines sorted by the field that they hold, in one pass. */
export class FieldLines {
  readonly all: readonly Line[];
  readonly pronunciations: Line[] = [];
  readonly #byField = new Map<FieldName, Line[]>();
  readonly #labels = new Map<string, string>();
  #jobs?: readonly JobLines[];

  constructor({ lines }: Card) {
    this.all = lines;
    for (const line of lines) {
      const field = meaningOf(line)?.field;
      if (field !== undefined) addTo(this.#byField, field, line);
      else if (isPronunciation(line)) this.pronunciations.push(line);
      else if (line.name === GROUP_LABEL && line.group !== '' && !this.#labels.has(line.group)) {
        const label = unwrapLabel(line.text);
        if (label.trim() !== '') this.#labels.set(line.group, label);
      }
    }
  }

  of(field: FieldName): readonly Line[] {
    return this.#byField.get(field) ?? NONE;
  }

  get jobs(): readonly JobLines[] {
    return (this.#jobs ??= sortIntoJobs((field) => this.of(field)));
  }

  groupLabel({ group }: Line): string | undefined {
    return this.#labels.get(group);
  }
}

/** A value with the line that it was read from. */
export interface Stored<Item> {
  readonly line: Line;
  readonly item: Item;
}

export function itemsOf<Item>(stored: readonly Stored<Item>[]): Item[] {
  return stored.map(({ item }) => item);
}

export function linesOf(stored: readonly Stored<unknown>[]): Line[] {
  return stored.map(({ line }) => line);
}
