import { parseQuery } from '../../src/search/query/parse.ts';
import { search } from '../../src/search/query/rank.ts';
import { termsOf } from '../../src/search/query/terms.ts';

/** A card written as `FN:Ada|TEL:123`, or as a bare name. */
export function textsOf(card: string) {
  return card.split('|').map((line) => {
    const [, property = 'FN', text = line] = /^([A-Z-]+):(.*)$/s.exec(line) ?? [];
    return { property, text };
  });
}

export async function searchCards(query: string, cards: string[], fields?: string[]) {
  const entries = cards.map((card) => ({ card, terms: termsOf(textsOf(card)) }));
  const { hits, approximate } = search(await parseQuery(query, fields), entries.values());
  return { approximate, hits: hits.toSorted((a, b) => b.score - a.score) };
}

/** The cards that match exactly, best first. */
export async function found(query: string, cards: string[], fields?: string[]) {
  const { hits, approximate } = await searchCards(query, cards, fields);
  return approximate ? [] : hits.map(({ entry }) => entry.card);
}
