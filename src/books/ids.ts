// Users store these ids, so the format is fixed. A card's id is its book's id, a dash, a letter for the
// form of its name, and the name in base64url.
import { createHash } from 'node:crypto';
import type { Segment } from './paths.ts';

const CARD_ID = /^(?<book>[\da-f]{10})-(?<form>[uUvn])(?<packed>[\w-]*)$/;
const UUID_NAME = /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}\.vcf$/;
const UPPER_CASE_UUID_NAME = /^[\dA-F]{8}(?:-[\dA-F]{4}){3}-[\dA-F]{12}\.vcf$/;

export function bookId(canonicalPath: string): string {
  return createHash('sha256').update(canonicalPath).digest('hex').slice(0, 10);
}

export function cardId(book: string, name: Segment): string {
  const pack = (form: string, bytes: Buffer): string =>
    [book, '-', form, bytes.toString('base64url')].join('');
  const uuid = (): Buffer => Buffer.from(name.slice(0, -4).replaceAll('-', ''), 'hex');
  if (UUID_NAME.test(name)) return pack('u', uuid());
  if (UPPER_CASE_UUID_NAME.test(name)) return pack('U', uuid());
  if (name.endsWith('.vcf')) return pack('v', Buffer.from(name.slice(0, -4), 'latin1'));
  return pack('n', Buffer.from(name, 'latin1'));
}

/** The parts of an id, if it is exactly what `cardId` gives for them. */
export function parseCardId(id: string): { book: string; name: Segment } | undefined {
  const { book, form, packed } = CARD_ID.exec(id)?.groups ?? {};
  if (book === undefined || packed === undefined) return undefined;
  const name = unpack(form, Buffer.from(packed, 'base64url'));
  return cardId(book, name) === id ? { book, name } : undefined;
}

function unpack(form: string | undefined, bytes: Buffer): Segment {
  if (form === 'n') return bytes.toString('latin1');
  if (form === 'v') return `${bytes.toString('latin1')}.vcf`;
  return `${form === 'U' ? uuidOf(bytes).toUpperCase() : uuidOf(bytes)}.vcf`;
}

export function uuidOf(bytes: Buffer): string {
  return bytes.toString('hex').replace(/^(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
}
