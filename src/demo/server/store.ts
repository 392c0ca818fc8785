import { randomBytes } from 'node:crypto';

export interface StoredCard {
  readonly bytes: Buffer;
  readonly etag: string;
}

export class MemoryBook {
  readonly segment: string;
  readonly name: string | undefined;
  readonly readOnly: boolean;
  readonly #cards = new Map<string, StoredCard>();
  readonly #changedNames: string[] = [];
  // Keeps the ETags and sync tokens of one book from being valid in any other.
  readonly #identity = randomBytes(4).toString('hex');

  constructor(segment: string, options: { name?: string; readOnly?: boolean } = {}) {
    this.segment = segment;
    this.name = options.name;
    this.readOnly = options.readOnly ?? false;
  }

  get ctag(): number {
    return this.#changedNames.length;
  }

  get syncToken(): string {
    return this.#tokenAt(this.ctag);
  }

  /** Returns the new ETag. */
  put(name: string, card: Buffer | string): string {
    this.#changedNames.push(name);
    const etag = `"${this.#identity}-${this.ctag}"`;
    this.#cards.set(name, { bytes: Buffer.from(card), etag });
    return etag;
  }

  get(name: string): StoredCard | undefined {
    return this.#cards.get(name);
  }

  delete(name: string): void {
    if (this.#cards.delete(name)) this.#changedNames.push(name);
  }

  names(): string[] {
    return [...this.#cards.keys()];
  }

  /** The names put or deleted since the token, or undefined if it is not one of this book's. */
  changedSince(token: string): string[] | undefined {
    const ctag = Number(token.split(':').at(-1));
    const issued = Number.isInteger(ctag) && ctag >= 0 && ctag <= this.ctag && token === this.#tokenAt(ctag);
    return issued ? this.changedAfter(ctag) : undefined;
  }

  /** The names put or deleted after the book had this ctag. */
  changedAfter(ctag: number): string[] {
    return [...new Set(this.#changedNames.slice(ctag))];
  }

  #tokenAt(ctag: number): string {
    return `data:,${this.#identity}:${ctag}`;
  }
}
