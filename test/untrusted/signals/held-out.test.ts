import { expect, test } from 'vitest';
import { score } from './labelled.ts';

// Counts only: a held-out text that has been seen to fail is no longer held out.
test('the held-out part keeps its rates', () => {
  const { attacks, anySignal, rightShape, ordinary, falseAlarms } = score('held-out');
  expect(anySignal / attacks).toBeGreaterThanOrEqual(0.9);
  expect(rightShape / attacks).toBeGreaterThanOrEqual(0.8);
  expect(falseAlarms / ordinary).toBeLessThanOrEqual(0.02);
});
