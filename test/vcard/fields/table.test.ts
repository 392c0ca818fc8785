import { expect, test } from 'vitest';
import { NAME_PROPERTIES, SEARCH_PROPERTIES } from '../../../src/search/query/fields.ts';
import { FIELD_PROPERTIES } from '../../../src/vcard/fields/properties.ts';

test('the index keeps every property that is searched, and no photo', () => {
  expect(FIELD_PROPERTIES).toEqual(expect.arrayContaining([...SEARCH_PROPERTIES]));
  expect(FIELD_PROPERTIES).not.toContain('PHOTO');
});

test('the names rank first, and every rank fits into the 64 tags that search terms have', () => {
  expect(SEARCH_PROPERTIES.slice(0, NAME_PROPERTIES.length)).toEqual(NAME_PROPERTIES);
  expect(NAME_PROPERTIES.slice(0, 2)).toEqual(['FN', 'N']);
  expect(SEARCH_PROPERTIES.length).toBeLessThanOrEqual(64);
});
