import { ANDROID, androidParts } from '../fields/android.ts';
import { byField, DATE_FIELDS, ENTRY_FIELDS, fieldsOf, rowOf } from '../fields/kinds.ts';
import type { Contact, PropertyText } from '../fields/model.ts';
import { GROUP_LABEL, isPronunciation, meaningOf, valueText } from '../fields/properties.ts';
import { cardVersion, linesNamed, withoutPhotos, type Card } from '../syntax/card.ts';
import type { Line } from '../syntax/line.ts';
import { labelParameter, readAddresses, readLabelAddresses } from './addresses.ts';
import { readTimestamp } from './dates.ts';
import { isDeathLabel, readDateField, readLabelledDates } from './date-fields.ts';
import { entryValue, readEntries, serviceType, userName } from './entries.ts';
import { FieldLines, itemsOf } from './field-lines.ts';
import { builtInLabel, parameterLabel, unwrapLabel } from './labels.ts';
import { fallbackName } from './names.ts';
import { readOtherProperties } from './other-properties.ts';
import { photoInfo } from './photo.ts';
import {
  listItems,
  readCategories,
  readNameParts,
  readOtherJobs,
  readText,
  readTextFields,
  readTexts,
  textsOn,
} from './texts.ts';

/** The fields that a contact shows as one string under their own name. */
const STRING_FIELDS = fieldsOf('text', 'organization', 'note');
const PHONETIC_FIELDS = fieldsOf('text').filter((field) => rowOf(field).pronounces);

export function readContact(card: Card): Contact {
  const lines = new FieldLines(card);
  const { custom, unshown } = readOtherProperties(lines);
  const contact: Contact = Object.assign(
    { name: '', name_parts: readNameParts(lines), nicknames: readTexts(lines, 'nickname') },
    byField(ENTRY_FIELDS, (field) => itemsOf(readEntries(lines, field))),
    {
      addresses: itemsOf([...readAddresses(lines), ...readLabelAddresses(lines)]),
      dates: itemsOf(readLabelledDates(lines)),
      categories: readCategories(lines),
      other_jobs: readOtherJobs(lines),
      custom_fields: itemsOf(custom),
      other_properties: [...new Set(unshown.map(({ name }) => name))],
      ...readTextFields(lines, STRING_FIELDS),
    },
  );
  const set = <Field extends keyof Contact>(field: Field, value: Contact[Field] | undefined): void => {
    if (value !== undefined) contact[field] = value;
  };
  set('name', readText(lines, 'formatted_name')?.trim() ?? fallbackName(contact));
  for (const field of DATE_FIELDS) set(field, readDateField(lines, field)[0]?.item);
  set('uid', readUid(card));
  set('version', cardVersion(card));
  set('photo', photoInfo(card));
  set('modified', readTimestamp(lines.of('modified')[0]?.text ?? ''));
  const isDead = contact.dates.some(({ label }) => isDeathLabel(label));
  if (isDead || lines.of('deceased').some(({ text }) => text.trim() !== '')) contact.deceased = true;
  return contact;
}

/** The contact without its photo, whose decoding costs more than all the rest. */
export function readFields(card: Card): Contact {
  return readContact(withoutPhotos({ ...card, rest: '' }));
}

/** The contact's `name`, without reading the rest where there is an FN. */
export function readName(card: Card): string {
  return linesNamed(card, 'FN')[0]?.text.trim() ?? readContact(card).name;
}

export function readUid(card: Card): string | undefined {
  return linesNamed(card, 'UID')[0]?.text.trim();
}

/** Every text of a card, for search and signals. An Android nickname or date counts under its standard property. */
export function propertyTexts(card: Card): PropertyText[] {
  const found: PropertyText[] = [];
  let lines: FieldLines | undefined;
  const add = (property: string, texts: readonly (string | undefined)[]): void => {
    for (const text of texts) if (text?.trim()) found.push({ property, text });
  };
  for (const line of card.lines) {
    if (line.name === '' || line.isBinary) continue;
    const field = meaningOf(line)?.field;
    const isAndroids = line.name === ANDROID && field !== undefined && field !== 'related';
    const property = isAndroids ? rowOf(field).properties[0] : line.name;
    if (isPronunciation(line)) {
      for (const phonetic of PHONETIC_FIELDS) add(rowOf(phonetic).properties[0], textsOn(line, phonetic));
      add('X-PHONETIC-MIDDLE-NAME', [spaced(line.components.slice(PHONETIC_FIELDS.length))]);
    } else if (field === 'social_profiles') {
      const service = parameterLabel(line) ?? serviceType(line) ?? meaningOf(line)?.label;
      add(property, [entryValue(field, line.text), userName(line), service]);
    } else add(property, textsOf(line));
    if (field === 'dates' && line.group !== '') {
      // Built-in labels are not searched, or "Ann" would find every card with an anniversary.
      const label = (lines ??= new FieldLines(card)).groupLabel(line);
      if (label !== undefined && !builtInLabel([label])) add(property, [label]);
    }
  }
  return found;
}

function spaced(parts: readonly string[]): string {
  return parts.filter((part) => part.trim() !== '').join(' ');
}

function textsOf(line: Line): string[] {
  switch (line.name) {
    case 'N':
    case 'ORG':
      return [spaced(line.components)];
    case 'ADR':
      return [spaced(line.components), labelParameter(line) ?? ''];
    case ANDROID: {
      if (!meaningOf(line)) return [spaced(line.components)];
      const further = androidParts(line)
        .slice(2)
        .filter((part) => !/^\d*$/.test(part));
      return [valueText(line), spaced(further.map((part) => line.textOf(part)))];
    }
    case 'NICKNAME':
    case 'CATEGORIES':
      return listItems(line);
    case 'TEL':
      return [entryValue('phones', line.text)];
    case GROUP_LABEL:
      return [unwrapLabel(line.text)];
    default:
      return [line.text];
  }
}

export function parameterTexts(card: Card): string[] {
  return card.lines.flatMap(({ parameters }) => parameters.map(({ value }) => value).filter(Boolean));
}
