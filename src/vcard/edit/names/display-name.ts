import { isDeepStrictEqual } from 'node:util';
import type { Contact, NameParts } from '../../fields/model.ts';
import { fallbackName, isUnspaced, joinName } from '../../read/names.ts';

type Part = keyof NameParts;

/** One name part as a formatted name spells it. */
interface Piece {
  readonly part: Part;
  /** What stands between it and the piece before. */
  readonly gap: string;
  readonly text: string;
  readonly isInitial?: boolean;
}

const SPOKEN_ORDER = ['name_prefix', 'given_name', 'additional_names', 'family_name', 'name_suffix'] as const;
const GAP = /[\s,\u30fb\u00b7]*/y;

/** The formatted name after an edit, or undefined when `formatted` did not derive from what changed. */
export function followedName(
  formatted: string | undefined,
  before: Contact,
  after: Contact,
): string | undefined {
  const isRenamed = !isDeepStrictEqual(before.name_parts, after.name_parts);
  const fallback = fallbackName(after) || undefined;
  const isNamedAnew = isRenamed || before.organization !== after.organization;
  if (formatted === undefined) return isNamedAnew ? fallback : undefined;
  const name = formatted.normalize().trim();
  const pieces = isRenamed ? piecesOf(name, 0, before.name_parts, SPOKEN_ORDER) : undefined;
  if (pieces) return respell(pieces, before.name_parts, after.name_parts) || fallback;
  if (name === before.organization?.normalize().trim()) {
    return before.organization === after.organization ? undefined : (after.organization ?? fallback);
  }
  // A number or an address stands in for a name until the card gets one, or loses that value.
  const holdsName = ({ emails, phones }: Contact): boolean =>
    [...emails, ...phones].some(({ value }) => value === name);
  const isStandIn = holdsName(before) && name === fallbackName(before);
  return isStandIn && (isNamedAnew || !holdsName(after)) ? fallback : undefined;
}

/** Reads `name` from `start` as some of the `unused` parts, in any order. */
function piecesOf(
  name: string,
  start: number,
  parts: NameParts,
  unused: readonly Part[],
): Piece[] | undefined {
  for (const part of unused) {
    const text = parts[part]?.normalize().trim();
    if (text === undefined) continue;
    const others = unused.filter((other) => other !== part);
    const initial = initialOf(text);
    for (const form of part === 'additional_names' ? [text, `${initial}.`, initial] : [text]) {
      const [at, end] = spanOf(form, name, start);
      const rest = end > at ? piecesOf(name, end, parts, others) : undefined;
      if (rest)
        return [
          { part, gap: name.slice(start, at), text: name.slice(at, end), isInitial: form !== text },
          ...rest,
        ];
    }
  }
  return gapEnd(name, start) === name.length ? [] : undefined;
}

/** A part may begin or end with a comma of its own, so its exact text is tried first. */
function spanOf(text: string, name: string, start: number): [number, number] {
  const at = gapEnd(name, start);
  const exact = name.slice(0, at + text.length).indexOf(text, start);
  return exact >= 0 ? [exact, exact + text.length] : [at, wordsEnd(name, at, text)];
}

function gapEnd(name: string, start: number): number {
  GAP.lastIndex = start;
  GAP.test(name);
  return GAP.lastIndex;
}

/** Where the words of `text` end in `name`, whatever their case and commas; -1 when they are not there. */
function wordsEnd(name: string, start: number, text: string): number {
  let end = start;
  for (const [word] of text.matchAll(/[^\s,\u30fb\u00b7]+/g)) {
    const at = gapEnd(name, end);
    end = at + word.length;
    if (name.slice(at, end).toLowerCase() !== word.toLowerCase()) return -1;
  }
  return end;
}

function initialOf(text: string): string {
  const [initial = ''] = text;
  return initial;
}

/** The same order and punctuation with the new parts. A part that the name left out stays out. */
function respell(spelled: readonly Piece[], before: NameParts, after: NameParts): string {
  const pieces: Piece[] = [];
  let comma: string | undefined;
  for (const piece of spelled) {
    const text = after[piece.part]?.trim();
    if (text === undefined) {
      if (piece.gap.includes(',')) comma = piece.gap;
      continue;
    }
    const changed = piece.isInitial ? initialOf(text) + (piece.text.endsWith('.') ? '.' : '') : text;
    pieces.push({
      ...piece,
      gap: comma ?? piece.gap,
      text: after[piece.part] === before[piece.part] ? piece.text : changed,
    });
    comma = undefined;
  }
  if (!pieces.some(({ part }) => part === 'given_name' || part === 'family_name')) return joinName(after);
  for (const part of SPOKEN_ORDER) {
    const text = after[part]?.trim();
    if (text === undefined || before[part] !== undefined) continue;
    // The whole name may sit in one part, and then it has the new one already.
    if (!pieces.some((piece) => piece.text !== text && ` ${piece.text} `.includes(` ${text} `)))
      insert(pieces, part, text);
  }
  return pieces
    .map(({ gap, text }, index) => {
      const previous = pieces[index - 1];
      if (!previous) return text;
      return (gap || (isUnspaced(previous.text, text) ? '' : ' ')) + text;
    })
    .join('');
}

function insert(pieces: Piece[], part: Part, text: string): void {
  const indexOf = (other: Part): number => pieces.findIndex((piece) => piece.part === other);
  const family = indexOf('family_name');
  const given = indexOf('given_name');
  const isFamilyFirst = isUnspaced(text, pieces[Math.max(family, given)]?.text);
  const places: Record<Part, number> = {
    name_prefix: pieces[given]?.gap.includes(',') ? given : 0,
    given_name: isFamilyFirst
      ? family + 1
      : indexOf('additional_names') >= 0
        ? Math.min(indexOf('additional_names'), family)
        : family,
    additional_names: given >= 0 ? given + 1 : family,
    family_name: isFamilyFirst ? given : Math.max(given, indexOf('additional_names')) + 1,
    name_suffix: pieces.length,
  };
  const at = places[part];
  const next = pieces[at];
  if (part === 'name_prefix' && at > 0 && next)
    pieces.splice(at, 1, { part, gap: next.gap, text }, { ...next, gap: ' ' });
  else pieces.splice(at, 0, { part, gap: isFamilyFirst ? '' : ' ', text });
}
