// A card as the review page shows it once the person asks for names: each changed field, before and after.
import { isDeepStrictEqual } from 'node:util';
import type { Book } from '../../../books/model/book.ts';
import { MAX_PHOTO_BYTES } from '../../../limits.ts';
import type { CardView } from '../../../review/view.ts';
import type { ChangeLine } from '../../../tools/handler/proposal.ts';
import { resourceEvidence } from '../../../tools/records/records.ts';
import { signalsOf } from '../../../untrusted/signals/detect.ts';
import type { CardDate, Contact } from '../../../vcard/fields/model.ts';
import { readContact } from '../../../vcard/read/contact.ts';
import { readPhoto } from '../../../vcard/read/photo.ts';
import type { Card } from '../../../vcard/syntax/card.ts';
import { shortLine } from './values.ts';

const MAX_LINE_CHARS = 2000;
const MAX_LINES = 100;
const WITHOUT_TEXT = new Set(['photo', 'members']);

export interface Sides {
  /** The card's, and for a move then the destination. */
  books: readonly Book[];
  /** The history has none for a create. */
  before?: Card;
  /** Only an update that was put to the person has one. */
  after?: Card;
  /** For an earlier write: the card's name after it, and the fields that it changed. */
  name?: string;
  fields?: readonly string[];
  lines?: readonly ChangeLine[];
}

export function cardView({ books, before, after, name, fields, lines = [] }: Sides): CardView {
  const [was, is] = [before, after].map((card) => card && readContact(card));
  const [old, now] = [valuesOf(was), valuesOf(is)];
  const differing = [...new Set([...old.keys(), ...now.keys()])].filter(
    (field) => !isDeepStrictEqual(old.get(field), now.get(field)),
  );
  const shown = fields?.filter((field) => !WITHOUT_TEXT.has(field)) ?? differing;
  const evidence = [before, after].flatMap((card) => (card ? resourceEvidence(card) : []));
  if (name) evidence.push({ names: [name], texts: [name] });
  return {
    name: line(name ?? was?.name ?? ''),
    subtitle: line([was?.title, was?.organization].filter(Boolean).join(', ')),
    books: books.map((book) => shortLine(book.name || book.segment).text),
    signals: [...new Set(evidence.flatMap((each) => signalsOf(each)))],
    photo: { before: photoOf(before) !== undefined, after: photoOf(after) !== undefined },
    fields: [
      ...shown.map((field) => {
        const [from = [], to = []] = [old.get(field), now.get(field)];
        return { field, before: fewest(from, to), after: is && fewest(to, from) };
      }),
      ...memberFields(lines),
    ],
  };
}

export function photoOf(card: Card | undefined): { data: Buffer; mediaType: string } | undefined {
  const photo = card && readPhoto(card);
  if (photo?.storage !== 'inline' || !photo.mediaType || photo.data.length > MAX_PHOTO_BYTES)
    return undefined;
  return { data: photo.data, mediaType: photo.mediaType };
}

/** The fields that have a value, under the names by which they are written. */
function valuesOf(contact: Contact | undefined): Map<string, string[]> {
  if (!contact) return new Map();
  const { name, name_parts, nicknames, photo: _p, uid: _u, version: _v, modified: _m, ...others } = contact;
  const fields = Object.entries({ formatted_name: name, ...name_parts, nickname: nicknames, ...others });
  const values = fields.map(([field, value]) => [field, textsOf(value).filter(Boolean)] as const);
  return new Map(values.filter(([, texts]) => texts.length > 0));
}

function textsOf(value: unknown): string[] {
  if (typeof value === 'string') return value.split(/\r?\n/);
  if (Array.isArray(value)) return value.flatMap(textsOf);
  if (typeof value !== 'object' || value === null) return value === true ? ['yes'] : [];
  const { types, label, preferred, year, month, day, ...parts }: Partial<Record<string, unknown>> & CardDate =
    value;
  const text = [dateText({ year, month, day }), ...Object.values(parts).flatMap(textsOf)].filter(Boolean);
  const tags = [...textsOf(label), ...textsOf(types), ...(preferred ? ['preferred'] : [])];
  return [`${text.join(', ')}${tags.length > 0 ? ` (${tags.join(', ')})` : ''}`];
}

function dateText({ year, month, day }: CardDate): string {
  const monthName = month && new Date(2000, month - 1).toLocaleString('en', { month: 'long' });
  return [day, monthName, year].filter(Boolean).join(' ');
}

/** Of a very long list, only the lines that the other side lacks. */
function fewest(texts: readonly string[], otherSide: readonly string[]): string[] {
  const others = new Set(otherSide);
  const kept =
    texts.length > MAX_LINES ? texts.filter((text) => !others.has(text)).slice(0, MAX_LINES) : texts;
  const more = texts.length - kept.length;
  return [...kept.map(line), ...(more > 0 ? [`\u2026 and ${more} more`] : [])];
}

function memberFields(lines: readonly ChangeLine[]): CardView['fields'] {
  const namesOf = (wanted: string): string[] =>
    lines.flatMap(({ action, members }) =>
      members && action.render() === wanted
        ? [...members.cards.map((card) => card.read().name), ...members.addresses]
        : [],
    );
  const [left, joined] = [namesOf('removed'), [...namesOf('added'), ...namesOf('put back')]];
  if (left.length + joined.length === 0) return [];
  return [{ field: 'members', before: fewest(left, []), after: fewest(joined, []) }];
}

function line(text: string): string {
  return shortLine(text, MAX_LINE_CHARS).text;
}
