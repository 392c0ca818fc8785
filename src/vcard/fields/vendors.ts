import type { Line } from '../syntax/line.ts';

export type EntryField = 'emails' | 'phones' | 'urls' | 'instant_messaging' | 'related';

/** What a property holds, whichever client spelled it. */
export interface Meaning {
  readonly field: EntryField | 'addresses' | 'nicknames' | 'birthday' | 'anniversary' | 'dates';
  /** The label that the spelling implies. */
  readonly label?: string;
  /** The component that holds the value, when that is not the whole line. */
  readonly component?: number;
}

const MEANINGS = new Map<string, Meaning>([
  ['EMAIL', { field: 'emails' }],
  ['TEL', { field: 'phones' }],
  ['X-MS-TEL', { field: 'phones' }],
  ['ADR', { field: 'addresses' }],
  ['URL', { field: 'urls' }],
  ['NICKNAME', { field: 'nicknames' }],
  ['IMPP', { field: 'instant_messaging' }],
  ['X-MS-IMADDRESS', { field: 'instant_messaging' }],
  ['X-AIM', { field: 'instant_messaging', label: 'AIM' }],
  ['X-GADUGADU', { field: 'instant_messaging', label: 'Gadu-Gadu' }],
  ['X-GOOGLE-TALK', { field: 'instant_messaging', label: 'Google Talk' }],
  ['X-GROUPWISE', { field: 'instant_messaging', label: 'GroupWise' }],
  ['X-GTALK', { field: 'instant_messaging', label: 'Google Talk' }],
  ['X-ICQ', { field: 'instant_messaging', label: 'ICQ' }],
  ['X-JABBER', { field: 'instant_messaging', label: 'Jabber' }],
  ['X-MATRIX', { field: 'instant_messaging', label: 'Matrix' }],
  ['X-MSN', { field: 'instant_messaging', label: 'MSN' }],
  ['X-QQ', { field: 'instant_messaging', label: 'QQ' }],
  ['X-SIP', { field: 'instant_messaging', label: 'SIP' }],
  ['X-SKYPE', { field: 'instant_messaging', label: 'Skype' }],
  ['X-SKYPE-USERNAME', { field: 'instant_messaging', label: 'Skype' }],
  ['X-YAHOO', { field: 'instant_messaging', label: 'Yahoo' }],
  ['RELATED', { field: 'related' }],
  ['X-ABRELATEDNAMES', { field: 'related' }],
  ['X-SPOUSE', { field: 'related', label: 'Spouse' }],
  ['X-MS-SPOUSE', { field: 'related', label: 'Spouse' }],
  ['X-EVOLUTION-SPOUSE', { field: 'related', label: 'Spouse' }],
  ['X-KADDRESSBOOK-X-SPOUSESNAME', { field: 'related', label: 'Spouse' }],
  ['X-MANAGER', { field: 'related', label: 'Manager' }],
  ['X-MS-MANAGER', { field: 'related', label: 'Manager' }],
  ['X-EVOLUTION-MANAGER', { field: 'related', label: 'Manager' }],
  ['X-KADDRESSBOOK-X-MANAGERSNAME', { field: 'related', label: 'Manager' }],
  ['X-ASSISTANT', { field: 'related', label: 'Assistant' }],
  ['X-MS-ASSISTANT', { field: 'related', label: 'Assistant' }],
  ['X-EVOLUTION-ASSISTANT', { field: 'related', label: 'Assistant' }],
  ['X-KADDRESSBOOK-X-ASSISTANTSNAME', { field: 'related', label: 'Assistant' }],
  ['X-MS-CHILD', { field: 'related', label: 'Child' }],
  ['BDAY', { field: 'birthday', label: 'Birthday' }],
  ['ANNIVERSARY', { field: 'anniversary', label: 'Anniversary' }],
  ['X-ANNIVERSARY', { field: 'anniversary', label: 'Anniversary' }],
  ['X-MS-ANNIVERSARY', { field: 'anniversary', label: 'Anniversary' }],
  ['X-EVOLUTION-ANNIVERSARY', { field: 'anniversary', label: 'Anniversary' }],
  ['X-KADDRESSBOOK-X-ANNIVERSARY', { field: 'anniversary', label: 'Anniversary' }],
  ['X-ABDATE', { field: 'dates' }],
  ['DEATHDATE', { field: 'dates', label: 'Death' }],
]);

/** Every spelling of the properties that hold a field. */
export function propertiesOf(field: Meaning['field']): string[] {
  return [...MEANINGS].filter(([, meaning]) => meaning.field === field).map(([name]) => name);
}

export const ANDROID = 'X-ANDROID-CUSTOM';

// Android numbers its types from 1. Type 0 has its label in the next component.
const ANDROID_EVENTS = ['Anniversary', 'Other', 'Birthday'];
const ANDROID_RELATIONS = [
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

export function meaningOf(line: Line): Meaning | undefined {
  if (line.name !== ANDROID) return MEANINGS.get(line.name);
  const [kind, , type, custom] = line.components;
  const labelIn = (labels: string[]): string | undefined => labels[Number(type) - 1] ?? (custom || undefined);
  switch (kind) {
    case 'vnd.android.cursor.item/nickname':
      return { field: 'nicknames', component: 1 };
    case 'vnd.android.cursor.item/relation':
      return { field: 'related', component: 1, label: labelIn(ANDROID_RELATIONS) };
    case 'vnd.android.cursor.item/contact_event':
      return { field: type === '3' ? 'birthday' : 'dates', component: 1, label: labelIn(ANDROID_EVENTS) };
    default:
      return undefined;
  }
}

/** The text of a line's value, or of the component that holds it. */
export function valueText(line: Line): string {
  const component = meaningOf(line)?.component;
  return component === undefined ? line.text : (line.components[component] ?? '');
}
