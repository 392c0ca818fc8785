// Radicale cuts a `data:` photo or a link at its first bare comma, and keeps an escaped one. Not every app reads
// the escaped form, so it is sent only to a server that has just shown the fault.
import { say } from '../../messages/message.ts';
import { replaceLines } from '../../vcard/edit/revise.ts';
import type { Card } from '../../vcard/syntax/card.ts';
import { escapeBareCommas } from '../../vcard/syntax/escapes.ts';
import type { Line } from '../../vcard/syntax/line.ts';
import { rewriteLine, styleOf } from '../../vcard/syntax/serialize.ts';
import type { CardWriter, Written } from './card-writer.ts';

/** Saves the card once more if the server cut it. Where that fails, the first write stands. */
export async function mendCutUris(writer: CardWriter, sent: Card, first: Written): Promise<Written> {
  const escaped = withCutUrisEscaped(sent, first.card);
  if (!first.stored || first.relocated || first.overtaken || escaped === sent) return first;
  try {
    const guard = await writer.guard(first.stored);
    if (!guard) return first;
    const second = await writer.put(first.location, escaped, guard);
    const note = say`The server cut a photo or link at a comma, so the card was saved again with that comma escaped.`;
    return { ...second, notes: [...first.notes, note, ...second.notes] };
  } catch {
    return first;
  }
}

/** Escapes the commas of each photo or link of which `stored` has only the part before the first one. */
function withCutUrisEscaped(sent: Card, stored: Card): Card {
  const kept = new Set(stored.lines.flatMap((line) => (line.isMedia ? line.text : [])));
  const changes = new Map<Line, Line[]>();
  for (const line of sent.lines) {
    const [head = '', tail] = line.isMedia ? line.split(',') : [];
    if (tail === undefined || !kept.has(line.textOf(head))) continue;
    changes.set(line, [rewriteLine(line, { value: escapeBareCommas(line.value) }, styleOf(sent))]);
  }
  return replaceLines(sent, changes);
}
