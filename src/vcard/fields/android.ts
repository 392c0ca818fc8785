// Android exports what vCard has no property for as `X-ANDROID-CUSTOM:kind;value;type;label`.
import type { Line } from '../syntax/line.ts';
import type { Octets } from '../../text/octets.ts';

export const ANDROID = 'X-ANDROID-CUSTOM';
export const ANDROID_EVENT = 'vnd.android.cursor.item/contact_event';
export const ANDROID_RELATION = 'vnd.android.cursor.item/relation';

// Types are numbered from 1. Type 0 has its label in the next component.
export const ANDROID_EVENTS = ['Anniversary', 'Other', 'Birthday'];
export const ANDROID_RELATIONS = [
  'Assistant',
  'Brother',
  'Child',
  'Domestic partner',
  'Father',
  'Friend',
  'Manager',
  'Mother',
  'Parent',
  'Partner',
  'Referred by',
  'Relative',
  'Sister',
  'Spouse',
];

/** The components, still escaped. Servers that take the value for one text escape its separators. */
export function androidParts(line: Line): Octets[] {
  const parts = line.split(';');
  return parts.length > 1 ? parts : line.value.split('\\;');
}

export function androidMeaning(
  line: Line,
): { field: 'nickname' | 'related' | 'birthday' | 'dates'; label?: string } | undefined {
  const [kind, , type, custom = ''] = androidParts(line);
  const labelIn = (labels: string[]): string | undefined =>
    labels[Number(type) - 1] ?? (line.textOf(custom) || undefined);
  switch (kind) {
    case 'vnd.android.cursor.item/nickname':
      return { field: 'nickname' };
    case ANDROID_RELATION:
      return { field: 'related', label: labelIn(ANDROID_RELATIONS) };
    case ANDROID_EVENT:
      return { field: type === '3' ? 'birthday' : 'dates', label: labelIn(ANDROID_EVENTS) };
    default:
      return undefined;
  }
}
