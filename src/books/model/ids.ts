// Users store these ids, so the format is fixed. A card's id is its book's id, a dash, a letter for the
// form of its name, and the name: a UUID in base64url, and any other in hex, which cannot spell words.
import { createHash } from 'node:crypto';
import type { Segment } from './paths.ts';

const CARD_ID = /^(?<book>[\da-f]{10})-(?<form>[uUvn])(?<packed>[\w-]*)$/;
const UUID_NAME = /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}\.vcf$/;
const UPPER_CASE_UUID_NAME = /^[\dA-F]{8}(?:-[\dA-F]{4}){3}-[\dA-F]{12}\.vcf$/;

export function bookId(canonicalPath: string): string {
  return createHash('sha256').update(canonicalPath).digest('hex').slice(0, 10);
}

export function cardId(book: string, name: Segment): string {
  // Unlike +, join makes one flat string, which is smaller.
  return [book, packedName(name)].join('-');
}

function packedName(name: Segment): string {
  if (UUID_NAME.test(name)) return `u${packedUuid(name)}`;
  if (UPPER_CASE_UUID_NAME.test(name)) return `U${packedUuid(name)}`;
  const hex = (text: Segment): string => Buffer.from(text, 'latin1').toString('hex');
  return name.endsWith('.vcf') ? `v${hex(name.slice(0, -4))}` : `n${hex(name)}`;
}

function packedUuid(name: Segment): string {
  return Buffer.from(name.slice(0, 36).replaceAll('-', ''), 'hex').toString('base64url');
}

/** The parts of an id, if it is exactly what `cardId` gives for them. */
export function parseCardId(id: string): { book: string; name: Segment } | undefined {
  const { book, form, packed } = CARD_ID.exec(id)?.groups ?? {};
  if (book === undefined || packed === undefined) return undefined;
  const name = unpack(form, packed);
  return cardId(book, name) === id ? { book, name } : undefined;
}

function unpack(form: string | undefined, packed: string): Segment {
  if (form === 'n' || form === 'v')
    return Buffer.from(packed, 'hex').toString('latin1') + (form === 'v' ? '.vcf' : '');
  const uuid = uuidOf(Buffer.from(packed, 'base64url'));
  return `${form === 'U' ? uuid.toUpperCase() : uuid}.vcf`;
}

export function uuidOf(bytes: Buffer): string {
  return bytes.toString('hex').replace(/^(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
}
