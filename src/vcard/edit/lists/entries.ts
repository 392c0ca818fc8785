import type { GivenEntry } from '../arguments.ts';
import type { List } from './list.ts';
import { isShownAs } from '../text.ts';
import { entryValue, readEntries } from '../../read/entries.ts';
import { escapeUri } from '../../syntax/escapes.ts';
import { builtInLabel } from '../../read/labels.ts';
import type { Line } from '../../syntax/line.ts';
import { exactTests, giveExactly, loosely, looseTest, type Test } from '../matching.ts';
import type { Entry, ValueComparer } from '../../fields/model.ts';
import { toOctets, type Octets } from '../../syntax/octets.ts';
import { meaningOf, type EntryField } from '../../fields/vendors.ts';
import { textValue, withComponents, type Draft, type Style } from '../../syntax/serialize.ts';

const PROPERTIES = {
  emails: 'EMAIL',
  phones: 'TEL',
  urls: 'URL',
  instant_messaging: 'IMPP',
  related: 'RELATED',
};

export function entryList(field: EntryField, comparer: ValueComparer): List<Entry, GivenEntry> {
  const tests = (text: string, ignoresCase: boolean): Test<Entry>[] => {
    const given = entryValue(field, text);
    const ways = exactTests(given, comparer);
    if (ignoresCase) ways.push(looseTest(given, comparer));
    if (field === 'phones') ways.push((stored) => comparer.samePhone(stored, given));
    return ways.map(onValue);
  };
  return {
    field,
    remedy: giveExactly(),
    read: (card) => readEntries(card)[field],
    naming: (text) => tests(text, true),
    // Case tells two URLs apart.
    holding: ({ value }) => tests(value, field !== 'urls'),
    identity({ value }) {
      if (field === 'phones') return loosely(value, comparer).replace(/[ ()./-]/g, '');
      return field === 'urls' ? comparer.display(value, false) : loosely(value, comparer);
    },
    draft: (given, style) => draftOf(field, given, style),
    revalue({ line, item }, given, style) {
      const value = entryValue(field, given.value);
      if (given.replaces === undefined || isShownAs(item.value, value, comparer)) return undefined;
      return valueFor(line, value, style);
    },
  };
}

function onValue(test: Test<string>): Test<Entry> {
  return ({ value }) => test(value);
}

function isUri(text: string): boolean {
  return /^[a-z][a-z\d+.-]*:\S+$/i.test(text);
}

function encodeFor(property: string, value: string, style: Style): Octets {
  const holdsUri = property === 'URL' || property === 'IMPP' || (property === 'RELATED' && isUri(value));
  return holdsUri ? toOctets(escapeUri(value, style.legacy)) : textValue(value, style);
}

function draftOf(field: EntryField, given: GivenEntry, style: Style): Draft & { label?: string } {
  const text = entryValue(field, given.value);
  if (field === 'related' && style.version !== '4.0') {
    // Apple's apps take the relation from the label and ignore TYPE.
    return {
      spelling: 'X-ABRELATEDNAMES',
      value: textValue(text, style),
      label: builtInLabel(given.types ?? []),
    };
  }
  const spelling = PROPERTIES[field];
  const parameters = field === 'related' && !isUri(text) ? ['VALUE=text'] : [];
  return { spelling, parameters, value: encodeFor(spelling, text, style) };
}

function valueFor(line: Line, text: string, style: Style): { value: Octets; valueType?: string } {
  const component = meaningOf(line)?.component;
  if (component !== undefined)
    return { value: withComponents(line.split(';'), new Map([[component, text]]), 0, style) };
  const value = encodeFor(line.name, text, style);
  const valueType = line.parameter('VALUE')?.toLowerCase() ?? 'uri';
  if (line.name === 'RELATED' && isUri(text) !== (valueType === 'uri')) {
    return { value, valueType: isUri(text) ? '' : 'text' };
  }
  if (line.name !== 'TEL' || !/^tel:/i.test(line.text)) return { value };
  // A tel: URI has no room for spaces or words, so such a number is stored as text.
  return /^\+?[\d().-]+(?:;ext=\d+)?$/.test(text) ? { value: `tel:${text}` } : { value, valueType: '' };
}
