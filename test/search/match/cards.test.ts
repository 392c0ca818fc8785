import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { termsOf } from '../../../src/search/query/terms.ts';
import { parseCard } from '../../../src/vcard/syntax/card.ts';
import { propertyTexts } from '../../../src/vcard/read/contact.ts';
import cases from '../../cards/expected.json' with { type: 'json' };
import { hitsAmong } from '../book.ts';

const entries = cases.flatMap(({ file }) => {
  const card = parseCard(readFileSync(new URL(`../../cards/${file}`, import.meta.url)));
  return card ? { file, terms: termsOf(propertyTexts(card)), outline: {} } : [];
});

test.each(cases.flatMap(({ file, finds }) => finds.map((query) => [query, file])))(
  '%s puts %s first',
  async (query, file) => {
    const [best] = await hitsAmong(entries, query);
    expect([best?.card.file, best?.approximate]).toEqual([file, undefined]);
  },
);
