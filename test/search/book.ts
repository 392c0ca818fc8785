import assert from 'node:assert/strict';
import { personOf } from '../../src/search/duplicates/person.ts';
import type { Searchable } from '../../src/search/match/name-index.ts';
import { matchedProperties } from '../../src/search/match/score.ts';
import { findingsOf, search } from '../../src/search/match/search.ts';
import { loadLexicon } from '../../src/search/names/lexicon.ts';
import { parseQuery } from '../../src/search/query/parse.ts';
import { termsOf } from '../../src/search/query/terms.ts';
import { propertyTexts, readContact } from '../../src/vcard/read/contact.ts';
import { parseCard } from '../../src/vcard/syntax/card.ts';

/** A card written as `FN:Ada|TEL:123`, or as a bare name. */
export function textsOf(card: string) {
  return card.split('|').map((line) => {
    const [, property = 'FN', text = line] = /^([A-Z-]+):(.*)$/s.exec(line) ?? [];
    return { property, text };
  });
}

/** What the index keeps of a card with these lines. */
export function entryOf(...lines: string[]) {
  return entryFrom(['BEGIN:VCARD', 'VERSION:3.0', ...lines, 'END:VCARD', ''].join('\r\n'));
}

export function entryFrom(vcard: string) {
  const card = parseCard(Buffer.from(vcard));
  assert.ok(card);
  const whole = readContact(card);
  return { whole, outline: personOf(whole), terms: termsOf(propertyTexts(card)) };
}

export async function queryOf(text: string, fields?: string[]) {
  const query = await parseQuery(text, fields);
  assert.ok(query, `${text} can be searched for`);
  return query;
}

/** Exact hits first, each kind best first. */
export async function hitsAmong<Card extends Searchable>(cards: Card[], text: string, fields?: string[]) {
  const tierOf = ({ approximate = '' }) => Number(approximate !== '') + Number(approximate === 'alike');
  const hits = search(await queryOf(text, fields), { books: [cards] }, await loadLexicon());
  return hits.sort((a, b) => tierOf(a) - tierOf(b) || b.score - a.score);
}

export async function searchCards(query: string, cards: string[], fields?: string[]) {
  const entries = cards.map((card) => ({ card, terms: termsOf(textsOf(card)), outline: {} }));
  const hits = await hitsAmong(entries, query, fields);
  return hits.map((hit) => ({ ...hit, card: hit.card.card, matched: matchedProperties(findingsOf(hit)) }));
}

/** The cards that match exactly, best first. */
export async function found(query: string, cards: string[], fields?: string[]) {
  return (await searchCards(query, cards, fields)).flatMap(({ card, approximate }) =>
    approximate ? [] : card,
  );
}

/** The approximate hits, best first. */
export async function offered(query: string, cards: string[], fields?: string[]) {
  return (await searchCards(query, cards, fields)).flatMap(({ card, approximate }) =>
    approximate ? card : [],
  );
}
