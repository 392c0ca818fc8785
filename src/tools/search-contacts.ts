import { setImmediate } from 'node:timers/promises';
import type { SearchContacts } from '../../generated/handlers.ts';
import { byName, type IndexedCard } from '../books/index/indexed-card.ts';
import { badArgument } from '../messages/failure.ts';
import { advice, type Message, say } from '../messages/message.ts';
import { shownFields } from '../search/field-names.ts';
import { matchedProperties } from '../search/match/score.ts';
import { type Approximation, findingsOf, type Hit, isGuess, search } from '../search/match/search.ts';
import { loadLexicon } from '../search/names/lexicon.ts';
import { parseQuery, type Query } from '../search/query/parse.ts';
import { serverFilter } from '../search/query/server-filter.ts';
import { ordinal, Rows } from './handler/rows.ts';
import { summaryBuilder } from './records/summaries.ts';
import { eachBook, isLoading, unreadableIn } from './lookup/each-book.ts';
import { matchingGroups } from './groups/named-groups.ts';
import { candidatesIn, type Filters } from './lookup/search-candidates.ts';

type Args = Parameters<SearchContacts>[0];

const SCORES = 1_000_000;
const HITS_PER_LOOK_UP = 3;
const NOT_SEARCHED = say` Not searched: anniversaries, labels, most custom fields and other properties, and BDAY and UID unless fields names them.`;

const APPROXIMATIONS: Record<Approximation, Message> = {
  variant: say`Hits marked approximate have another form or spelling of the name.`,
  forgiven: say`Where nobody matches exactly, titles, initials and plurals were ignored, and towns translated.`,
  near: say`Where nobody matches exactly, these names are spelled nearly so, and may be other people.`,
  alike: say`The last approximate hits only sound alike or have another form of a word, and may well be other people.`,
};

export const searchContacts: SearchContacts = async (args, context) => {
  const shown = shownFields(args.show);
  const texts = textsOf(args);
  const queries = await parseAll(texts, args);
  const [books, lexicon] = await Promise.all([
    context.account.registry.books(args.address_books),
    loadLexicon(),
  ]);
  const filters: Filters = () =>
    queries.flatMap((query) => (query ? [serverFilter(query, lexicon.shortForms)] : []));
  const searched = await eachBook(books, context, (book) => candidatesIn(book, filters, context));

  const partial = isLoading(searched);
  const cards = { books: searched.map(({ contacts }) => contacts), partial, isLookUp: Boolean(args.queries) };
  const found: Hit<IndexedCard>[][] = [];
  for (const query of queries) {
    const hits = query ? search(query, cards, lexicon) : [];
    found.push(args.queries ? bestOf(hits.some(isFound) ? hits.filter(isFound) : hits) : hits);
    // Lets the process answer other requests between look-ups.
    await setImmediate();
  }
  const groups = [...new Set(texts.flatMap((text) => matchingGroups(text, searched)))];
  const [path = 'local', otherPath] = new Set(searched.map((each) => each.path));
  const missed = partial ? [] : found.flatMap((hits, index) => (hits.some(isFound) ? [] : index));
  const sawAll = searched.length === books.length && searched.every(({ complete }) => complete);

  for (const kind of new Set(found.flat().map(({ approximate }) => approximate)))
    if (kind) context.note(APPROXIMATIONS[kind]);
  if (groups.length > 0) {
    context.note(
      say`matching_groups has the groups of this name.${advice('get_group', say`get_group lists their members.`)}`,
    );
  }
  if (missed.length > 0 && (otherPath || path === 'server_filter')) {
    context.note(
      say`The server's own filter was used, which may need accents and spelling exactly as stored.`,
    );
  }
  if (missed.length > 0 && groups.length === 0) context.note(whatToTry(args, queries, sawAll));

  const summary = summaryBuilder(shown, searched, context);
  const rows = found.flatMap((hits, index) => {
    const queryIndex = args.queries && index;
    const prefix = args.queries ? ordinal(index) : '';
    return hits.map((hit) => ({
      id: prefix + hit.card.location.id,
      order: prefix + orderOf(hit),
      load: () => ({
        ...summary(hit.card),
        matched: matchedProperties(findingsOf(hit)),
        approximate: hit.approximate && true,
        generated: hit.card.location.book.generated || undefined,
        query_index: queryIndex,
      }),
    }));
  });
  return {
    contacts: new Rows(rows),
    search_path: otherPath ? 'mixed' : path,
    not_found: args.queries && sawAll ? missed : undefined,
    matching_groups: groups,
    unreadable: unreadableIn(searched) || undefined,
  };
};

function textsOf({ query, queries }: Args): string[] {
  if (query !== undefined && queries !== undefined) {
    throw badArgument(say`Give query or queries, not both.`);
  }
  return queries ?? [query ?? ''];
}

/** One of several look-ups may have nothing to search for. It keeps its place, and finds nobody. */
async function parseAll(texts: readonly string[], args: Args): Promise<(Query | undefined)[]> {
  const queries = await Promise.all(texts.map((text) => parseQuery(text, args.fields)));
  if (queries.some(Boolean)) return queries;
  throw badArgument(
    say`${args.queries ? 'queries' : 'query'} has nothing to search for. Give letters or digits: a name, an e-mail address, a phone number or another word of the card.${advice('list_contacts', say`list_contacts lists everybody.`)}`,
  );
}

/** Tom Lind may be offered for Tim Lind, but does not show that Tim has a card. */
function isFound({ approximate }: Hit<IndexedCard>): boolean {
  return !isGuess(approximate);
}

/** The person's own books come before generated ones. In each the exact hits lead, and those only alike come last. */
function rankOf(hit: Hit<IndexedCard>): number {
  const tier =
    (hit.card.location.book.generated ? 3 : 0) +
    (hit.approximate ? 1 : 0) +
    (hit.approximate === 'alike' ? 1 : 0);
  return tier * SCORES + (SCORES - 1 - hit.score);
}

function orderOf(hit: Hit<IndexedCard>): string {
  return String(rankOf(hit)).padStart(7, '0') + hit.card.sortKey;
}

/** The first few in the order of the rows. Sorting them all takes long where thousands share a number. */
function bestOf(hits: readonly Hit<IndexedCard>[]): Hit<IndexedCard>[] {
  const compare = (a: Hit<IndexedCard>, b: Hit<IndexedCard>): number =>
    rankOf(a) - rankOf(b) || byName(a.card, b.card);
  let best: Hit<IndexedCard>[] = [];
  for (const hit of hits) {
    const last = best[HITS_PER_LOOK_UP - 1];
    if (!last || compare(hit, last) < 0) best = [...best, hit].sort(compare).slice(0, HITS_PER_LOOK_UP);
  }
  return best;
}

function whatToTry(args: Args, [query]: readonly (Query | undefined)[], sawAll: boolean): Message {
  if (!sawAll)
    return say`Not every card could be searched, so somebody who is not among the hits may still exist.`;
  const inFields = args.fields?.length ? say` Only the given fields were searched.` : NOT_SEARCHED;
  const wider = args.address_books?.length ? say` Or search without address_books.${inFields}` : inFields;
  if (args.queries)
    return say`Those in not_found have no hit, or only approximate ones, who may be other people. Try the family name alone, an e-mail address or a number.${wider}`;
  if (query && query.clauses.length > 1) {
    return say`No contact has all these words in the searched fields. Try fewer, such as the name alone.${wider}`;
  }
  return say`No contact has this in the searched fields. Try the start of the word, another spelling, an e-mail address or a number's last digits.${wider}${advice('list_contacts', say`list_contacts selects by place, organization, group or month.`)}`;
}
