import { badArgument } from '../../messages/failure.ts';
import { say } from '../../messages/message.ts';
import { SEARCH_PROPERTIES, type SearchProperty, selectProperties, weightOf } from './fields.ts';
import { fold, foldWords, lowerCase, UNSPACED, withoutSeparators } from '../text/fold.ts';
import { isDispensable, isTitleOrFiller, otherTownNames, singularsOf } from './forgiving.ts';
import { seekNumber, type SoughtNumber } from './number-match.ts';
import { EXTENSION_MARK, readNumber } from '../text/phones.ts';
import { patternFor, type Weights, type Word, wordFor } from './word-match.ts';

/** A word, an e-mail address or a run of digits. A card must match it in one of these ways. */
export interface Clause {
  readonly word: Word;
  /** What may match in place of the word, such as its parts. All the words of one alternative must. */
  readonly alternatives: readonly (readonly Word[])[];
  readonly number?: SoughtNumber;
}

export interface Query {
  /** The longest comes first, since it rules out most cards. */
  readonly clauses: readonly Clause[];
  /** Matches a line that holds the whole query and nothing else. */
  readonly wholeValue: RegExp;
  readonly weights: Weights;
  readonly serverProperties: readonly SearchProperty[];
  /** The same without titles and initials, with singulars and towns' other names. Absent if that changes nothing. */
  readonly forgiving?: Query;
  /** The titles and fillers that `forgiving` leaves out. */
  readonly titles?: readonly string[];
}

const MAX_QUERY_CHARS = 1000;
const MAX_UNSPACED_NAME_CHARS = 12;
/** A longer query counts as a whole name only in the order typed. */
const MAX_WORDS_IN_ANY_ORDER = 3;

const LETTER = '[\\p{L}\\p{N}\\p{M}]';
const MAILBOX = `(?:${LETTER}[\\p{L}\\p{N}\\p{M}._+'%-]*)`;
const DOMAIN = `(?:${LETTER}(?:[.-]?${LETTER})*)`;
const NUMBER = `(?:\\+[ (]*)?\\p{Nd}(?:[\\s()[\\]./\\p{Pd}\\u2212]*\\p{Nd})*(?:[ (]*${EXTENSION_MARK.source} ?\\p{Nd}+)?`;
const TOKEN = `(?<address>${MAILBOX}@${DOMAIN}?|@${DOMAIN})|(?<number>${NUMBER})(?!${LETTER}|@)|${LETTER}+`;

/** Undefined for a text without letters or digits. */
export async function parseQuery(text: string, fields: readonly string[] = []): Promise<Query | undefined> {
  const properties = selectProperties(fields);
  const tokens = tokensOf(text);
  if (tokens.length === 0) return undefined;
  const weights = SEARCH_PROPERTIES.map((property) =>
    properties.includes(property) ? weightOf(property) : 0,
  );
  const serverProperties = fields.length > 0 ? [...properties] : properties.filter(isStandard);
  if (properties.includes('ADR')) serverProperties.push('LABEL');
  const queryOf = async (kept: readonly Token[]): Promise<Query> => ({
    clauses: await clausesFor(kept, properties.includes('TEL')),
    wholeValue: wholeValuePattern(kept.map((token) => token.text)),
    weights,
    serverProperties,
  });

  const query = await queryOf(tokens);
  const needed = tokens.filter((token) => !isDispensable(token.text));
  const bare = needed.length > 0 && needed.length < tokens.length ? await queryOf(needed) : query;
  const clauses = bare.clauses.map(withSingularsAndTowns);
  const differs = clauses.some((clause) => !query.clauses.includes(clause));
  const titles = bare === query ? [] : tokens.map((token) => token.text).filter(isTitleOrFiller);
  return differs ? { ...query, forgiving: { ...bare, clauses }, titles } : query;
}

async function clausesFor(tokens: readonly Token[], withPhones: boolean): Promise<Clause[]> {
  const texts = tokens.map(({ text }) => text);
  const clauses = await Promise.all(
    tokens.map((token, index) => clauseFor(token, texts.toSpliced(index, 1), withPhones)),
  );
  return clauses.sort((a, b) => b.word.text.length - a.word.text.length);
}

function withSingularsAndTowns(clause: Clause): Clause {
  const { text, others } = clause.word;
  const singulars = singularsOf(text).map((singular) => [
    { ...wordFor(singular.text, singular.text, others), ...singular, whole: true },
  ]);
  const towns = otherTownNames(text).map((words) =>
    words.map((word): Word => ({
      ...wordFor(word, word, others),
      whole: !UNSPACED.test(word),
      scope: 'other',
    })),
  );
  const forms = [...singulars, ...towns];
  return forms.length > 0 ? { ...clause, alternatives: [...clause.alternatives, ...forms] } : clause;
}

/** Unless the caller names them, a server is not asked to filter by properties that it may not know. */
function isStandard(property: SearchProperty): boolean {
  return !property.startsWith('X-') && property !== 'SORT-STRING';
}

interface Token {
  typed: string;
  text: string;
  isNumber: boolean;
}

/** In lower case, without `mailto:`, `tel:` and the 's of a possessive. */
function typedText(query: string): string {
  const lower = query.length > MAX_QUERY_CHARS ? query : lowerCase(query.replace(/[\u200b\u00b4]/g, ' '));
  if (lower.length > MAX_QUERY_CHARS) {
    throw badArgument(say`query is longer than ${MAX_QUERY_CHARS} characters. Shorten it.`);
  }
  return lower.replace(/\b(?:mailto|tel):|(?<=\p{L})['\u2019]s(?!\S)/gu, ' ');
}

function tokensOf(query: string): Token[] {
  const matches = typedText(query).matchAll(new RegExp(TOKEN, 'gu'));
  return [...matches].flatMap(({ 0: typed, groups }): Token[] => {
    const words = foldWords(typed);
    if (words === '') return [];
    if (groups?.number !== undefined) return [{ typed, text: withoutSeparators(words), isNumber: true }];
    if (groups?.address === undefined) {
      const parts = words.split(/[ -]/);
      return parts.map((text) => ({ typed: parts.length > 1 ? text : typed, text, isNumber: false }));
    }
    return [{ typed, text: words, isNumber: false }];
  });
}

async function clauseFor(
  { typed, text, isNumber }: Token,
  others: string[],
  withPhones: boolean,
): Promise<Clause> {
  const word = wordFor(text, typed, others);
  if (!isNumber) return { word, alternatives: word.unspaced ? nameSplits(text) : [] };
  const groups = fold(typed).match(/\d+/g) ?? [];
  // "12 10115" may be a house number and a postcode.
  const apart = groups.length > 1 && !typed.startsWith('+');
  return {
    word,
    alternatives: apart ? [groups.map((group) => wordFor(group, group, others))] : [],
    number: withPhones ? await seekNumber(readNumber(typed)) : undefined,
  };
}

/** A name without spaces may be a family and a given name, in either order, parted anywhere or by syllables. */
function nameSplits(text: string): Word[][] {
  const letters = Array.from(text);
  if (letters.length > MAX_UNSPACED_NAME_CHARS) return [];
  const splits = letters
    .slice(1)
    .map((_, index) => [letters.slice(0, index + 1).join(''), letters.slice(index + 1).join('')]);
  const words = splits.map((halves) =>
    halves.map((half, at): Word => ({
      ...wordFor(half, half, halves.toSpliced(at, 1)),
      whole: true,
      scope: 'name',
    })),
  );
  // 王小明 is also written Wang Xiao Ming, but 王明明 is not any Wang Ming.
  if (letters.length !== 3 || new Set(letters).size !== 3) return words;
  return [
    ...words,
    letters.map((letter) => ({ ...wordFor(letter, letter, []), whole: true, scope: 'name' })),
  ];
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
