import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parseQuery } from '../../../src/search/query/parse.ts';
import { search } from '../../../src/search/query/rank.ts';
import { termsOf } from '../../../src/search/query/terms.ts';
import { parseCard } from '../../../src/vcard/syntax/card.ts';
import { propertyTexts } from '../../../src/vcard/read/contact.ts';
import cases from '../../cards/expected.json' with { type: 'json' };

const entries = cases.flatMap(({ file }) => {
  const card = parseCard(readFileSync(new URL(`../../cards/${file}`, import.meta.url)));
  return card ? { file, terms: termsOf(propertyTexts(card)) } : [];
});

test.each(cases.flatMap(({ file, finds }) => finds.map((query) => [query, file])))(
  '%s puts %s first',
  async (query, file) => {
    const { hits, approximate } = search(await parseQuery(query), entries);
    expect(approximate).toBe(false);
    expect(hits.toSorted((a, b) => b.score - a.score)[0]?.entry.file).toBe(file);
  },
);
