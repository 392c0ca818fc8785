// Most entries of a reply differ only in their texts, and can be read by comparing them with the one before.
import { type Octets, toOctets, toText } from '../../text/octets.ts';
import { decodeEntities } from './elements.ts';

/** How an entry is written, apart from its texts. */
export interface Skeleton {
  /** With an index, and a space, where each text stood. */
  markup: Octets;
  /** The runs of tags. A text or the card stands between each two. */
  runs: Octets[];
  /** The run that the card comes before. */
  cardAt?: number;
}

/** The entry at `start`, if it is whole and has exactly this skeleton. */
export function repeatAt(
  reply: Octets,
  start: number,
  { runs, cardAt }: Skeleton,
): { texts: string[]; card?: Octets; end: number } | undefined {
  const texts: string[] = [];
  let card: Octets | undefined;
  let at = start;
  for (let index = 0; index < runs.length; index++) {
    if (index > 0) {
      const end = reply.indexOf('<', at);
      if (end <= at) return undefined;
      if (index === cardAt) card = decodeEntities(reply.slice(at, end), toOctets);
      else texts.push(textOf(reply.slice(at, end)));
      at = end;
    }
    const run = runs[index] ?? '';
    // V8 compares two strings twice as fast as it runs startsWith.
    if (reply.slice(at, at + run.length) !== run) return undefined;
    at += run.length;
  }
  return { texts, card, end: at };
}

/** Line ends are read as in XML 1.0 section 2.11, from which only cards are spared. */
export function textOf(written: Octets): string {
  const text = toText(written);
  return text.includes('\r') ? text.replace(/\r\n?/g, '\n') : text;
}
