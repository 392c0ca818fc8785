import assert from 'node:assert/strict';

/** A seeded source of choices (mulberry32). */
export class Random {
  #state: number;

  constructor(seed: number) {
    this.#state = seed;
  }

  /** From 0 up to 1. */
  fraction() {
    this.#state = (this.#state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(this.#state ^ (this.#state >>> 15), this.#state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  }

  chance(probability: number) {
    return this.fraction() < probability;
  }

  /** Both ends included. */
  between(least: number, most: number) {
    return least + Math.floor(this.fraction() * (most - least + 1));
  }

  pick<T>(choices: readonly T[]): T {
    const choice = choices[this.between(0, choices.length - 1)];
    assert.ok(choice !== undefined);
    return choice;
  }

  /** Picks from the front of the list more often. */
  pickSkewed<T>(choices: readonly T[]): T {
    return this.pick(choices.slice(0, this.between(1, choices.length)));
  }

  digits(count: number, radix = 10) {
    return Array.from({ length: count }, () => this.between(0, radix - 1).toString(radix)).join('');
  }

  uuid() {
    return [8, 4, 4, 4, 12].map((count) => this.digits(count, 16)).join('-');
  }
}
