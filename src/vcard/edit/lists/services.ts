// Handles on messaging services, and social profiles. Their label is the service.
import { unescape } from 'node:querystring';
import type { EntryFormat } from '../../fields/row.ts';
import { CONTEXT_TYPES, HANDLE_SCHEME } from '../../read/entries.ts';
import type { Card } from '../../syntax/card.ts';
import { escapeUri } from '../../syntax/escapes.ts';
import { toOctets, type Octets } from '../../../text/octets.ts';
import { styleOf, textValue, type Draft } from '../../syntax/serialize.ts';
import { isFromApple, takesRfc9554 } from '../spelling.ts';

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

export function isUri(text: string): boolean {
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
export function handleUri(value: string, scheme = HANDLE_SCHEME.slice(0, -1)): string {
  return isUri(value) ? value : `${scheme}:${value.replace(/[^\w@.+:!$&'()*=~/-]+/gu, encodeURIComponent)}`;
}

export function uriValue(uri: string, card: Card): Octets {
  return toOctets(escapeUri(uri, styleOf(card).legacy));
}

export function serviceDraft(
  format: Extract<EntryFormat, 'messaging' | 'profile'>,
  value: string,
  service: string | undefined,
  card: Card,
): Draft & { label?: string } {
  const isModern = takesRfc9554(card);
  const isPlain =
    service !== undefined &&
    PLAIN.test(service) &&
    !service.endsWith(' ') &&
    ![...CONTEXT_TYPES, 'pref'].includes(service.toLowerCase());
  const named = (parameter: string): Octets[] => (isPlain ? [`${parameter}=${toOctets(service)}`] : []);
  const label = isPlain ? undefined : service;
  if (format === 'messaging') {
    const uri = handleUri(value, SCHEMES.get(service?.toLowerCase() ?? ''));
    return {
      spelling: 'IMPP',
      parameters: named(isModern ? 'SERVICE-TYPE' : 'X-SERVICE-TYPE'),
      value: uriValue(uri, card),
      label,
    };
  }
  const spelling = isModern ? 'SOCIALPROFILE' : 'X-SOCIALPROFILE';
  const parameters = named(isModern ? 'SERVICE-TYPE' : 'TYPE');
  if (isUri(value)) return { spelling, parameters, value: uriValue(value, card), label };
  if (isModern) parameters.push('VALUE=text');
  else if (PLAIN.test(value)) parameters.push(`X-USER=${toOctets(value)}`);
  const written =
    isFromApple(card) && !isModern ? uriValue(handleUri(value), card) : textValue(value, styleOf(card));
  return { spelling, parameters, value: written, label };
}
