import { createHash } from 'node:crypto';

export interface Row<T> {
  /** Unique within its listing, and the same from one page to the next. */
  id: string;
  /** Rows come in the order of this text, then of their ids. */
  order: string;
  /** Runs only for the rows of the page. Undefined leaves the row out. */
  load(): T | undefined | Promise<T | undefined>;
}

/** Every entry of a paged list. The pipeline picks the page and makes the cursor. */
export class Rows<T> {
  readonly rows: readonly Row<T>[];
  /** Comes back as `context.carried` with the next page. */
  readonly carry: string | undefined;

  constructor(rows: readonly Row<T>[], carry?: string) {
    this.rows = rows;
    this.carry = carry;
  }
}

/** A number from 0 to 999,999 as text that sorts like it. */
export function ordinal(position: number): string {
  return String(position).padStart(6, '0');
}

/** Later than any time with a year of four digits. */
const END_OF_TIME_MS = 10 ** 15;

/** A time in milliseconds as text that sorts the newest first. */
export function newestFirst(time: number): string {
  return String(END_OF_TIME_MS - time).padStart(16, '0');
}

/** A short id for a row that is nothing but text, which may be too long for a cursor. */
export function textId(text: string): string {
  return createHash('sha256').update(text).digest('base64url').slice(0, 12);
}
