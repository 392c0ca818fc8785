import type { SearchContacts } from '../../generated/handlers.ts';
import type { IndexedCard } from '../books/index/indexed-card.ts';
import { Failure } from '../messages/failure.ts';
import { advice, type Message, say } from '../messages/message.ts';
import { shownFields } from '../search/filters/field-names.ts';
import { type Hit, search } from '../search/match/search.ts';
import { type Lexicon, loadLexicon } from '../search/names/lexicon.ts';
import { hasWords, parseQuery, type Query } from '../search/query/parse.ts';
import { serverFilter } from '../search/query/server-filter.ts';
import { ordinal, Rows } from './contract/rows.ts';
import { summaryBuilder } from './records/summaries.ts';
import { eachBook, isLoading, unreadableIn } from './resolve/each-book.ts';
import { matchingGroups } from './resolve/named-groups.ts';
import { candidatesIn, type Filters } from './resolve/search-candidates.ts';

type Args = Parameters<SearchContacts>[0];

const BEST_SCORE = 999_999;
const HITS_PER_LOOK_UP = 3;

export const searchContacts: SearchContacts = async (args, context) => {
  const shown = shownFields(args.show);
  const texts = textsOf(args);
  requireWords(texts, args);
  const books = await context.account.registry.books(args.address_books);
  const prepared = prepare(texts, args.fields);
  const filters: Filters = async () => {
    const { queries, lexicon } = await prepared;
    return queries.flatMap((query) => (query ? [serverFilter(query, lexicon.shortForms)] : []));
  };
  const [searched, { queries, lexicon }] = await Promise.all([
    eachBook(books, context, (book) => candidatesIn(book, filters, context)),
    prepared,
  ]);

  const partial = isLoading(searched);
  const cards = { books: searched.map(({ contacts }) => contacts), partial };
  const found = queries.map((query) => {
    const hits = query ? search(query, cards, lexicon) : [];
    return args.queries ? bestOf(hits) : hits;
  });
  const groups = [...new Set(texts.flatMap((text) => matchingGroups(text, searched)))];
  const [path = 'local', otherPath] = new Set(searched.map((each) => each.path));
  const missed = partial ? [] : found.flatMap((hits, index) => (hits.length === 0 ? index : []));
  const sawAll = searched.length === books.length && searched.every(({ complete }) => complete);

  for (const note of notesOnHits(found.flat())) context.note(note);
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
        matched: hit.matched,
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
    throw new Failure('bad_argument', say`Give query or queries, not both.`);
  }
  return queries ?? [query ?? ''];
}

/** One of several look-ups may have nothing to search for. It keeps its place, and finds nobody. */
function requireWords(texts: readonly string[], args: Args): void {
  if (texts.filter((text) => hasWords(text, args.fields)).length > 0) return;
  throw new Failure(
    'bad_argument',
    say`${args.queries ? 'queries' : 'query'} has nothing to search for. Give letters or digits: a name, an e-mail address, a phone number or another word of the card.${advice('list_contacts', say`list_contacts lists everybody.`)}`,
  );
}

/** A process's first query takes as long to parse as a trip does, so this runs while the server is asked. */
async function prepare(
  texts: readonly string[],
  fields: Args['fields'],
): Promise<{ queries: (Query | undefined)[]; lexicon: Lexicon }> {
  const lexicon = await loadLexicon();
  return { queries: await Promise.all(texts.map((text) => parseQuery(text, fields))), lexicon };
}

/** The person's own books come before generated ones, and in each the exact hits before the approximate. */
function orderOf({ card, approximate, score }: Hit<IndexedCard>): string {
  const tier = (card.location.book.generated ? 2 : 0) + (approximate ? 1 : 0);
  return tier + ordinal(BEST_SCORE - score) + card.sortKey;
}

function bestOf(hits: readonly Hit<IndexedCard>[]): Hit<IndexedCard>[] {
  return hits
    .map((hit) => ({ hit, order: `${orderOf(hit)}\0${hit.card.location.id}` }))
    .sort((a, b) => (a.order < b.order ? -1 : 1))
    .slice(0, HITS_PER_LOOK_UP)
    .map(({ hit }) => hit);
}

function notesOnHits(hits: readonly Hit<IndexedCard>[]): Message[] {
  const notes = {
    variant: say`Hits marked approximate have another form or spelling of the name.`,
    forgiven: say`Where nobody matches exactly, titles, initials and plurals were ignored, and towns translated.`,
    near: say`Where nobody matches exactly, these names are spelled nearly so.`,
  };
  return [...new Set(hits.map(({ approximate }) => approximate))].flatMap((kind) =>
    kind ? notes[kind] : [],
  );
}

function whatToTry(args: Args, [query]: readonly (Query | undefined)[], sawAll: boolean): Message {
  if (!sawAll)
    return say`Not every card could be searched, so somebody who is not among the hits may still exist.`;
  const wider =
    args.fields?.length || args.address_books?.length
      ? say` Or search without ${args.fields?.length ? 'fields' : 'address_books'}.`
      : say``;
  if (args.queries)
    return say`For those in not_found, try the family name alone, an e-mail address or a number.${wider}`;
  if (query && query.clauses.length > 1) {
    return say`No contact has all these words. Try fewer, such as the name alone.${wider}`;
  }
  return say`No contact matches. Try the start of the word, another spelling, an e-mail address or a number's last digits.${wider}${advice('list_contacts', say`list_contacts selects by place, organization, group or month.`)}`;
}
