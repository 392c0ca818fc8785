// The byte ceiling: what gives way when a result is too large, and how that is said.
import type { OutputShape } from '../manifest/definition.ts';
import { bytesOf, frame } from './frame.ts';
import { type Fields, isFields, type Value } from './clean-output.ts';

/** Room for line one, the markers and the reminder around a single large value. */
const SURROUND_BYTES = 1000;

export interface Layout {
  framed: ReadonlySet<string>;
  fields: readonly { name: string; shape: OutputShape; keep?: boolean; overflow?: string }[];
}

/** What gives way, first to last. A kept value was promised whole, so even the notes go before it. */
const RANK = { bulky: 0, entries: 1, small: 2, notes: 3, kept: 4 };

/** One way to make the result smaller. Within a rank the larger goes first. */
interface Cut {
  rank: number;
  bytes: number;
  apply(excessBytes: number): void;
}

export function fitsAlone(value: Value, maxBytes: number): boolean {
  return bytesOf(value) + SURROUND_BYTES <= maxBytes;
}

export function framedBytes(fields: Fields, { framed }: Layout): number {
  return Buffer.byteLength(frame(fields, framed));
}

/** Drops whole fields, named in `omitted_fields`, and whole list entries, counted in `omitted`, until it fits. */
export function shrink(result: Fields, layout: Layout, maxBytes: number): void {
  for (let excess; (excess = framedBytes(result, layout) - maxBytes) > 0;) {
    const cuts = cutsOf(result, layout, maxBytes).toSorted((a, b) => a.rank - b.rank || b.bytes - a.bytes);
    if (cuts.length === 0) return;
    // Measuring after every cut would take quadratic time. Each round aims for half the excess, so as not to overshoot.
    let saved = 0;
    for (const cut of cuts.filter(({ rank }) => rank === cuts[0]?.rank)) {
      cut.apply(excess);
      if ((saved += cut.bytes) >= excess / 2) break;
    }
  }
}

function cutsOf(result: Fields, layout: Layout, maxBytes: number): Cut[] {
  const notes = result.notes ? [{ ...dropWhole(result, result, 'notes'), rank: RANK.notes }] : [];
  return [...notes, ...fieldCuts(result, layout, maxBytes)];
}

function fieldCuts(result: Fields, layout: Layout, maxBytes: number): Cut[] {
  return layout.fields.flatMap(({ name, shape, keep, overflow }) => {
    const value = result[name];
    // A list with an overflow promises whole rows: one that is too large is named there, and never cut.
    const kept = keep || overflow;
    const dropField = (holder: Fields, field: string): Cut => {
      const cut = dropWhole(result, holder, field);
      const bulky = cut.bytes > (kept ? maxBytes - SURROUND_BYTES : maxBytes / 8);
      return { ...cut, rank: bulky ? RANK.bulky : kept ? RANK.kept : RANK.small };
    };
    const recordCuts = (record: Value): Cut[] => {
      if (!isFields(record) || typeof shape !== 'object') return [];
      const droppable = Object.keys(record).filter(
        (field) => shape[field] !== 'own' && shape[field] !== 'signals',
      );
      const idLists = Object.entries(record).flatMap(([field, list]) =>
        shape[field] === 'own' && Array.isArray(list) && bytesOf(list) > maxBytes / 8
          ? { ...dropTail(result, record, field, list), rank: kept ? RANK.kept : RANK.entries }
          : [],
      );
      return [...droppable.map((field) => dropField(record, field)), ...idLists];
    };

    if (value === undefined || shape === 'signals') return [];
    if (isFields(value)) {
      const cuts = recordCuts(value);
      // A kept value that cannot fit even alone loses its priority over the other fields.
      return keep && !fitsAlone(value, maxBytes) ? cuts.map((cut) => ({ ...cut, rank: RANK.bulky })) : cuts;
    }
    if (!Array.isArray(value)) return shape === 'own' ? [] : [dropField(result, name)];
    const lone = value.length === 1 && typeof shape === 'object';
    return [...value.flatMap(recordCuts), ...(lone ? [] : [dropTail(result, result, name, value)])];
  });
}

function dropWhole(result: Fields, holder: Fields, field: string): Omit<Cut, 'rank'> {
  return {
    bytes: bytesOf(holder[field] ?? ''),
    apply() {
      delete holder[field];
      result.omitted_fields = [...new Set([result.omitted_fields ?? [], field].flat())];
    },
  };
}

function dropTail(result: Fields, holder: Fields, name: string, list: Value[]): Cut {
  const bytes = bytesOf(list);
  return {
    rank: RANK.entries,
    bytes,
    apply(excessBytes) {
      const dropped = list.splice(-Math.max(1, Math.floor((list.length * excessBytes) / bytes / 2)));
      result.omitted = Number(result.omitted ?? 0) + dropped.length;
      if (list.length === 0) delete holder[name];
    },
  };
}
