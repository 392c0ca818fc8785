/** Runs tasks in order, with at most `width()` of them at a time. */
export class Limiter {
  readonly #width: () => number;
  readonly #waiting = new Set<() => void>();
  #inside = 0;

  constructor(width: () => number) {
    this.#width = width;
  }

  async pass<T>(task: () => Promise<T>): Promise<T> {
    await new Promise<void>((enter) => {
      this.#waiting.add(enter);
      this.admit();
    });
    try {
      return await task();
    } finally {
      this.#inside--;
      this.admit();
    }
  }

  /** To be called when the width has grown. */
  admit(): void {
    for (const enter of this.#waiting) {
      if (this.#inside >= this.#width()) return;
      this.#inside++;
      this.#waiting.delete(enter);
      enter();
    }
  }
}
