// Other forms of a query's English words that a book holds: Plumbing for plumber, allergic for allergies.
import type { Lexicon } from '../names/lexicon.ts';
import type { Query } from '../query/parse.ts';
import { type Word, wordFor } from '../query/word-match.ts';
import type { Searchable } from './name-index.ts';

const WORD_WITH_FORMS = /^[a-z]{5,40}$/;
const MIN_STEM_LETTERS = 3;
const MAX_FORMS = 20;
const TRADE_ENDING = /(?:ing|er|ery)s?$/;

/** The query with those forms as alternatives, and the cards that have one of them. */
export function withWordForms<Card extends Searchable>(
  query: Query,
  cards: readonly Card[],
  lexicon: Lexicon,
): { query: Query; holders: Set<Card> } {
  const holders = new Set<Card>();
  const clauses = query.clauses.map((clause) => {
    const forms = formsAmong(cards, clause.word.text, lexicon, holders);
    const alternatives = forms.flatMap((form) => alternativesFor(form, clause.word));
    return { ...clause, alternatives: [...clause.alternatives, ...alternatives] };
  });
  return { query: { ...query, clauses }, holders };
}

/** Adds the cards that have a form to `holders`. */
function formsAmong<Card extends Searchable>(
  cards: readonly Card[],
  word: string,
  lexicon: Lexicon,
  holders: Set<Card>,
): string[] {
  const stem = WORD_WITH_FORMS.test(word) ? stemOf(word, lexicon) : '';
  if (stem.length < MIN_STEM_LETTERS) return [];
  // The last letter of a stem may be missing from a form: bake, baking.
  const start = stem.slice(0, Math.max(MIN_STEM_LETTERS, stem.length - 1));
  const beginningSo = new RegExp(`(?<![a-z])${start}[a-z]{0,40}`, 'g');
  const forms = new Set<string>();
  for (const card of cards.filter(({ terms }) => terms.lines.includes(start))) {
    for (const other of card.terms.lines.match(beginningSo) ?? []) {
      // A word that begins with the query's is an exact hit.
      if (other.startsWith(word) || stemOf(other, lexicon) !== stem) continue;
      forms.add(other);
      holders.add(card);
    }
  }
  return [...forms].slice(0, MAX_FORMS);
}

/** Porter's stemmer leaves plumber, bakery and electrician whole, and tells allergi(es) from allerg(ic). */
function stemOf(word: string, lexicon: Lexicon): string {
  const activity = word.replace(/er(?:s|y|ies)?$/, 'ing').replace(/icians?$/, 'ical');
  return lexicon.stemOf(activity).replace(/i$/, '');
}

/** A firm's card may be named Joe's Plumbing. Other names have no forms: Parker is not Park, nor Park Avenue. */
function alternativesFor(form: string, { text, others }: Word): Word[][] {
  const word = { ...wordFor(form, form, others), whole: true };
  const isTrade = TRADE_ENDING.test(form) && TRADE_ENDING.test(text);
  const scopes = isTrade ? (['description', 'name'] as const) : (['description'] as const);
  return scopes.map((scope) => [{ ...word, scope }]);
}
