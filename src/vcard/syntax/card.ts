import { Line } from './line.ts';
import { type Octets, toBytes } from '../../text/octets.ts';
import { scanLines } from './scan.ts';

/** The first card of a resource. Its parts, joined in order, are the resource byte for byte. */
export interface Card {
  /** BEGIN, and whatever stands before it. */
  readonly opening: Octets;
  readonly lines: readonly Line[];
  /** END without its line end; empty when it is missing. */
  readonly closing: Octets;
  /** What follows END, further cards included. */
  readonly rest: Octets;
}

const OPENING = /^(?:\xef\xbb\xbf)?[ \t]*BEGIN[ \t]*:[ \t]*VCARD[ \t]*[\r\n][\r\n \t]*/im;
/** A web page or another kind of object may quote a card without being one. */
const OTHER_DOCUMENT = /^[ \t\xef\xbb\xbf]*(?:<|BEGIN:)/im;

export function parseCard(bytes: Buffer): Card | undefined {
  return cardIn(bytes.toString('latin1'));
}

export function cardIn(resource: Octets): Card | undefined {
  const card = firstCard(resource);
  return card && !OTHER_DOCUMENT.test(textBefore(card)) ? card : undefined;
}

function firstCard(text: Octets): Card | undefined {
  const opening = OPENING.exec(text);
  if (!opening) return undefined;
  const start = opening.index + opening[0].length;
  const { lines, closing, end } = scanLines(text, start);
  const card = { opening: text.slice(0, start), lines, closing, rest: text.slice(end) };
  return cardVersion(card) === '2.1' ? { ...card, lines: lines.map(({ raw }) => new Line(raw, true)) } : card;
}

export function textBefore(card: Card): Octets {
  return card.opening.slice(0, card.opening.search(OPENING));
}

/** Each top-level card of the resource. The `rest` of each holds those after it. */
export function* cardsOf(card: Card): Generator<Card> {
  for (let next: Card | undefined = card; next; next = firstCard(next.rest)) yield next;
}

function rawOf(lines: readonly Line[]): Octets {
  return lines.map(({ raw }) => raw).join('');
}

export function cardBytes(card: Card): Buffer {
  return toBytes(card.opening + rawOf(card.lines) + card.closing + card.rest);
}

/** The lines of one property that have a value. */
export function linesNamed(card: Card, name: string): Line[] {
  return card.lines.filter((line) => line.name === name && line.text.trim() !== '');
}

export function cardVersion(card: Card): string | undefined {
  return card.lines.find(({ name }) => name === 'VERSION')?.text.trim() || undefined;
}

export function cardCount(card: Card): number {
  let count = 0;
  for (const cards = cardsOf(card); !cards.next().done;) count++;
  return count;
}

export function hasGroupedLine(card: Card): boolean {
  return card.lines.some(({ group }) => group !== '');
}

export function keepProperties(card: Card, names: ReadonlySet<string>): Card {
  const lines = card.lines.filter(({ name }) => name === 'VERSION' || names.has(name));
  return { opening: 'BEGIN:VCARD\r\n', lines, closing: '\r\nEND:VCARD', rest: '' };
}

/** The card in one flat string, which takes far less memory than its lines. */
export function packCard({ opening, lines, closing }: Card): Octets {
  return [opening, rawOf(lines), closing].join('');
}

export function unpackCard(text: Octets): Card {
  return firstCard(text) ?? { opening: '', lines: [], closing: '', rest: text };
}

/** The resource with other lines in each of its cards. */
export function mapCards(resource: Card, linesOf: (card: Card) => Line[]): Card {
  const further = [...cardsOf(resource)].slice(1);
  const texts = further.map((card) => card.opening + rawOf(linesOf(card)) + card.closing);
  return { ...resource, lines: linesOf(resource), rest: texts.join('') + (further.at(-1) ?? resource).rest };
}

export function withoutPhotos(resource: Card): Card {
  return mapCards(resource, ({ lines }) =>
    lines.filter((line) => line.name !== 'PHOTO' && !(line.name === 'LOGO' && line.isBinary)),
  );
}
