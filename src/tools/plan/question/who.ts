// Who a question is about, in a form in which a card cannot speak: initials and counts.
import type { Settings } from '../../../config/settings.ts';
import { counted, join, say, type Message } from '../../../messages/message.ts';
import { cleanLine } from '../../../untrusted/clean.ts';
import type { Contact } from '../../../vcard/fields/model.ts';
import { PersonalText } from '../../contract/proposal.ts';
import { raisesSignal, valueForPerson } from './values.ts';

type Named = Pick<Contact, 'name' | 'name_parts'>;

const MAX_NAME_CHARS = 200;
const MAX_NAMED_MEMBERS = 10;
/** In other scripts one character can be a whole word, or turns the line's direction. */
const ALPHABETIC = /^[\p{sc=Latin}\p{sc=Greek}\p{sc=Cyrillic}\p{sc=Armenian}\p{sc=Georgian}]$/u;

/** "A. B.: 3 phones, 2 e-mails, a photo, in 2 groups". `groups` is undefined where it is not known. */
export function whoIsContact(contact: Contact, groups: number | undefined, settings: Settings): PersonalText {
  const { phones, emails, photo } = contact;
  const shape = [
    phones.length > 0 && counted(phones.length, 'phone'),
    emails.length > 0 && counted(emails.length, 'e-mail'),
    phones.length + emails.length === 0 && say`no phone or e-mail`,
    photo !== undefined && say`a photo`,
    groups !== undefined && groups > 0 && say`in ${counted(groups, 'group')}`,
  ];
  return withShape(contact, join(shape.filter((part) => part !== false)), settings);
}

export function whoIsGroup(group: Named, members: number, settings: Settings): PersonalText {
  return withShape(group, counted(members, 'member'), settings);
}

/** The first few of those who join or leave a group. An address such as `mailto:` has no initials. */
export function whoAreMembers(
  cards: readonly { read(): Named }[],
  addresses: readonly string[],
  settings: Settings,
): PersonalText | undefined {
  const names = [
    ...cards.slice(0, MAX_NAMED_MEMBERS).map((card) => nameOf(card.read(), settings)),
    ...(settings.showNames ? addresses.slice(0, MAX_NAMED_MEMBERS).map(valueForPerson) : []),
  ].filter(Boolean);
  if (names.length === 0) return undefined;
  const more = cards.length + addresses.length - names.length;
  return new PersonalText(`${names.join(', ')}${more > 0 ? ` and ${more} more` : ''}`);
}

export function whosePhoto(source: Named, settings: Settings): PersonalText {
  return new PersonalText(`copied from ${nameOf(source, settings) || 'another card'}`);
}

function withShape(card: Named, shape: Message, settings: Settings): PersonalText {
  return new PersonalText([nameOf(card, settings), shape.render()].filter(Boolean).join(': '));
}

function nameOf(card: Named, { showNames }: Settings): string {
  if (!showNames || card.name === '') return initialsOf(card);
  const name = valueForPerson(card.name);
  return raisesSignal(card.name) ? `${initialsOf(card)} ${name}`.trim() : name;
}

/** Of the given and family name where the displayed name has both, which passes over titles; else of its ends. */
function initialsOf({ name, name_parts: { given_name: given, family_name: family } }: Named): string {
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
