// Radicale cuts most values at their first bare comma, and keeps an escaped one. In a `data:` photo, a position or a
// vendor's property not every app reads the escaped form, so it is sent only to a server that has just shown the fault.
import { say } from '../../messages/message.ts';
import { replaceLines } from '../../vcard/edit/revise.ts';
import type { Card } from '../../vcard/syntax/card.ts';
import { escapeBareCommas } from '../../vcard/syntax/escapes.ts';
import type { Line } from '../../vcard/syntax/line.ts';
import { rewriteLine, styleOf } from '../../vcard/syntax/serialize.ts';
import type { CardWriter, Written } from './card-writer.ts';

/** Saves the card once more if the server cut it. Where that fails, the first write stands. */
export async function mendCutValues(writer: CardWriter, sent: Card, first: Written): Promise<Written> {
  const escaped = withCutValuesMended(sent, first.card);
  if (!first.stored || first.relocated || first.overtaken || escaped === sent) return first;
  try {
    const guard = await writer.guard(first.stored);
    if (!guard) return first;
    const second = await writer.put(first.location, escaped, guard);
    const note = say`The server cut a value at a comma, so the card was saved again in a form that it keeps.`;
    return { ...second, notes: [...first.notes, note, ...second.notes] };
  } catch {
    return first;
  }
}

/** Their commas are separators that servers know, and a server may give each category a line of its own. */
const NEVER_MENDED = new Set(['CATEGORIES', 'N', 'ADR', 'PRODID']);

/** Mends each line of which `stored` has only the part before the first comma. Nicknames get a line each. */
function withCutValuesMended(sent: Card, stored: Card): Card {
  const style = styleOf(sent);
  const kept = new Set(stored.lines.map(({ name, text }) => `${name}:${text}`));
  const changes = new Map<Line, Line[]>();
  for (const line of sent.lines) {
    const isKept = (escaped: string): boolean => kept.has(`${line.name}:${line.textOf(escaped)}`);
    const [head = '', ...tail] = line.split(',');
    if (NEVER_MENDED.has(line.name) || tail.length === 0) continue;
    if (!isKept(head) || isKept(line.value) || tail.every(isKept)) continue;
    const values = line.name === 'NICKNAME' ? [head, ...tail] : [escapeBareCommas(line.value)];
    changes.set(
      line,
      values.map((value) => rewriteLine(line, { value }, style)),
    );
  }
  return replaceLines(sent, changes);
}
