import { randomBytes } from 'node:crypto';
import type { OutputField } from '../../manifest/definition.ts';
import type { Row, Rows } from '../../tools/handler/rows.ts';
import { encodeToken, decodeToken } from '../../text/opaque-token.ts';
import { badArgument } from '../../messages/failure.ts';
import { say } from '../../messages/message.ts';
import { fingerprint } from '../../tools/arguments/fingerprint.ts';

/** Bounds the memory of all listings together. The latest listing is remembered whatever its size. */
const REMEMBERED_ROWS = 30_000;

/** A row's place in its listing. */
interface Key {
  list: number;
  order: string;
  id: string;
}

export interface Placed extends Key {
  field: OutputField;
  row: Row<unknown>;
}

/** Where a call stands in its listing. */
export interface Position {
  scope: string;
  listing: string;
  /** How many rows were sent while an index was loading. */
  early: number;
  after?: Key;
  carried?: string;
}

export interface Arranged {
  /** In order, from the position on. */
  remaining: Placed[];
  /** Not known while an index loads. */
  total?: number;
  /** The cursor that follows a page made of the first `size` of them. */
  cursorAfter(size: number): string | undefined;
  /** To be called with the number of rows that the page had in the end. */
  sent(size: number): void;
}

/** What is kept of a listing between its pages, because it is too large for a cursor. */
interface Memory {
  /** The order that each row had when it was first seen, by its id. */
  firstOrders: Map<string, string>;
  /** The ids of the rows sent while an index was loading, in the order sent. */
  sentEarly: string[];
}

/**
 * A cursor holds the key of the last row sent, so additions and deletions shift nothing. A rename would move
 * a row across the cursor, so the latest listings also remember the order that each row first had.
 *
 * While an index loads, rows may still arrive anywhere in the order. The cursor then stays where it is, and the
 * rows sent are remembered instead.
 */
export class Pager {
  /** By listing, oldest first. */
  readonly #memories = new Map<string, Memory>();

  positionOf(tool: string, args: Record<string, unknown>): Position {
    // A cursor of list_changes carries its sync token, which its handler compares.
    const scope = fingerprint(tool, args, ['cursor', 'limit', 'sync_token']);
    if (typeof args.cursor !== 'string') return { scope, listing: randomBytes(3).toString('hex'), early: 0 };
    const [head, list, id, carried, ...order] = decodeToken(scope, args.cursor.trim())?.split('\n') ?? [];
    const [listing, early = 0] = head?.split('+') ?? [];
    if (listing) {
      return {
        scope,
        listing,
        early: Number(early),
        after: id ? { list: Number(list), id, order: order.join('\n') } : undefined,
        carried: carried || undefined,
      };
    }
    throw badArgument(
      say`cursor is not one that this call gave out. Send next_cursor unchanged with the same other arguments, or leave it out to start again.`,
    );
  }

  arrange(
    { scope, listing, early, after }: Position,
    lists: readonly { field: OutputField; rows: Rows<unknown> }[],
    loading: boolean,
  ): Arranged {
    const memory: Memory = this.#memories.get(listing) ?? { firstOrders: new Map(), sentEarly: [] };
    const { firstOrders } = memory;
    const sentEarly = new Set(memory.sentEarly.slice(0, early));
    const remaining: Placed[] = [];
    let total = 0;
    for (const [list, { field, rows }] of lists.entries()) {
      if (field.page === 'counted') total += rows.rows.length;
      for (const row of rows.rows) {
        if (sentEarly.has(row.id)) continue;
        const order = firstOrders.get(row.id) ?? row.order.toWellFormed();
        if (!loading) firstOrders.set(row.id, order);
        const placed = { list, order, id: row.id, field, row };
        if (!after || compare(placed, after) > 0) remaining.push(placed);
      }
    }
    remaining.sort(compare);

    const carry = lists.map(({ rows }) => rows.carry).join('');
    const hasMore = (size: number): boolean => loading || size < remaining.length;
    return {
      remaining,
      total: loading ? undefined : total,
      cursorAfter: (size) => {
        const last = loading ? after : remaining[size - 1];
        const parts = [
          `${listing}+${sentEarly.size + (loading ? size : 0)}`,
          last?.list,
          last?.id,
          carry,
          last?.order,
        ];
        return hasMore(size) ? encodeToken(scope, parts.join('\n')) : undefined;
      },
      sent: (size) => {
        if (loading) memory.sentEarly = [...sentEarly, ...remaining.slice(0, size).map(({ id }) => id)];
        if (hasMore(size)) this.#remember(listing, memory);
      },
    };
  }

  #remember(listing: string, memory: Memory): void {
    const sizeOf = ({ firstOrders, sentEarly }: Memory): number => firstOrders.size + sentEarly.length + 1;
    this.#memories.delete(listing);
    let rows = sizeOf(memory);
    for (const [older, remembered] of [...this.#memories].toReversed()) {
      if ((rows += sizeOf(remembered)) > REMEMBERED_ROWS) this.#memories.delete(older);
    }
    this.#memories.set(listing, memory);
  }
}

function compare(a: Key, b: Key): number {
  if (a.list !== b.list) return a.list - b.list;
  if (a.order !== b.order) return a.order < b.order ? -1 : 1;
  return a.id === b.id ? 0 : a.id < b.id ? -1 : 1;
}
