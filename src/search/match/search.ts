import type { Lexicon } from '../names/lexicon.ts';
import { wordsOfName } from '../names/words.ts';
import type { Query } from '../query/parse.ts';
import { NAME_PROPERTIES } from '../query/terms.ts';
import { eachName, NameIndex, type Searchable } from './name-index.ts';
import { type Match, Scorer } from './score.ts';
import { initialVariants, nearVariants, usualVariants, type VariantFinder } from './variants.ts';

export interface Hit<Card> extends Match {
  card: Card;
  /** Why the hit is approximate, if it is. */
  approximate?: 'variant' | 'forgiven' | 'near';
}

export interface Searched<Card> {
  /** The cards of each book. What is derived from a list is kept for as long as the list is. */
  books: readonly (readonly Card[])[];
  /** Some cards are missing, so it is not known that nothing matches. */
  partial?: boolean;
}

/**
 * The cards that match every word, and those that do with a variant of a name. With none, the query is tried without
 * its titles, initials and plurals, and at last with near spellings. The hits are not sorted.
 *
 * A title that matches only by chance, as Dr. does in Mill Drive, does not keep the others of that name out.
 */
export function search<Card extends Searchable>(
  query: Query,
  { books, partial }: Searched<Card>,
  lexicon: Lexicon,
): Hit<Card>[] {
  const exactly = (sought: Query, approximate?: Hit<Card>['approximate']): Hit<Card>[] =>
    books.flatMap((cards) => hitsAmong(cards, new Scorer(sought), approximate));
  const loosely = (
    sought: Query,
    finder: VariantFinder,
    approximate: Hit<Card>['approximate'],
  ): Hit<Card>[] =>
    books.flatMap((cards) => {
      const { candidates, scorer } = withVariants(sought, cards, finder, lexicon);
      return hitsAmong(candidates, scorer, approximate);
    });

  const hits = union(exactly(query), loosely(query, usualVariants, 'variant'));
  const { forgiving, titles = [] } = query;
  if (partial || hits.some(({ card }) => titles.every((title) => bears(card, title)))) return hits;
  const forgiven = forgiving
    ? union(exactly(forgiving, 'forgiven'), loosely(forgiving, usualVariants, 'forgiven'))
    : [];
  if (hits.length > 0) return union(hits, forgiven.filter(isByName));
  if (forgiven.length > 0) return forgiven;
  const bare = forgiving ?? query;
  return union(loosely(bare, nearVariants, 'near'), loosely(bare, initialVariants, 'near'));
}

/** Whether a word of the card is the title, or one of its names begins so: Don may be Donald. */
function bears({ terms }: Searchable, title: string): boolean {
  let beginsName = false;
  eachName(terms, (name) => (beginsName ||= wordsOfName(name).some((word) => word.startsWith(title))));
  return beginsName || terms.lines.split(/[\n @\x80-\xbf-]/).includes(title);
}

function isByName({ matched }: Match): boolean {
  return matched.some((property) => NAME_PROPERTIES.includes(property));
}

/** The cards whose names hold a variant of some word, and a scorer that knows the variants. */
function withVariants<Card extends Searchable>(
  query: Query,
  cards: readonly Card[],
  finder: VariantFinder,
  lexicon: Lexicon,
): { candidates: Card[]; scorer: Scorer } {
  const names = NameIndex.of(cards, lexicon.latin);
  const words = query.clauses.flatMap(({ word, alternatives }) => [word, ...alternatives.flat()]);
  const variants = new Map(words.map((word) => [word, finder(word, names, lexicon)]));
  const positions = new Set<number>();
  for (const found of variants.values()) {
    for (const word of found.keys()) for (const position of names.cardsWith(word)) positions.add(position);
  }
  return { candidates: [...positions].flatMap((at) => cards[at] ?? []), scorer: new Scorer(query, variants) };
}

function hitsAmong<Card extends Searchable>(
  cards: readonly Card[],
  scorer: Scorer,
  approximate: Hit<Card>['approximate'],
): Hit<Card>[] {
  const hits: Hit<Card>[] = [];
  for (const card of cards) {
    const match = scorer.match(card);
    if (match) hits.push({ card, score: match.score, matched: match.matched, approximate });
  }
  return hits;
}

/** A card that is in both keeps its first hit. */
function union<Card>(first: Hit<Card>[], second: readonly Hit<Card>[]): Hit<Card>[] {
  if (second.length === 0) return first;
  const found = new Set(first.map(({ card }) => card));
  return first.concat(second.filter(({ card }) => !found.has(card)));
}
