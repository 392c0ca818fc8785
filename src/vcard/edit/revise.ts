// Adding, replacing and removing whole lines. Every other line goes back as it came.
import type { Card } from '../syntax/card.ts';
import { describesGroup } from '../read/labels.ts';
import type { Line } from '../syntax/line.ts';
import type { Stamp } from '../fields/model.ts';
import { contentEnd } from '../syntax/decoding.ts';
import { endsInEquals } from '../syntax/scan.ts';
import { rewriteLine, styleOf, textValue, writeLine, type Style } from '../syntax/serialize.ts';

/** The card with each line of `changes` replaced by the lines given for it. */
export function replaceLines(card: Card, changes: ReadonlyMap<Line, readonly Line[]>): Card {
  return changes.size === 0
    ? card
    : { ...card, lines: card.lines.flatMap((line) => changes.get(line) ?? line) };
}

export function replaceLine(card: Card, line: Line, replacement: Line): Card {
  return replaceLines(card, new Map([[line, [replacement]]]));
}

/** New lines go last, but before a closing REV and before a line that would run on into them. */
export function addLines(card: Card, added: readonly Line[]): Card {
  const last = card.lines.at(-1);
  const at = card.lines.length - (last && (last.name === 'REV' || runsOn(last)) ? 1 : 0);
  return { ...card, lines: [...card.lines.slice(0, at), ...added, ...card.lines.slice(at)] };
}

function runsOn(line: Line): boolean {
  const endsInSoftBreak = line.encoding === 'quoted-printable' && endsInEquals(line.raw);
  return contentEnd(line.raw) === line.raw.length || endsInSoftBreak || line.holdsCard;
}

/** Apple's labels and the like go along, unless another property still uses their group. */
export function removeLines(card: Card, removed: readonly Line[]): Card {
  const gone = new Set(removed);
  const kept = card.lines.filter((line) => !gone.has(line));
  const emptied = new Set(removed.map(({ group }) => group));
  for (const line of kept) if (!describesGroup(line)) emptied.delete(line.group);
  return { ...card, lines: kept.filter((line) => !(describesGroup(line) && emptied.has(line.group))) };
}

/** Gives out `itemN` groups that the card does not use. */
export function groupNamer(card: Card): () => string {
  const used = new Set(card.lines.map(({ group }) => group));
  let number = 0;
  return () => {
    do number++;
    while (used.has(`item${number}`));
    return `item${number}`;
  };
}

/** `item1.`, as the line spells it; empty without a group. */
export function groupPrefix(line: Line): string {
  return line.spelling.slice(0, -line.name.length);
}

export function inGroup(line: Line, group: string, style: Style): Line {
  return rewriteLine(line, { spelling: `${group}.${line.spelling.slice(-line.name.length)}` }, style);
}

export function withRevision(card: Card, now: Date): Card {
  const style = styleOf(card);
  const value = now.toISOString().replace(/[-:]|\.\d+/g, '');
  const old = card.lines.find(({ name }) => name === 'REV');
  if (old) return replaceLine(card, old, rewriteLine(old, { parameters: [], value }, style));
  return addLines(card, [writeLine({ spelling: 'REV', value }, style)]);
}

/** A card with the lines that every server asks for, its name still empty. */
export function blankCard({ uid, version }: Stamp): Card {
  const style = { version, isV21: false, lineEnd: '\r\n' };
  const drafts = [
    { spelling: 'VERSION', value: version },
    { spelling: 'UID', value: textValue(uid, style) },
    { spelling: 'FN', value: '' },
    { spelling: 'N', value: ';;;;' },
  ];
  return cardOf(drafts.map((draft) => writeLine(draft, style)));
}

export function cardOf(lines: readonly Line[]): Card {
  return { opening: 'BEGIN:VCARD\r\n', lines, closing: 'END:VCARD', rest: '\r\n' };
}
