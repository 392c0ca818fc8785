// E-mail addresses, phone numbers, URLs, messaging handles, social profiles and related names.
import { say } from '../../../messages/message.ts';
import { ANDROID } from '../../fields/android.ts';
import { rowOf, type EntryField } from '../../fields/kinds.ts';
import type { Entry, GivenEntry, ValueComparer } from '../../fields/model.ts';
import { meaningOf, valueText } from '../../fields/properties.ts';
import { CONTEXT_TYPES, entryValue, readEntries, serviceType, userName } from '../../read/entries.ts';
import { FieldLines, type Stored } from '../../read/field-lines.ts';
import { builtInLabel } from '../../read/labels.ts';
import type { Card } from '../../syntax/card.ts';
import { escapeUri } from '../../syntax/escapes.ts';
import type { Line } from '../../syntax/line.ts';
import { toOctets, type Octets } from '../../../text/octets.ts';
import {
  parametersOf,
  rewriteLine,
  styleOf,
  textValue,
  type Draft,
  type Style,
} from '../../syntax/serialize.ts';
import { badArgument } from '../arguments.ts';
import { droppedWith } from '../change.ts';
import { exactTests, isShownAs, loosely, looseTest, type Test } from '../matching.ts';
import { androidValue } from '../spelling.ts';
import { emailsIn } from './email.ts';
import type { ListKind } from './list-kind.ts';
import { handleOf, handleUri, isUri, schemeOf, serviceDraft, serviceKey } from './services.ts';
import { retyped } from './tags.ts';
import { tagWords } from './twins.ts';

export function entryList(field: EntryField, comparer: ValueComparer): ListKind<Entry, GivenEntry> {
  const { format = 'text', companions } = rowOf(field);
  // In these lists the label is part of the entry: Tom the father is not Tom the son.
  const hasRoles = format === 'messaging' || format === 'profile' || format === 'relation';

  const tests = (text: string, ignoresCase: boolean): Test<string>[] => {
    const given = entryValue(field, text);
    const ways = exactTests(given, comparer);
    if (ignoresCase) ways.push(looseTest(given, comparer));
    if (format === 'phone') ways.push((stored) => comparer.samePhone(stored, given));
    const [email, other] = format === 'email' ? emailsIn(given) : [];
    if (email !== undefined && other === undefined) ways.push(looseTest(email, comparer));
    if (format === 'messaging') {
      const isHandle = looseTest(handleOf(given), comparer);
      ways.push(
        (stored) =>
          (schemeOf(stored) === undefined || schemeOf(given) === undefined) && isHandle(handleOf(stored)),
      );
    }
    return ways;
  };
  /** A profile's link is also known by the user name beside it. */
  const entryTests = (text: string, ignoresCase: boolean): Test<Stored<Entry>>[] => {
    const ways = tests(text, ignoresCase).map(
      (test): Test<Stored<Entry>> =>
        ({ item }) =>
          test(item.value),
    );
    const isUser = looseTest(text, comparer);
    return format === 'profile'
      ? [...ways, ({ line }) => userName(line) !== '' && isUser(userName(line))]
      : ways;
  };
  /** The relation or the service, however it is stated. */
  const rolesOf = (entry: GivenEntry): string[] => {
    const scheme = format === 'messaging' ? (schemeOf(entry.value) ?? []) : [];
    const words = [...tagWords(entry, comparer)].filter((word) => !CONTEXT_TYPES.includes(word));
    return words.concat(scheme).map(serviceKey);
  };
  const hasRoleOf = (stored: Entry, given: GivenEntry): boolean => {
    if (stored.label !== undefined && given.label !== undefined) {
      return serviceKey(loosely(stored.label, comparer)) === serviceKey(loosely(given.label, comparer));
    }
    const [had, wanted] = [rolesOf(stored), rolesOf(given)];
    return had.length === 0 || wanted.length === 0 || wanted.some((role) => had.includes(role));
  };
  // Case tells two URLs apart.
  const isValueOf = (stored: string, given: string): boolean =>
    tests(given, format !== 'url').some((test) => test(stored));

  return {
    field,
    read: (card) => readEntries(new FieldLines(card), field),
    prepare(given, card, path) {
      if (format === 'relation' && styleOf(card).version !== '4.0') {
        // Apple's apps take the relation from the label and ignore TYPE.
        return { given: { ...given, label: given.label ?? builtInLabel(given.types ?? []) }, remarks: [] };
      }
      if (format !== 'email') return { given, remarks: [] };
      const [value, ...others] = new Set(emailsIn(given.value));
      if (others.length > 0) {
        throw badArgument(
          say`${path}.value`,
          say`holds ${others.length + 1} addresses. Give each as an entry of its own.`,
        );
      }
      if (value !== undefined) return { given: { ...given, value }, remarks: [] };
      return { given, remarks: [say`${path}.value is not an e-mail address. It is stored as given.`] };
    },
    naming: (text) => entryTests(text, true),
    holding: (given) =>
      entryTests(given.value, format !== 'url').map(
        (test) => (entry) => test(entry) && (!hasRoles || hasRoleOf(entry.item, given)),
      ),
    isSameValue({ item: a }, { item: b }) {
      if (a.value === b.value) return true;
      if (format === 'phone') return comparer.samePhone(a.value, b.value);
      if (format === 'email') return loosely(a.value, comparer) === loosely(b.value, comparer);
      return isValueOf(a.value, b.value) && (format !== 'messaging' || hasRoleOf(a, b));
    },
    valueText: ({ value }) => value,
    draft: ({ value, label }, card) => draftOf(field, entryValue(field, value), label, card),
    revalue({ line, item }, given, style) {
      const value = entryValue(field, given.value);
      if (given.replaces === undefined || isShownAs(item.value, value, comparer)) return undefined;
      const revalued = rewriteLine(line, valueFor(line, value, style), style);
      return revalued.value === line.value ? undefined : revalued;
    },
    respell: hasRoles ? (line, label, card) => respelled(field, line, label, card) : undefined,
    sideEffects(_, entries, given) {
      // A number that is only spelled anew is still the one that its companions describe.
      const leaving = entries.filter(
        (entry) => !given || !entryTests(given.value, format !== 'url').some((test) => test(entry)),
      );
      const parameters = (companions?.parameters ?? []).filter((name) =>
        leaving.some(({ line }) => line.parameter(name) !== undefined),
      );
      return { lines: [], parameters, remarks: droppedWith(field, parameters) };
    },
  };
}

function encodeFor(property: string, value: string, style: Style): Octets {
  const holdsUri =
    property === 'URL' || property === 'IMPP' || (/RELATED$|SOCIALPROFILE$/.test(property) && isUri(value));
  return holdsUri ? toOctets(escapeUri(value, style.legacy)) : textValue(value, style);
}

function draftOf(
  field: EntryField,
  value: string,
  label: string | undefined,
  card: Card,
): Draft & { label?: string } {
  const style = styleOf(card);
  const { format, properties } = rowOf(field);
  if (format === 'messaging' || format === 'profile') return serviceDraft(format, value, label, card);
  const spelling = format === 'relation' && style.version !== '4.0' ? 'X-ABRELATEDNAMES' : properties[0];
  const parameters = spelling === 'RELATED' && !isUri(value) ? ['VALUE=text'] : [];
  return { spelling, parameters, value: encodeFor(spelling, value, style), label };
}

/** X-SPOUSE or `skype:` would go on saying the old label in other apps, so the line is spelled anew. */
function respelled(field: EntryField, line: Line, label: string, card: Card): Line {
  const { format } = rowOf(field);
  if (format === 'relation' && meaningOf(line)?.label === undefined) return line;
  const style = styleOf(card);
  const service = format === 'profile' ? serviceType(line) : undefined;
  const untyped = service === undefined ? line : retyped(line, { dropped: [service.toLowerCase()] }, style);
  const value = entryValue(field, valueText(line));
  const isOtherService = format === 'messaging' && schemeOf(value) !== serviceKey(label.toLowerCase());
  const draft = draftOf(field, isOtherService ? handleOf(value) : value, label, card);
  const added = draft.parameters ?? [];
  const kept = parametersOf(
    untyped,
    'VALUE',
    ...(added.some((raw) => raw.startsWith('X-USER=')) ? ['X-USER'] : []),
  );
  const spelling = line.spelling.slice(0, -line.name.length) + draft.spelling;
  return rewriteLine(line, { spelling, parameters: [...added, ...kept], value: draft.value }, style);
}

/** A new value in the form that the line's old one has. */
function valueFor(line: Line, text: string, style: Style): Partial<Draft> {
  if (line.name === ANDROID) return { value: androidValue(line, text, style) };
  const scheme = schemeOf(line.text.trim());
  if (
    scheme !== undefined &&
    (line.name === 'IMPP' || (line.name === 'X-SOCIALPROFILE' && scheme === 'x-apple'))
  ) {
    return { value: encodeFor(line.name, handleUri(text, scheme), style) };
  }
  const value = encodeFor(line.name, text, style);
  if (line.name === 'RELATED' || line.name === 'SOCIALPROFILE') {
    const wasUri = (line.parameter('VALUE')?.toLowerCase() ?? 'uri') === 'uri';
    if (isUri(text) === wasUri) return { value };
    return { value, parameters: [...parametersOf(line, 'VALUE'), ...(wasUri ? ['VALUE=text'] : [])] };
  }
  if (line.name !== 'TEL' || !/^tel:/i.test(line.text)) return { value };
  // A tel: URI has no room for spaces or words, so such a number is stored as text.
  return /^\+?[\d().-]+(?:;ext=\d+)?$/.test(text)
    ? { value: `tel:${text}` }
    : { value, parameters: parametersOf(line, 'VALUE') };
}
