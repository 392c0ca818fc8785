import fc from 'fast-check';
import { expect, test } from 'vitest';
import { framedBytes, type Layout, shrink } from '../../src/untrusted/budget.ts';
import type { Fields } from '../../src/untrusted/clean-output.ts';

const LAYOUT: Layout = {
  framed: new Set(['contact', 'previous']),
  fields: [
    { name: 'contact', shape: { id: 'own', name: 'line', note: 'text' } },
    { name: 'previous', shape: { title: 'line' }, keep: true },
    { name: 'ids', shape: 'own' },
  ],
};
const text = fc.nat(2500).map((length) => 'é'.repeat(length + 1));

test('a shrunk result fits, and whatever it lacks is named or counted', () => {
  fc.assert(
    fc.property(text, text, text, fc.nat(600), (name, note, title, count) => {
      const contact: Fields = { id: 'a', name, note };
      const previous: Fields = { title };
      const ids = Array.from({ length: count + 1 }, (_, index) => `id${index}`);
      const result: Fields = { contact, previous, ids: [...ids] };
      shrink(result, LAYOUT, 4000);

      expect(framedBytes(result, LAYOUT)).toBeLessThanOrEqual(4000);
      const kept: Fields = { ...contact, ...previous };
      const lost = Object.entries({ id: 'a', name, note, title }).filter(
        ([field, value]) => kept[field] !== value,
      );
      expect(new Set([result.omitted_fields ?? []].flat())).toEqual(new Set(lost.map(([field]) => field)));
      expect(result.ids ?? []).toEqual(ids.slice(0, ids.length - Number(result.omitted ?? 0)));
      if (title.length < 1400) expect(previous).toEqual({ title });
    }),
  );
});

test('a result of exactly the ceiling is left alone, and a byte more costs only the largest field', () => {
  const result = { contact: { id: 'a', name: 'n'.repeat(1000), note: 'n'.repeat(3000) } };
  const bytes = framedBytes(result, LAYOUT);
  shrink(result, LAYOUT, bytes);
  expect(result).not.toHaveProperty('omitted_fields');
  shrink(result, LAYOUT, bytes - 1);
  expect(result).toHaveProperty('omitted_fields', ['note']);
});

test('notes give way before a value that was promised whole', () => {
  const result = { previous: { title: 't'.repeat(2900) }, notes: ['n'.repeat(990)] };
  shrink(result, LAYOUT, 4000);
  expect(result).toEqual({ previous: { title: 't'.repeat(2900) }, omitted_fields: ['notes'] });
});
