// From a display name to its parts.
import humanparser from 'humanparser';
import type { NameParts } from '../../fields/model.ts';
import { isUnspaced, NAME_PARTS } from '../../read/names.ts';
import { findWords, holdsWords, wordsOf } from '../matching.ts';

const OPTIONS = {
  extraSalutations:
    'herr frau dipl-ing dr-ing ing mag med dent rer nat phil jur mme mlle dra dott sir dame doctor professor pastor rabbi capt'.split(
      ' ',
    ),
  extraSuffixes: 'esq mba msc bsc dds dvm cpa rn jd llm obe mbe'.split(' '),
  // These are family names more often than not.
  ignoreSuffix: ['ma', 'pe', 'apr', 'kc', 'senior', 'i'],
  extraCompound: 'dos das do le los las el zu zur zum vom af av bint dei degli'.split(' '),
  ignoreCompound: ['pietro'],
};
/** What people write after a name: "(Choir)", "- plumber", an emoji. */
const AFTERWORD = /\s(?:[([|@/\p{Extended_Pictographic}]|[-\u2013\u2014]\s)/u;
const LEGAL_FORM =
  /\s(?:GmbH|gGmbH|AG|KG|OHG|GbR|UG|e\.\s?V|Inc|Ltd|LLC|LLP|PLC|plc|Corp|& Co|S\.A|S\.L|SARL|S\.p\.A|B\.V|N\.V|A\/S|Oy)\.?$/;
const MAX_NAME_CHARS = 200;

export function hasLegalForm(name: string): boolean {
  return LEGAL_FORM.test(name.trim());
}

/** The name, and whatever follows it. */
export function splitAfterword(displayName: string): [name: string, afterword: string] {
  const { index = displayName.length } = AFTERWORD.exec(displayName) ?? {};
  return [displayName.slice(0, index), displayName.slice(index)];
}

/** `known` are parts that the caller gave. Where the name holds one, it is not guessed. */
export function splitName(displayName: string, known: NameParts = {}): NameParts {
  const whole = displayName.normalize().trim();
  const [name] = splitAfterword(whole.replace(/\s["\u201c(][^"\u201d)]{1,40}["\u201d)](?=\s\p{L})/u, ''));
  const guessed = name.length > MAX_NAME_CHARS || /@/.test(name) ? {} : guessParts(name.trim());
  // Whatever is not understood goes into the given name, whole, so that no word is lost.
  const isComplete =
    Object.values(guessed).flatMap(wordsOf).join('').length === wordsOf(name).join('').length;
  const parts: NameParts = isComplete && /\p{L}/u.test(name) ? guessed : { given_name: whole };
  const held = NAME_PARTS.filter((part) => known[part] !== undefined && holdsWords(name, known[part]));
  const spare: string[] = [];
  for (const part of NAME_PARTS) {
    const rest = held.reduce((text, other) => without(text, known[other] ?? ''), parts[part] ?? '');
    if (held.includes(part)) spare.push(rest);
    parts[part] = held.includes(part) ? known[part] : rest;
  }
  const free = (['given_name', 'family_name'] as const).find((part) => !parts[part]) ?? 'additional_names';
  parts[free] = [parts[free], ...spare].filter(Boolean).join(' ');
  for (const part of NAME_PARTS) if (!parts[part]) delete parts[part];
  return parts;
}

function without(text: string, phrase: string): string {
  return phrase.split(' ').reduce((rest, word) => {
    const span = findWords(rest, word);
    return span ? `${rest.slice(0, span.start).trimEnd()} ${rest.slice(span.end).trimStart()}`.trim() : rest;
  }, text);
}

/** The library knows titles, suffixes and particles, but takes only one title and one suffix. */
function guessParts(name: string): NameParts {
  if (isUnspaced(name)) return familyFirst(name);
  const parse = (text: string): ReturnType<typeof humanparser.parseName> =>
    humanparser.parseName(text, OPTIONS);
  const words = name.split(/\s+/);
  const suffixes: string[] = [];
  while (words.length > 2 && parse(`A B ${words.at(-1)?.replace(/,$/, '')}`).suffix)
    suffixes.unshift(...words.splice(-1));
  // In "Holt, Dr. Mira" the titles follow the comma.
  const start = words.slice(0, -1).findIndex((word) => word.endsWith(',')) + 1;
  const titles: string[] = [];
  while (words.length > start + 1 && parse(`${words[start]} A B`).salutation)
    titles.push(...words.splice(start, 1));
  const { firstName, middleName, lastName, suffix } = parse(words.join(' ').replace(/,$/, ''));
  const parts = {
    name_prefix: titles.join(' '),
    name_suffix: [suffix, ...suffixes].filter(Boolean).join(' '),
  };
  if (words.length === 1 && titles.length > 0) return { ...parts, family_name: firstName ?? '' };
  const isCouple = /^(?:&|\+|and|und|et|y) /.test(middleName ?? '');
  return {
    ...parts,
    given_name: isCouple ? `${firstName} ${middleName}` : (firstName ?? ''),
    additional_names: isCouple ? '' : (middleName ?? ''),
    family_name: lastName ?? '',
  };
}

/** Only a space, or Korean's three syllables, shows where the family name ends. */
function familyFirst(name: string): NameParts {
  const [, family_name, given_name] =
    /^(\S+)\s+(.+)$/.exec(name) ?? /^(\p{sc=Hangul})(\p{sc=Hangul}{2})$/u.exec(name) ?? [];
  return given_name === undefined ? { given_name: name } : { family_name, given_name };
}
