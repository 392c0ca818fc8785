import { MAX_HISTORY_BYTES, MAX_HISTORY_WRITES } from '../../limits.ts';
import type { Part, Store } from './entry.ts';

export class MemoryStore implements Store {
  /** Oldest first. */
  readonly #entries = new Map<string, Map<Part, Buffer>>();

  async write(key: string, part: Part, bytes: Buffer): Promise<void> {
    this.#entries.set(key, (this.#entries.get(key) ?? new Map<Part, Buffer>()).set(part, bytes));
  }

  async read(key: string, part: Part): Promise<Buffer | undefined> {
    return this.#entries.get(key)?.get(part);
  }

  async remove(key: string, parts: readonly Part[]): Promise<void> {
    const entry = this.#entries.get(key);
    for (const part of parts) entry?.delete(part);
    if (entry?.size === 0) this.#entries.delete(key);
  }

  async keys(): Promise<string[]> {
    return [...this.#entries.keys()];
  }

  async trim(): Promise<void> {
    let bytes = 0;
    for (const [age, [key, parts]] of [...this.#entries].toReversed().entries()) {
      for (const { length } of parts.values()) bytes += length;
      if (age >= MAX_HISTORY_WRITES || bytes > MAX_HISTORY_BYTES) this.#entries.delete(key);
    }
  }
}
