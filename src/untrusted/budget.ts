// The byte ceiling: what gives way when a result is too large, and how that is said.
import { bytesOf, frame } from './frame.ts';
import { type Fields, isFields, type Shape, type Value } from './shape.ts';

/** Room for line one, the markers and the reminder around a single large value. */
const SURROUND_BYTES = 1000;

export interface Layout {
  framed: ReadonlySet<string>;
  fields: readonly { name: string; shape: Shape; keep?: boolean }[];
}

/** One way to make the result smaller. Lower ranks go first, and within a rank the larger. */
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
    const [cut] = cutsOf(result, layout, maxBytes).toSorted((a, b) => a.rank - b.rank || b.bytes - a.bytes);
    if (!cut) return;
    cut.apply(excess);
  }
}

function cutsOf(result: Fields, layout: Layout, maxBytes: number): Cut[] {
  return layout.fields.flatMap(({ name, shape, keep }) => {
    const value = result[name];
    const dropField = (holder: Fields, field: string): Cut => {
      const held = holder[field] ?? '';
      const bytes = bytesOf(held);
      const bulky = keep ? !fitsAlone(held, maxBytes) : bytes > maxBytes / 8;
      return {
        rank: bulky ? 0 : keep ? 3 : 2,
        bytes,
        apply() {
          delete holder[field];
          result.omitted_fields = [...new Set([result.omitted_fields ?? [], field].flat())];
        },
      };
    };
    const recordCuts = (record: Value): Cut[] => {
      if (!isFields(record) || typeof shape !== 'object') return [];
      const droppable = Object.keys(record).filter(
        (field) => shape[field] !== 'own' && shape[field] !== 'signals',
      );
      return droppable.map((field) => dropField(record, field));
    };

    if (value === undefined || shape === 'signals') return [];
    if (isFields(value)) {
      const cuts = recordCuts(value);
      // What cannot be handed back whole anyway need not push out the rest first.
      return keep && !fitsAlone(value, maxBytes) ? cuts.map((cut) => ({ ...cut, rank: 0 })) : cuts;
    }
    if (!Array.isArray(value)) return shape === 'own' ? [] : [dropField(result, name)];
    const lone = value.length === 1 && typeof shape === 'object';
    return [...value.flatMap(recordCuts), ...(lone ? [] : [dropTail(result, name, value)])];
  });
}

function dropTail(result: Fields, name: string, list: Value[]): Cut {
  const bytes = bytesOf(list);
  return {
    rank: 1,
    bytes,
    apply(excessBytes) {
      const dropped = list.splice(-Math.max(1, Math.floor((list.length * excessBytes) / bytes / 2)));
      result.omitted = Number(result.omitted ?? 0) + dropped.length;
      if (list.length === 0) delete result[name];
    },
  };
}
