import { cardVersion, linesNamed, type Card } from '../syntax/card.ts';
import { datesOf, entryValue, readEntries, type Held, type HeldDate } from './entries.ts';
import { LABEL, unwrapLabel } from './labels.ts';
import type { Line } from '../syntax/line.ts';
import type { Contact, PropertyText } from '../fields/model.ts';
import {
  fallbackName,
  listItems,
  nicknameLines,
  readNameParts,
  readOrganization,
  structuredLines,
} from './names.ts';
import { readPhoto } from './photo.ts';
import { ANDROID, meaningOf } from '../fields/vendors.ts';

/** Properties that are shown in full or are mere bookkeeping. */
const ACCOUNTED_FOR = new Set(['', 'VERSION', 'PRODID', 'REV', 'NOTE', 'CATEGORIES', 'PHOTO', LABEL]);
/** Properties of which only the first line is shown. */
const SHOWN_ONCE = new Set(['UID', 'FN', 'N', 'ORG', 'TITLE', 'ROLE']);

export function readContact(card: Card): Contact {
  const entries = readEntries(card);
  const contact: Contact = {
    name: '',
    name_parts: readNameParts(card),
    nicknames: [...new Set(nicknameLines(card).flatMap(listItems))],
    emails: itemsOf(entries.emails),
    phones: itemsOf(entries.phones),
    addresses: itemsOf(entries.addresses),
    urls: itemsOf(entries.urls),
    instant_messaging: itemsOf(entries.instant_messaging),
    related: itemsOf(entries.related),
    social_profiles: [],
    custom_fields: [],
    dates: [],
    categories: readCategories(card),
    other_properties: otherProperties(card),
    ...readOrganization(structuredLines(card, 'ORG')[0]),
  };
  const set = <Field extends keyof Contact>(field: Field, value: Contact[Field] | undefined): void => {
    if (value !== undefined) contact[field] = value;
  };
  set('name', formattedName(card) ?? fallbackName(contact));
  set('uid', readUid(card));
  set('version', cardVersion(card));
  set('title', linesNamed(card, 'TITLE')[0]?.text);
  set('role', linesNamed(card, 'ROLE')[0]?.text);
  set('note', readNote(card));
  set('photo', photoInfo(card));
  if (entries.dates.length > 0) addDates(contact, entries.dates);
  return contact;
}

function itemsOf<T>(held: readonly Held<T>[]): T[] {
  return held.map(({ item }) => item);
}

function formattedName(card: Card): string | undefined {
  return linesNamed(card, 'FN')[0]?.text.trim();
}

/** The contact's `name`, without reading the rest where there is an FN. */
export function readName(card: Card): string {
  return formattedName(card) ?? readContact(card).name;
}

export function readUid(card: Card): string | undefined {
  return linesNamed(card, 'UID')[0]?.text.trim();
}

export function readNote(card: Card): string | undefined {
  const texts = linesNamed(card, 'NOTE').map(({ text }) => text);
  return texts.join('\n') || undefined;
}

export function readCategories(card: Card): string[] {
  return [...new Set(linesNamed(card, 'CATEGORIES').flatMap(listItems))];
}

/** A second birthday or anniversary that differs from the first is listed among the other dates. */
function addDates(contact: Contact, dates: readonly HeldDate[]): void {
  const shown = new Set<HeldDate>();
  for (const field of ['birthday', 'anniversary'] as const) {
    for (const date of datesOf(dates, field)) {
      contact[field] ??= date.item;
      if (date.field === field) shown.add(date);
    }
  }
  contact.dates = dates
    .filter((date) => !shown.has(date))
    .map(({ item, label }) => ({ ...item, ...(label !== undefined && { label }) }));
}

function photoInfo(card: Card): Contact['photo'] {
  const photo = readPhoto(card);
  if (photo?.storage !== 'inline') return photo;
  return {
    storage: 'inline',
    ...(photo.mediaType && { media_type: photo.mediaType }),
    bytes: photo.data.length,
  };
}

function otherProperties(card: Card): string[] {
  const shown = new Set<string>();
  const others = new Set<string>();
  for (const line of card.lines) {
    if (ACCOUNTED_FOR.has(line.name) || meaningOf(line)) continue;
    (SHOWN_ONCE.has(line.name) && !shown.has(line.name) ? shown : others).add(line.name);
  }
  return [...others];
}

export function propertyTexts(card: Card): PropertyText[] {
  const found: PropertyText[] = [];
  for (const line of card.lines) {
    if (line.name === '' || line.isBinary) continue;
    for (const text of textsOf(line)) if (text.trim() !== '') found.push({ property: line.name, text });
  }
  return found;
}

function textsOf(line: Line): string[] {
  const spaced = (parts: readonly string[]): string => parts.filter((part) => part.trim() !== '').join(' ');
  switch (line.name) {
    case 'N':
    case 'ORG':
      return [spaced(line.components)];
    case 'ADR':
      return [spaced(line.components) || (line.parameter('LABEL') ?? '')];
    case ANDROID:
      return [spaced(line.components.slice(meaningOf(line)?.component))];
    case 'NICKNAME':
    case 'CATEGORIES':
      return listItems(line);
    case 'TEL':
      return [entryValue('phones', line.text)];
    case LABEL:
      return [unwrapLabel(line.text)];
    default:
      return [line.text];
  }
}

export function parameterTexts(card: Card): string[] {
  return card.lines.flatMap(({ parameters }) => parameters.map(({ value }) => value).filter(Boolean));
}
