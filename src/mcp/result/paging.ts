import { randomBytes } from 'node:crypto';
import type { OutputField } from '../../manifest/definition.ts';
import type { Row, Rows } from '../../tools/contract/rows.ts';
import { encodeToken, decodeToken } from '../../tools/contract/opaque-token.ts';
import { Failure } from '../../messages/failure.ts';
import { say } from '../../messages/message.ts';
import { fingerprint } from '../../tools/contract/fingerprint.ts';

/** Over all listings. The latest is remembered whatever its size. */
const REMEMBERED_ROWS = 100_000;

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
  after?: Key;
  carried?: string;
}

export interface Arranged {
  /** In order, from the position on. */
  remaining: Placed[];
  total: number;
  cursorAfter(last: Placed): string;
}

/**
 * A cursor holds the key of the last row sent, so additions and deletions shift nothing. A rename would move
 * a row across the cursor, so the latest listings also remember the order that each row first had.
 */
export class Pager {
  /** By listing, then by row id. */
  readonly #firstOrders = new Map<string, Map<string, string>>();

  positionOf(tool: string, args: Record<string, unknown>): Position {
    // A cursor of list_changes carries its sync token, which its handler compares.
    const scope = fingerprint(tool, args, ['cursor', 'limit', 'sync_token']);
    if (typeof args.cursor !== 'string') return { scope, listing: randomBytes(3).toString('hex') };
    const [listing, list, id, carried, ...order] = decodeToken(scope, args.cursor.trim())?.split('\n') ?? [];
    if (listing && id) {
      return {
        scope,
        listing,
        after: { list: Number(list), id, order: order.join('\n') },
        carried: carried || undefined,
      };
    }
    throw new Failure(
      'bad_argument',
      say`cursor is not one that this call gave out. Send next_cursor unchanged with the same other arguments, or leave it out to start again.`,
    );
  }

  arrange(
    { scope, listing, after }: Position,
    lists: readonly { field: OutputField; rows: Rows<unknown> }[],
  ): Arranged {
    const firstOrders = this.#firstOrders.get(listing) ?? new Map<string, string>();
    const remaining: Placed[] = [];
    let total = 0;
    for (const [list, { field, rows }] of lists.entries()) {
      if (field.page === 'counted') total += rows.rows.length;
      for (const row of rows.rows) {
        const order = firstOrders.get(row.id) ?? row.order.toWellFormed();
        firstOrders.set(row.id, order);
        const placed = { list, order, id: row.id, field, row };
        if (!after || compare(placed, after) > 0) remaining.push(placed);
      }
    }
    remaining.sort(compare);

    const carry = lists.map(({ rows }) => rows.carry).join('');
    const cursorAfter = ({ list, id, order }: Key): string => {
      this.#remember(listing, firstOrders);
      return encodeToken(scope, [listing, list, id, carry, order].join('\n'));
    };
    return { remaining, total, cursorAfter };
  }

  #remember(listing: string, firstOrders: Map<string, string>): void {
    this.#firstOrders.delete(listing);
    let rows = firstOrders.size;
    for (const [older, { size }] of [...this.#firstOrders].toReversed()) {
      if ((rows += size) > REMEMBERED_ROWS) this.#firstOrders.delete(older);
    }
    this.#firstOrders.set(listing, firstOrders);
  }
}

function compare(a: Key, b: Key): number {
  if (a.list !== b.list) return a.list - b.list;
  if (a.order !== b.order) return a.order < b.order ? -1 : 1;
  return a.id === b.id ? 0 : a.id < b.id ? -1 : 1;
}
