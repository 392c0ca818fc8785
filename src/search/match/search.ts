// One query against the cards of some books: the exact hits, and the approximate ones in their order.
import type { Lexicon } from '../names/lexicon.ts';
import { wordsOfName } from '../names/words.ts';
import type { Query } from '../query/parse.ts';
import { namesIn } from '../query/terms.ts';
import type { Finding, Word } from '../query/word-match.ts';
import { NameIndex, type Searchable } from './name-index.ts';
import { answersLookUp, hasLongerName, isInName, type Match, matchCard } from './score.ts';
import {
  initialVariants,
  nearVariants,
  soundVariants,
  usualVariants,
  type VariantFinder,
  type Variants,
} from './variants.ts';
import { withWordForms } from './word-forms.ts';

/**
 * Why a hit is approximate: it has a usual `variant` of a name, it matches once titles, initials and plurals are
 * `forgiven`, its name is `near` in spelling, or it is only `alike` in sound or by another form of a word.
 */
export type Approximation = 'variant' | 'forgiven' | 'near' | 'alike';

/** Such a hit may well be another person: Tim Lind is one letter from Tom Lind. */
export function isGuess(approximate: Approximation | undefined): boolean {
  return approximate === 'near' || approximate === 'alike';
}

export interface Hit<Card> extends Pick<Match, 'score'> {
  card: Card;
  approximate?: Approximation;
  /** What the card was matched with. */
  query: Query;
  variants?: ReadonlyMap<Word, Variants>;
}

/** Where the card has the query's words. Found anew, since few hits are ever shown. */
export function findingsOf({ card, query, variants }: Hit<Searchable>): Finding[] {
  return matchCard(query, card, variants)?.findings.flat() ?? [];
}

export interface Searched<Card> {
  /** The cards of each book. */
  books: readonly (readonly Card[])[];
  /** Some cards are missing, so it is not known that nothing matches. */
  partial?: boolean;
  /** The question is whether somebody has a card, which a chance match must not answer. */
  isLookUp?: boolean;
}

/** The hits are not sorted. */
export function search<Card extends Searchable>(
  query: Query,
  searched: Searched<Card>,
  lexicon: Lexicon,
): Hit<Card>[] {
  const finder = new Finder(searched, lexicon);
  const { forgiving, titles = [] } = query;
  const hits = union(finder.exact(query), finder.byVariants(query, usualVariants, 'variant'));
  // A title that matches only by chance, as Dr. does in Mill Drive, does not keep the others of that name out.
  const isAnswered = hits.some(({ card }) => titles.every((title) => hasTitle(card, title)));
  // A look-up that has found somebody lists no guesses.
  if (isAnswered && searched.isLookUp) return hits;
  if (isAnswered || searched.partial) return union(hits, finder.alike(query));

  const bare = forgiving ?? query;
  const forgiven = forgiving
    ? union(finder.exact(forgiving, 'forgiven'), finder.byVariants(forgiving, usualVariants, 'forgiven'))
    : [];
  if (hits.length > 0) {
    const byName = forgiven.filter((hit) => findingsOf(hit).some(isInName));
    return union(hits, byName, finder.alike(query));
  }
  if (forgiven.length > 0) return union(forgiven, finder.alike(bare));
  const near = [nearVariants, initialVariants].map((variants) => finder.byVariants(bare, variants, 'near'));
  return union(...near, finder.alike(bare));
}

/** The ways to find cards for a query. */
class Finder<Card extends Searchable> {
  readonly #searched: Searched<Card>;
  readonly #lexicon: Lexicon;

  constructor(searched: Searched<Card>, lexicon: Lexicon) {
    this.#searched = searched;
    this.#lexicon = lexicon;
  }

  exact(query: Query, approximate?: Approximation): Hit<Card>[] {
    return this.#searched.books.flatMap((cards) => this.#hitsAmong(cards, query, approximate));
  }

  byVariants(query: Query, variantsOf: VariantFinder, approximate: Approximation): Hit<Card>[] {
    return this.#searched.books.flatMap((cards) => {
      const { variants, holders } = this.#variantsIn(cards, query, variantsOf);
      return this.#hitsAmong(holders, query, approximate, variants);
    });
  }

  alike(query: Query): Hit<Card>[] {
    return this.#searched.books.flatMap((cards) => {
      const forms = withWordForms(query, cards, this.#lexicon);
      const { variants, holders } = this.#variantsIn(cards, query, soundVariants);
      return this.#hitsAmong(new Set([...holders, ...forms.holders]), forms.query, 'alike', variants);
    });
  }

  /** The variants of each word in a book's names, and the cards that have one of them. */
  #variantsIn(
    cards: readonly Card[],
    { clauses }: Query,
    variantsOf: VariantFinder,
  ): { variants: Map<Word, Variants>; holders: Set<Card> } {
    const names = NameIndex.of(cards, this.#lexicon);
    const words = clauses.flatMap(({ word, alternatives }) => [word, ...alternatives.flat()]);
    const variants = new Map(words.map((word) => [word, variantsOf(word, names, this.#lexicon)]));
    const found = [...variants.values()].flatMap((each) => [...each.keys()]);
    const positions = found.flatMap((word) => names.cardsWith(word));
    return { variants, holders: new Set(positions.flatMap((position) => cards[position] ?? [])) };
  }

  #hitsAmong(
    cards: Iterable<Card>,
    query: Query,
    approximate?: Approximation,
    variants?: ReadonlyMap<Word, Variants>,
  ): Hit<Card>[] {
    const fitsLookUp = (match: Match): boolean =>
      answersLookUp(query, match) && (isGuess(approximate) || !hasLongerName(query, match));
    const hits: Hit<Card>[] = [];
    for (const card of cards) {
      const match = matchCard(query, card, variants);
      if (match && (!this.#searched.isLookUp || fitsLookUp(match)))
        hits.push({ card, score: match.score, approximate, query, variants });
    }
    return hits;
  }
}

/** Whether a word of the card is the title, or one of its names begins so: Don may be Donald. */
function hasTitle({ terms }: Searchable, title: string): boolean {
  const nameWords = namesIn(terms).flatMap(({ name }) => wordsOfName(name));
  return (
    nameWords.some((word) => word.startsWith(title)) || terms.lines.split(/[\n @\x80-\xbf-]/).includes(title)
  );
}

/** A card that is in several lists keeps its first hit. */
function union<Card>(...lists: Hit<Card>[][]): Hit<Card>[] {
  return lists.reduce((hits, more) => {
    if (hits.length === 0 || more.length === 0) return hits.concat(more);
    const found = new Set(hits.map(({ card }) => card));
    return hits.concat(more.filter(({ card }) => !found.has(card)));
  }, []);
}
