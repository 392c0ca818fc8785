import { tooManyCards } from '../../fetch/entries.ts';

const RECHECK_MS = 10 * 60_000;

/**
 * Remembers that a book is beyond the index limit, so that each search does not count it again. One such
 * reply may be a fault, so it takes two, and holds only while the book's ctag stays.
 */
export class Oversize {
  #suspected = false;
  #checkedCtag?: string;
  #known?: { ctag?: string; until: number };

  get suspected(): boolean {
    return this.#suspected;
  }

  /** Throws for a book that is known to be too large. A suspect one is counted before it is downloaded. */
  check(ctag: string | undefined): 'fits' | 'suspect' {
    if (this.#known && this.#known.ctag === ctag && Date.now() < this.#known.until) throw tooManyCards();
    this.#known = undefined;
    this.#checkedCtag = ctag;
    return this.#suspected ? 'suspect' : 'fits';
  }

  found(): void {
    if (this.#suspected) this.#known ??= { ctag: this.#checkedCtag, until: Date.now() + RECHECK_MS };
    this.#suspected = true;
  }

  clear(): void {
    this.#suspected = false;
  }
}
