// How an entry is written as a line. The label of a handle or a profile is its service.
import { unescape } from 'node:querystring';
import { toOctets, type Octets } from '../../../text/octets.ts';
import { ANDROID, ANDROID_RELATION, ANDROID_RELATIONS } from '../../fields/android.ts';
import { rowOf, type EntryField } from '../../fields/kinds.ts';
import { meaningOf } from '../../fields/properties.ts';
import { CONTEXT_TYPES, HANDLE_SCHEME, serviceType } from '../../read/entries.ts';
import type { Stored } from '../../read/field-lines.ts';
import { escapeUri } from '../../syntax/escapes.ts';
import type { Line } from '../../syntax/line.ts';
import { parametersOf, rewriteLine, textValue, type Style } from '../../syntax/serialize.ts';
import { valueOf, type Item } from '../items.ts';
import { groupPrefix } from '../revise.ts';
import { androidDraft, androidValue, type Dialect, type LabelledDraft } from '../spelling.ts';
import { retyped, typeParameters } from './tags.ts';
import { impliedRelationTypes } from './type-words.ts';

/** The services whose handles have a URI scheme that contacts apps know. */
const SCHEMES = new Map(
  Object.entries({
    aim: 'aim',
    gtalk: 'xmpp',
    'google talk': 'xmpp',
    icq: 'icq',
    jabber: 'xmpp',
    msn: 'msnim',
    sip: 'sip',
    skype: 'skype',
    xmpp: 'xmpp',
    yahoo: 'ymsgr',
  }),
);
/** What a parameter can hold without quotes, which some servers garble. */
const PLAIN = /^[\p{L}\p{N}@][\p{L}\p{N} @._+-]*$/u;

function isUri(text: string): boolean {
  return /^[a-z][a-z\d+.-]*:\S+$/i.test(text);
}

/** The scheme of `skype:mira`, but not of a link. */
export function schemeOf(value: string): string | undefined {
  return /^([a-z][a-z\d+.-]*):(?!\/\/)\S+$/i.exec(value)?.[1]?.toLowerCase();
}

export function handleOf(value: string): string {
  const scheme = schemeOf(value);
  return scheme === undefined ? value : unescape(value.slice(scheme.length + 1));
}

/** Equal for a service's names and its scheme. */
export function serviceKey(name: string): string {
  return SCHEMES.get(name) ?? name;
}

/** A handle as a URI. `scheme` is that of the value which it replaces. */
function handleUri(value: string, scheme = HANDLE_SCHEME.slice(0, -1)): string {
  return isUri(value) ? value : `${scheme}:${value.replace(/[^\w@.+:!$&'()*=~/-]+/gu, encodeURIComponent)}`;
}

function encodeFor(property: string, value: string, style: Style): Octets {
  const holdsUri =
    property === 'URL' || property === 'IMPP' || (/RELATED$|SOCIALPROFILE$/.test(property) && isUri(value));
  return holdsUri ? toOctets(escapeUri(value, style.isV21)) : textValue(value, style);
}

export function entryDraft(field: EntryField, item: Item, dialect: Dialect): LabelledDraft {
  const { format, properties } = rowOf(field);
  if (format === 'messaging' || format === 'profile') return serviceDraft(format, item, dialect);
  if (format === 'relation') return relationDraft(item, dialect);
  return {
    spelling: properties[0],
    value: encodeFor(properties[0], valueOf(item), dialect.style),
    label: item.label,
  };
}

function relationDraft(item: Item, { style, isAndroid }: Dialect): LabelledDraft {
  const { label } = item;
  const name = valueOf(item);
  if (isAndroid && !isUri(name))
    return androidDraft(ANDROID_RELATION, name, label ?? '', ANDROID_RELATIONS, style);
  if (style.version !== '4.0') return { spelling: 'X-ABRELATEDNAMES', value: textValue(name, style), label };
  // Apps that follow vCard 4.0 take the relation from TYPE and ignore the label.
  const parameters = [
    ...(isUri(name) ? [] : ['VALUE=text']),
    ...typeParameters(impliedRelationTypes(item), false, style),
  ];
  return { spelling: 'RELATED', parameters, value: encodeFor('RELATED', name, style), label };
}

function serviceDraft(
  format: 'messaging' | 'profile',
  item: Item,
  { style, isApple, takesRfc9554 }: Dialect,
): LabelledDraft {
  const [value, service] = [valueOf(item), item.label ?? ''];
  const fitsParameter =
    PLAIN.test(service) &&
    !service.endsWith(' ') &&
    ![...CONTEXT_TYPES, 'pref'].includes(service.toLowerCase());
  const parameter = takesRfc9554 ? 'SERVICE-TYPE' : format === 'messaging' ? 'X-SERVICE-TYPE' : 'TYPE';
  const parameters = fitsParameter ? [`${parameter}=${toOctets(service)}`] : [];
  const draft = (spelling: string, text: string): LabelledDraft => ({
    spelling,
    parameters,
    value: encodeFor(spelling, text, style),
    label: fitsParameter ? undefined : item.label,
  });
  if (format === 'messaging') return draft('IMPP', handleUri(value, SCHEMES.get(service.toLowerCase())));
  if (takesRfc9554) {
    if (!isUri(value)) parameters.push('VALUE=text');
    return draft('SOCIALPROFILE', value);
  }
  if (PLAIN.test(value)) parameters.push(`X-USER=${toOctets(value)}`);
  return draft('X-SOCIALPROFILE', isApple ? handleUri(value) : value);
}

/** X-SPOUSE or `skype:` would go on saying the old label in other apps, so the line is spelled anew. */
export function respelled(
  field: EntryField,
  { line, item }: Stored<Item>,
  label: string,
  dialect: Dialect,
): Line {
  const { format } = rowOf(field);
  const { style } = dialect;
  if (format === 'relation' && line.name !== ANDROID && meaningOf(line)?.label === undefined) {
    const added = line.name === 'RELATED' ? impliedRelationTypes({ ...item, label }) : [];
    return added.length > 0 ? retyped(line, { added }, style) : line;
  }
  const service = format === 'profile' ? serviceType(line) : undefined;
  const untyped = service === undefined ? line : retyped(line, { dropped: [service.toLowerCase()] }, style);
  const old = valueOf(item);
  const isOtherService = format === 'messaging' && schemeOf(old) !== serviceKey(label.toLowerCase());
  const {
    spelling,
    value,
    parameters = [],
  } = entryDraft(field, { ...item, value: isOtherService ? handleOf(old) : old, label }, dialect);
  const restated = parameters.some((raw) => raw.startsWith('X-USER=')) ? ['X-USER'] : [];
  const kept = parametersOf(untyped, 'VALUE', ...restated);
  return rewriteLine(
    line,
    { spelling: groupPrefix(line) + spelling, parameters: [...parameters, ...kept], value },
    style,
  );
}

/** The line with a new value, in the form that its old one has. */
export function withValue(line: Line, text: string, style: Style): Line {
  const rewritten = (value: Octets, parameters = parametersOf(line)): Line =>
    rewriteLine(line, { value, parameters }, style);
  if (line.name === ANDROID) return rewritten(androidValue(line, text, style));
  const scheme = schemeOf(line.text.trim());
  if (
    scheme !== undefined &&
    (line.name === 'IMPP' || (line.name === 'X-SOCIALPROFILE' && scheme === 'x-apple'))
  )
    return rewritten(encodeFor(line.name, handleUri(text, scheme), style));
  const value = encodeFor(line.name, text, style);
  if (line.name === 'RELATED' || line.name === 'SOCIALPROFILE') {
    const wasUri = (line.parameter('VALUE')?.toLowerCase() ?? 'uri') === 'uri';
    if (isUri(text) === wasUri) return rewritten(value);
    return rewritten(value, [...parametersOf(line, 'VALUE'), ...(wasUri ? ['VALUE=text'] : [])]);
  }
  if (line.name !== 'TEL' || !/^tel:/i.test(line.text)) return rewritten(value);
  // A tel: URI has no room for spaces or words, so such a number is stored as text.
  return /^\+?[\d().-]+(?:;ext=\d+)?$/.test(text)
    ? rewritten(`tel:${text}`)
    : rewritten(value, parametersOf(line, 'VALUE'));
}
