// Reading a display name as the parts that it is made of, and writing it again in the same order.
import type { NameParts } from '../../fields/model.ts';
import { isUnspaced, joinName, NAME_PARTS, type NamePart } from '../../read/names.ts';

/** One name part as a display name spells it. */
interface Piece {
  readonly part: NamePart;
  /** What stands between it and the piece before. */
  readonly gap: string;
  readonly text: string;
  readonly isInitial?: boolean;
}

const SPOKEN_ORDER = ['name_prefix', 'given_name', 'additional_names', 'family_name', 'name_suffix'] as const;
const GAP = /[\s,\u30fb\u00b7]*/y;

/** The order in which `name` has the parts, which tells them apart where two are the same word. */
export function partOrder(name: string, { given_name, family_name }: NameParts): readonly NamePart[] {
  const isFamilyFirst =
    isUnspaced(family_name, given_name) ||
    name.toLowerCase().includes(`${family_name}, ${given_name}`.toLowerCase());
  return isFamilyFirst ? NAME_PARTS : SPOKEN_ORDER;
}

/** `name` with the new parts, or undefined when it is not made of the old ones alone. */
export function rewrittenName(name: string, before: NameParts, after: NameParts): string | undefined {
  const pieces = piecesOf(name, 0, before, partOrder(name, before));
  return pieces && joinPieces(pieces, before, after);
}

/** Reads `name` from `start` as some of the `unused` parts, in any order. */
function piecesOf(
  name: string,
  start: number,
  parts: NameParts,
  unused: readonly NamePart[],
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
function joinPieces(spelled: readonly Piece[], before: NameParts, after: NameParts): string {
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

function insert(pieces: Piece[], part: NamePart, text: string): void {
  const indexOf = (other: NamePart): number => pieces.findIndex((piece) => piece.part === other);
  const family = indexOf('family_name');
  const given = indexOf('given_name');
  const isFamilyFirst = isUnspaced(text, pieces[Math.max(family, given)]?.text);
  const places: Record<NamePart, number> = {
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
