import { randomBytes } from 'node:crypto';
import type { OutputField } from '../tools/contract/definition.ts';
import type { Row, Rows } from '../tools/contract/rows.ts';
import { seal, unseal } from '../tools/contract/seal.ts';
import { Failure } from '../voice/failure.ts';
import { say } from '../voice/words.ts';
import { fingerprint } from './fingerprint.ts';

/** Over all listings. The latest is remembered whatever its size. */
const REMEMBERED_ROWS = 100_000;

export interface Placed {
  field: OutputField;
  row: Row<unknown>;
  key: string;
}

/** Where a call stands in its listing. */
export interface Position {
  scope: string;
  listing: string;
  after: string;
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
 * a row across the cursor, so the latest listings also remember the key that each row first had.
 */
export class Pager {
  readonly #firstKeys = new Map<string, Map<string, string>>();

  positionOf(tool: string, args: Record<string, unknown>): Position {
    // A cursor of list_changes carries its sync token, which its handler compares.
    const scope = fingerprint(tool, args, ['cursor', 'limit', 'sync_token']);
    if (typeof args.cursor !== 'string') return { scope, listing: randomBytes(3).toString('hex'), after: '' };
    const [listing, after, carried] = unseal(scope, args.cursor.trim())?.split('\n') ?? [];
    if (listing && after) return { scope, listing, after, carried };
    throw new Failure(
      'bad_argument',
      say`cursor is not one that this call gave out. Send next_cursor unchanged with the same other arguments, or leave it out to start again.`,
    );
  }

  arrange(position: Position, lists: readonly { field: OutputField; rows: Rows<unknown> }[]): Arranged {
    const firstKeys = this.#firstKeys.get(position.listing) ?? new Map<string, string>();
    const remaining: Placed[] = [];
    let total = 0;
    for (const [index, { field, rows }] of lists.entries()) {
      if (field.page === 'counted') total += rows.rows.length;
      for (const row of rows.rows) {
        const identity = index + row.id;
        const key =
          firstKeys.get(identity) ?? `${index}${row.order.replaceAll('\n', ' ').toWellFormed()}\0${row.id}`;
        firstKeys.set(identity, key);
        if (key > position.after) remaining.push({ field, row, key });
      }
    }
    remaining.sort((a, b) => (a.key < b.key ? -1 : 1));

    const carry = lists.flatMap(({ rows }) => rows.carry ?? []);
    const cursorAfter = ({ key }: Placed): string => {
      this.#remember(position.listing, firstKeys);
      return seal(position.scope, [position.listing, key, ...carry].join('\n'));
    };
    return { remaining, total, cursorAfter };
  }

  #remember(listing: string, firstKeys: Map<string, string>): void {
    this.#firstKeys.delete(listing);
    let rows = firstKeys.size;
    for (const [older, { size }] of [...this.#firstKeys].toReversed()) {
      if ((rows += size) > REMEMBERED_ROWS) this.#firstKeys.delete(older);
    }
    this.#firstKeys.set(listing, firstKeys);
  }
}
