// One page of a listing: as many rows as the limit and the byte ceiling allow.
import type { Settings } from '../../config/settings.ts';
import { fitsAlone } from '../../untrusted/budget.ts';
import { bytesOf } from '../../untrusted/frame.ts';
import { type Fields, cleanOutput, type Value } from '../../untrusted/clean-output.ts';
import type { Arranged, Placed } from './paging.ts';

/** Rows that need a request are loaded this many at a time. */
const LOAD_AHEAD = 6;

interface LoadedRow {
  placed: Placed;
  /** Undefined for a row that was left out. */
  value?: Value;
  /** The list that it goes into: its own, or the overflow list, as an id. */
  list: string;
}

export interface Page {
  /** How many rows were loaded; the last few may not fit. */
  size: number;
  /** The paging fields and lists of a page made of the first `size` rows. */
  fieldsOf(size: number): Fields;
}

export async function loadPage(
  arranged: Arranged,
  limit: number,
  { maxPageBytes, maxResultBytes }: Settings,
): Promise<Page> {
  const { remaining, total } = arranged;
  const counted = remaining.filter(({ field }) => field.page === 'counted').length;
  const wanted = counted > limit ? remaining.slice(0, limit) : remaining;

  const loaded: LoadedRow[] = [];
  for (let bytes = 0; loaded.length < wanted.length && bytes <= maxPageBytes;) {
    const batch = wanted.slice(loaded.length, loaded.length + LOAD_AHEAD);
    for (const row of await Promise.all(batch.map((placed) => loadRow(placed, maxResultBytes)))) {
      loaded.push(row);
      bytes += row.value === undefined ? 0 : bytesOf(row.value);
    }
  }

  const fieldsOf = (size: number): Fields => {
    const lists: Record<string, Value[]> = {};
    let count = 0;
    for (const { placed, list, value } of loaded.slice(0, size)) {
      if (value === undefined) continue;
      (lists[list] ??= []).push(value);
      if (placed.field.page === 'counted' && placed.field.name === list) count++;
    }
    const cursor = arranged.cursorAfter(size);
    return {
      count,
      ...(total !== undefined && { total }),
      ...(cursor && { next_cursor: cursor }),
      ...(size < wanted.length && { omitted: wanted.length - size }),
      ...lists,
    };
  };
  return { size: loaded.length, fieldsOf };
}

async function loadRow(placed: Placed, maxBytes: number): Promise<LoadedRow> {
  const { field, row } = placed;
  const value = cleanOutput(await row.load(), field.shape);
  const cursorBytes = (Buffer.byteLength(placed.order + placed.id) * 4) / 3;
  if (field.overflow && value !== undefined && !fitsAlone(value, maxBytes - cursorBytes)) {
    return { placed, list: field.overflow, value: row.id };
  }
  return { placed, list: field.name, value };
}
