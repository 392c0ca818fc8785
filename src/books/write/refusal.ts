// Why a server said no to a write. Its own words are foreign text, so the cause is sought in the card.
import { statusFailure } from '../../dav/http/failures.ts';
import { Failure } from '../../messages/failure.ts';
import { join, say, type Message } from '../../messages/message.ts';
import { type Card, cardVersion, linesNamed } from '../../vcard/syntax/card.ts';
import type { Line } from '../../vcard/syntax/line.ts';
import type { StoredCard } from '../fetch/stored-card.ts';
import type { Book } from '../model/book.ts';

const ONLY_ONCE = [
  'BDAY',
  'FN',
  'N',
  'ANNIVERSARY',
  'GENDER',
  'KIND',
  'UID',
  'REV',
  'PRODID',
  'VERSION',
] as const;
const REQUIRED = ['FN', 'N', 'UID', 'VERSION'] as const;
const DATES = ['BDAY', 'ANNIVERSARY'] as const;
/** RFC 6350 3.3. */
const PROPERTY_NAME = /^(?:[a-z\d-]+\.)?[a-z\d-]+$/i;
/** The shapes of RFC 6350 4.3.4, with or without dashes. */
const DATE = /^(?:\d{4}(?:-?\d\d){0,2}|--\d\d(?:-?\d\d)?|---\d\d)?(?:T[\d:.,+Z-]+)?$/;

interface RefusedWrite {
  book: Book;
  /** Missing for a deletion. */
  card?: Card;
  /** Missing for a new card. */
  before?: StoredCard;
}

/** For a status that is a clear no. */
export function refusal(
  { status, retryAfterMs }: { status: number; retryAfterMs?: number },
  write: RefusedWrite,
): Failure {
  if (status < 400 || status === 408 || status === 429) return statusFailure(status, retryAfterMs);
  return new Failure(
    'refused',
    say`The server refused the write (${status}). ${causeOf(status, write)}`,
    status,
  );
}

function causeOf(status: number, { book, card, before }: RefusedWrite): Message {
  if (status === 423) return say`The card is locked; try again later.`;
  if (status === 507) return say`The account's storage is full.`;
  if (status === 400 && before?.source === 'multiget')
    return say`It lists this card, but takes no request for its name. Only renaming the card on the server can mend that.`;
  if (!card || status === 405) return say`The book may be read-only.`;
  if (status === 409) return say`The book may already have a card with this UID.`;
  if (status === 413) return say`The card is too large for it.`;

  const faults = faultsOf(card, book);
  if (faults) return say`${faults}${status === 403 ? ' Otherwise the book may be read-only.' : ''}`;
  if (status === 403)
    return say`The book may be read-only, or the server may not accept this card's content or size.`;
  if (status === 412) return say`It already has a card of that name, or does not accept this card's content.`;
  return say`It may not accept this card's content or version.`;
}

/** What strict servers reject in this card, or undefined when it shows nothing of the kind. */
export function faultsOf(card: Card, book: Book): Message | undefined {
  const version = cardVersion(card);
  const faults = [
    ...versionFault(version, book),
    ...ONLY_ONCE.filter((name) => isDoubled(card, name)).map((name) => say`has more than one ${name} line`),
    ...(card.lines.some(hasInvalidName)
      ? [say`has an invalid property name (only letters, digits and hyphens are allowed)`]
      : []),
    ...DATES.filter((name) => linesNamed(card, name).some(isInvalidDate)).map(
      (name) => say`has a ${name} that is not a valid date`,
    ),
    ...(version === '4.0' && card.lines.some(({ encoding }) => encoding !== undefined)
      ? [say`has an ENCODING parameter, which version 4.0 does not allow`]
      : []),
  ];
  // Most servers take a card that lacks these, so they are named only where nothing else is wrong.
  if (faults.length === 0)
    for (const name of REQUIRED) if (isMissing(card, name, version)) faults.push(say`has no ${name} line`);
  if (faults.length === 0) return undefined;
  return say`The likely cause: the card ${join(faults, '; ')}. The same call would fail the same way. Mend that first, in the call or in a contacts app.`;
}

function versionFault(version: string | undefined, { versions }: Book): Message[] {
  if (version === undefined || versions.includes(version)) return [];
  if (version === '2.1') return [say`is in vCard version 2.1, which most servers no longer take`];
  if (version !== '3.0' && version !== '4.0') return [say`has an unknown vCard version`];
  if (version === '3.0' && versions.length === 0) return [];
  return [say`is in vCard version ${version}, which this book does not announce`];
}

/** Lines with one ALTID are one value in several forms (RFC 6350 5.4). */
function isDoubled({ lines }: Card, name: string): boolean {
  const values = lines.filter((line) => line.name === name).map((line) => line.parameter('ALTID') ?? line);
  return new Set(values).size > 1;
}

function isMissing({ lines }: Card, name: string, version: string | undefined): boolean {
  return !(name === 'N' && version === '4.0') && !lines.some((line) => line.name === name);
}

function hasInvalidName({ spelling }: Line): boolean {
  return !PROPERTY_NAME.test(spelling);
}

function isInvalidDate(line: Line): boolean {
  return line.parameter('VALUE')?.toLowerCase() !== 'text' && !DATE.test(line.text.trim());
}
