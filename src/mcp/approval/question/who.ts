// Who a question is about, in a form in which a card cannot speak: initials and counts.
import { badArgument } from '../../../messages/failure.ts';
import { counted, join, say, type Message } from '../../../messages/message.ts';
import { sameName } from '../../../search/text/fold.ts';
import type { ChangeLine, Named } from '../../../tools/handler/proposal.ts';
import { cleanLine } from '../../../untrusted/clean.ts';
import { readContact } from '../../../vcard/read/contact.ts';
import { readGroup, uidKey } from '../../../vcard/read/groups.ts';
import type { Card } from '../../../vcard/syntax/card.ts';
import { raisesSignal, valueForPerson } from './values.ts';

const MAX_EXPECTED_CHARS = 2000;
const NO_NAME = '(no name)';
const MAX_NAME_CHARS = 200;
const MAX_NAMED_MEMBERS = 10;
/** In other scripts one character can be a whole word, or turns the line's direction. */
const ALPHABETIC = /^[\p{sc=Latin}\p{sc=Greek}\p{sc=Cyrillic}\p{sc=Armenian}\p{sc=Georgian}]$/u;

/** Catches a call that gives one person's name and another's id. */
export function checkName(expected: string, card: Card): void {
  const shown = cleanLine(readContact(card).name).trim();
  if (sameName(expected, shown.slice(0, MAX_EXPECTED_CHARS) || NO_NAME)) return;
  const remedy = shown
    ? say`Read the card and give its whole name, or check the id.`
    : say`It has none; give ${NO_NAME}.`;
  throw badArgument(say`expected_name does not match the displayed name of this card. ${remedy}`);
}

/** "A. B.: 3 phones, 2 e-mails, a photo, in 2 groups". */
export function whoIs(card: Card, groups: number | undefined, showNames: boolean): string {
  return [nameOf(readContact(card), showNames), shapeOf(card, groups).render()].filter(Boolean).join(': ');
}

/** `groups` is undefined where it is not known. */
export function shapeOf(card: Card, groups: number | undefined): Message {
  const group = readGroup(card);
  if (group) return counted(new Set(group.members.map(uidKey)).size, 'member');
  const { phones, emails, photo } = readContact(card);
  const shape = [
    phones.length > 0 && counted(phones.length, 'phone'),
    emails.length > 0 && counted(emails.length, 'e-mail'),
    phones.length + emails.length === 0 && say`no phone or e-mail`,
    photo !== undefined && say`a photo`,
    groups !== undefined && groups > 0 && say`in ${counted(groups, 'group')}`,
  ];
  return join(shape.filter((part) => part !== false));
}

/** Whose photo is copied, or the first few who join or leave a group. An address has no initials. */
export function othersIn({ members, photoOf }: ChangeLine, showNames: boolean): string | undefined {
  if (photoOf) return `copied from ${nameOf(photoOf, showNames) || 'another card'}`;
  const { cards = [], addresses = [] } = members ?? {};
  const names = [
    ...cards.slice(0, MAX_NAMED_MEMBERS).map((card) => nameOf(card.read(), showNames)),
    ...(showNames ? addresses.slice(0, MAX_NAMED_MEMBERS).map(valueForPerson) : []),
  ].filter(Boolean);
  if (names.length === 0) return undefined;
  const more = cards.length + addresses.length - names.length;
  return `${names.join(', ')}${more > 0 ? ` and ${more} more` : ''}`;
}

function nameOf(card: Named, showNames: boolean): string {
  if (!showNames || card.name === '') return initialsOf(card);
  const name = valueForPerson(card.name);
  return raisesSignal(card.name) ? `${initialsOf(card)} ${name}`.trim() : name;
}

/** Of the given and family name where the displayed name has both, which passes over titles; else of its ends. */
export function initialsOf({ name, name_parts: { given_name: given, family_name: family } }: Named): string {
  const hasParts = given && family && name.includes(given) && name.includes(family);
  const words = hasParts ? [given, family] : name.slice(0, MAX_NAME_CHARS).split(/\s+/);
  const [first, ...others] = words.flatMap((word) => firstLetter(word) ?? []);
  return [first, others.at(-1)]
    .flatMap((letter) => (letter && ALPHABETIC.test(letter) ? `${capital(letter)}.` : []))
    .join(' ');
}

/** Compatibility forms are taken apart, since one of them can spell several letters. */
function firstLetter(word: string): string | undefined {
  return /\p{L}/u.exec(cleanLine(word.slice(0, MAX_NAME_CHARS)).normalize('NFKC'))?.[0];
}

/** The capital of ß is two letters. */
function capital(letter: string): string {
  const upper = letter.toUpperCase();
  return upper.length === letter.length ? upper : letter;
}
