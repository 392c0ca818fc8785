// Every field of a contact. Reading, editing, argument checks, search and the wording of a change derive from
// these rows. So do the tools' schemas: a new field is one row here, and `npm run generate`.
import type { Row } from './row.ts';

const NAME = { weight: 1, isName: true } as const;
const OTHER_NAME = { weight: 0.88, isName: true } as const;
const PHONETIC_NAME = { weight: 0.78, isName: true } as const;
const JOB = { weight: 0.45 } as const;
const LEAST = { weight: 0.26 } as const;
const LINK = { weight: 0.2 } as const;
const ON_REQUEST = { ...LEAST, onRequest: true } as const;

const SORT_KEYS = {
  parameters: ['SORT-AS'],
  properties: ['SORT-STRING', 'X-EVOLUTION-FILE-AS', 'X-FILE-AS'],
} as const;
const ACCOUNT_DETAILS = { parameters: ['X-USER', 'X-USERID', 'X-DISPLAYNAME', 'USERNAME'] } as const;

export const FIELDS = {
  formatted_name: { kind: 'display-name', properties: ['FN'], companions: SORT_KEYS, search: NAME },
  family_name: {
    kind: 'name-part',
    properties: ['N'],
    keptOnChange: ['X-PRONUNCIATION-LAST-NAME'],
    search: NAME,
  },
  given_name: { kind: 'name-part', properties: ['N'], keptOnChange: ['X-PRONUNCIATION-FIRST-NAME'] },
  additional_names: { kind: 'name-part', properties: ['N'], keptOnChange: ['X-PHONETIC-MIDDLE-NAME'] },
  name_prefix: { kind: 'name-part', properties: ['N'] },
  name_suffix: { kind: 'name-part', properties: ['N'] },
  maiden_name: {
    kind: 'text',
    properties: ['X-MAIDENNAME', 'X-MAIDEN-NAME'],
    search: OTHER_NAME,
  },
  phonetic_given_name: {
    kind: 'text',
    properties: ['X-PHONETIC-FIRST-NAME'],
    pronounces: 'given_name',
    search: { ...PHONETIC_NAME, also: ['X-PHONETIC-MIDDLE-NAME'] },
  },
  phonetic_family_name: {
    kind: 'text',
    properties: ['X-PHONETIC-LAST-NAME'],
    pronounces: 'family_name',
    search: { ...PHONETIC_NAME, also: ['SORT-STRING'] },
  },
  nickname: { kind: 'nickname', properties: ['NICKNAME'], search: OTHER_NAME },
  organization: {
    kind: 'organization',
    properties: ['ORG'],
    companions: { parameters: ['SORT-AS'] },
    keptOnChange: ['X-PHONETIC-ORG'],
    search: { weight: 0.52, also: ['X-PHONETIC-ORG'] },
  },
  department: { kind: 'organization', properties: ['ORG'] },
  title: { kind: 'text', properties: ['TITLE'], search: JOB },
  role: { kind: 'text', properties: ['ROLE'], search: JOB },
  other_jobs: { kind: 'jobs', properties: ['ORG', 'TITLE', 'ROLE'] },
  note: { kind: 'note', properties: ['NOTE'], search: LEAST },
  birthday: { kind: 'date', properties: ['BDAY'], keptOnChange: ['X-ALTBDAY'], search: ON_REQUEST },
  anniversary: {
    kind: 'date',
    properties: [
      'ANNIVERSARY',
      'X-ANNIVERSARY',
      'X-MS-ANNIVERSARY',
      'X-EVOLUTION-ANNIVERSARY',
      'X-KADDRESSBOOK-X-ANNIVERSARY',
    ],
  },
  emails: { kind: 'entries', format: 'email', properties: ['EMAIL'], search: { weight: 0.68 } },
  phones: {
    kind: 'entries',
    format: 'phone',
    properties: ['TEL', 'X-MS-TEL'],
    companions: { parameters: ['WAID', 'X-EVOLUTION-E164'] },
    search: { weight: 0.6 },
  },
  urls: { kind: 'entries', format: 'url', properties: ['URL'], search: LINK },
  instant_messaging: {
    kind: 'entries',
    format: 'messaging',
    properties: ['IMPP', 'X-MS-IMADDRESS'],
    labelled: [
      ['X-AIM', 'AIM'],
      ['X-GADUGADU', 'Gadu-Gadu'],
      ['X-GOOGLE-TALK', 'Google Talk'],
      ['X-GROUPWISE', 'GroupWise'],
      ['X-GTALK', 'Google Talk'],
      ['X-ICQ', 'ICQ'],
      ['X-JABBER', 'Jabber'],
      ['X-MATRIX', 'Matrix'],
      ['X-MSN', 'MSN'],
      ['X-QQ', 'QQ'],
      ['X-SIP', 'SIP'],
      ['X-SKYPE', 'Skype'],
      ['X-SKYPE-USERNAME', 'Skype'],
      ['X-YAHOO', 'Yahoo'],
    ],
    companions: ACCOUNT_DETAILS,
    search: LINK,
  },
  social_profiles: {
    kind: 'entries',
    format: 'profile',
    properties: ['X-SOCIALPROFILE', 'SOCIALPROFILE'],
    labelled: [
      ['X-FACEBOOK', 'Facebook'],
      ['X-INSTAGRAM', 'Instagram'],
      ['X-LINKEDIN', 'LinkedIn'],
      ['X-MASTODON', 'Mastodon'],
      ['X-TWITTER', 'Twitter'],
    ],
    companions: ACCOUNT_DETAILS,
    search: LEAST,
  },
  related: {
    kind: 'entries',
    format: 'relation',
    properties: ['RELATED', 'X-ABRELATEDNAMES'],
    labelled: [
      ['X-SPOUSE', 'Spouse'],
      ['X-MANAGER', 'Manager'],
      ['X-ASSISTANT', 'Assistant'],
      ['X-EVOLUTION-SPOUSE', 'Spouse'],
      ['X-EVOLUTION-MANAGER', 'Manager'],
      ['X-EVOLUTION-ASSISTANT', 'Assistant'],
      ['X-MS-SPOUSE', 'Spouse'],
      ['X-MS-MANAGER', 'Manager'],
      ['X-MS-ASSISTANT', 'Assistant'],
      ['X-MS-CHILD', 'Child'],
      ['X-KADDRESSBOOK-X-SPOUSESNAME', 'Spouse'],
      ['X-KADDRESSBOOK-X-MANAGERSNAME', 'Manager'],
      ['X-KADDRESSBOOK-X-ASSISTANTSNAME', 'Assistant'],
    ],
    search: { weight: 0.3, eachProperty: true, also: ['X-ANDROID-CUSTOM'] },
  },
  addresses: {
    kind: 'addresses',
    properties: ['ADR', 'LABEL'],
    companions: {
      parameters: ['LABEL', 'JSCOMPS', 'GEO', 'TZ', 'CC'],
      properties: ['LABEL', 'GEO', 'TZ', 'X-ABADR', 'X-APPLE-SUBLOCALITY', 'X-APPLE-SUBADMINISTRATIVEAREA'],
    },
    search: { weight: 0.39 },
  },
  dates: { kind: 'dates', properties: ['X-ABDATE'], labelled: [['DEATHDATE', 'Death']], search: LEAST },
  categories: { kind: 'categories', properties: ['CATEGORIES'], search: { weight: 0.34 } },
  photo: { kind: 'photo', properties: ['PHOTO'], companions: { properties: ['X-IMAGEHASH', 'X-IMAGETYPE'] } },
  uid: { kind: 'read-only', properties: ['UID'], search: ON_REQUEST },
  modified: { kind: 'read-only', properties: ['REV'] },
  deceased: { kind: 'read-only', properties: ['X-DEATHDATE', 'DEATHPLACE'] },
  // A listing cannot ask for unknown properties, so these are the custom ones that the index has.
  custom_fields: {
    kind: 'custom',
    properties: ['X-CUSTOM', 'X-CUSTOM1', 'X-CUSTOM2', 'X-CUSTOM3', 'X-CUSTOM4', 'X-MS-TEXT'],
    search: { ...LEAST, eachProperty: true },
  },
} as const satisfies Record<string, Row>;
