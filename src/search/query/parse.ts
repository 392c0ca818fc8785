import { Failure } from '../../messages/failure.ts';
import { say } from '../../messages/message.ts';
import { selectProperties, weightOf } from './fields.ts';
import { fold, foldWords, lowerCase, withoutSeparators } from '../text/fold.ts';
import { coarseFragments, fewestFragments, fineFragments, numberFragments } from './server-filter.ts';
import { seekNumber, type SoughtNumber } from './number-match.ts';
import { EXTENSION_MARK, readNumber } from '../text/phones.ts';
import { SEARCH_PROPERTIES, type SearchProperty } from './terms.ts';
import { patternFor, type Weights, type Word, wordFor } from './word-match.ts';

/** A word, an e-mail address or a run of digits. A card must match it in one of these ways. */
export interface Clause {
  readonly word: Word;
  /** Ways to take the word apart. Every part of one of them must match. */
  readonly splits: readonly (readonly Word[])[];
  readonly number?: SoughtNumber;
}

export interface Query {
  /** The longest comes first, since it rules out most cards. */
  readonly clauses: readonly Clause[];
  /** Matches a line that holds the whole query and nothing else. */
  readonly wholeValue: RegExp;
  readonly weights: Weights;
  readonly serverProperties: readonly SearchProperty[];
}

const MAX_QUERY_CHARS = 1000;
const MAX_UNSPACED_NAME_CHARS = 12;
const MAX_FILTERED_WORDS = 4;
/** A longer query counts as a whole name only in the order typed. */
const MAX_WORDS_IN_ANY_ORDER = 3;

const LETTER = '[\\p{L}\\p{N}\\p{M}]';
const MAILBOX = `(?:${LETTER}[\\p{L}\\p{N}\\p{M}._+'%-]*)`;
const DOMAIN = `(?:${LETTER}(?:[.-]?${LETTER})*)`;
const NUMBER = `(?:\\+[ (]*)?\\p{Nd}(?:[\\s()[\\]./\\p{Pd}\\u2212]*\\p{Nd})*(?:[ (]*${EXTENSION_MARK.source} ?\\p{Nd}+)?`;
const TOKEN = `(?<address>${MAILBOX}@${DOMAIN}?|@${DOMAIN})|(?<number>${NUMBER})(?!${LETTER}|@)|${LETTER}+`;

export async function parseQuery(text: string, fields: readonly string[] = []): Promise<Query> {
  const properties = selectProperties(fields);
  const tokens = tokensOf(text);
  const texts = tokens.map((token) => token.text);
  const clauses = await Promise.all(
    tokens.map((token, index) => clauseFor(token, texts.toSpliced(index, 1), properties.includes('TEL'))),
  );
  return {
    clauses: clauses.toSorted((a, b) => b.word.text.length - a.word.text.length),
    wholeValue: wholeValuePattern(texts),
    weights: SEARCH_PROPERTIES.map((property) => (properties.includes(property) ? weightOf(property) : 0)),
    serverProperties: fields.length > 0 ? properties : properties.filter(isStandard),
  };
}

function isStandard(property: SearchProperty): boolean {
  return !property.startsWith('X-') && property !== 'SORT-STRING';
}

interface Token {
  typed: string;
  text: string;
  isNumber: boolean;
}

function tokensOf(query: string): Token[] {
  const lower = query.length > MAX_QUERY_CHARS ? query : lowerCase(query.replace(/[\u200b\u00b4]/g, ' '));
  if (lower.length > MAX_QUERY_CHARS) {
    throw new Failure('bad_argument', say`query is longer than ${MAX_QUERY_CHARS} characters. Shorten it.`);
  }
  const matches = lower
    .replace(/\b(?:mailto|tel):|(?<=\p{L})['\u2019]s(?!\S)/gu, ' ')
    .matchAll(new RegExp(TOKEN, 'gu'));
  const tokens = [...matches].flatMap(({ 0: typed, groups }): Token[] => {
    const words = foldWords(typed);
    if (words === '') return [];
    if (groups?.number !== undefined) return [{ typed, text: withoutSeparators(words), isNumber: true }];
    if (groups?.address === undefined) {
      const parts = words.split(/[ -]/);
      return parts.map((text) => ({ typed: parts.length > 1 ? text : typed, text, isNumber: false }));
    }
    return [{ typed, text: words, isNumber: false }];
  });
  if (tokens.length > 0) return tokens;
  throw new Failure(
    'bad_argument',
    say`query has nothing to search for. Give letters or digits: a name, an e-mail address, a phone number or another word of the card.`,
  );
}

async function clauseFor(
  { typed, text, isNumber }: Token,
  others: string[],
  withPhones: boolean,
): Promise<Clause> {
  const word = wordFor(text, typed, others);
  if (!isNumber) return { word, splits: word.unspaced ? nameSplits(text) : [] };
  const groups = fold(typed).match(/\d+/g) ?? [];
  // "12 10115" may be a house number and a postcode.
  const apart = groups.length > 1 && !typed.startsWith('+');
  return {
    word,
    splits: apart ? [groups.map((group) => wordFor(group, group, others))] : [],
    number: withPhones ? await seekNumber(readNumber(typed)) : undefined,
  };
}

/** A name without spaces may be a family and a given name, in either order, parted anywhere. */
function nameSplits(text: string): Word[][] {
  const letters = Array.from(text);
  if (letters.length > MAX_UNSPACED_NAME_CHARS) return [];
  return letters.slice(1).map((_, index) => {
    const halves = [letters.slice(0, index + 1).join(''), letters.slice(index + 1).join('')];
    return halves.map((half, at) => ({ ...wordFor(half, half, halves.toSpliced(at, 1)), wholeName: true }));
  });
}

/** The words as typed or, as in "Smith, John Paul", with the order turned. */
function wholeValuePattern(texts: readonly string[]): RegExp {
  const turns = texts.length > MAX_WORDS_IN_ANY_ORDER ? 1 : texts.length;
  const orders = Array.from({ length: turns }, (_, at) => [...texts.slice(at), ...texts.slice(0, at)]);
  return new RegExp(
    `[\\x80-\\xbf](?:${orders.map((order) => patternFor(order.join(''))).join('|')})\\n`,
    'g',
  );
}

/**
 * The `contains` conditions of one `anyof` addressbook-query. A hit matches every clause, so one clause
 * is enough to ask for. The other words go to FN as well, because SOGo compares only the family name.
 */
export function serverFilter(query: Query): { property: SearchProperty; text: string }[] {
  const [lead, ...rest] = query.clauses.slice(0, MAX_FILTERED_WORDS);
  if (lead === undefined) return [];
  const otherWords = rest.flatMap(({ word }) => (word.text.length > 1 ? word.typed : []));
  return query.serverProperties.flatMap((property) => {
    const fragments = [...fragmentsFor(lead, property), ...(property === 'FN' ? otherWords : [])];
    return fewestFragments(fragments).map((text) => ({ property, text }));
  });
}

function fragmentsFor({ word, splits, number }: Clause, property: SearchProperty): string[] {
  if (property === 'TEL' && number !== undefined) return numberFragments(number);
  if (!/^\d+$/.test(word.text)) return property === 'FN' ? fineFragments(word) : coarseFragments(word);
  const groups = splits.flat().map(({ text }) => text);
  const [longest = word.typed] = groups.toSorted((a, b) => b.length - a.length);
  return [longest, word.text];
}
