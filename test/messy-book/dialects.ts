// Writes facts as Apple, Google, Android and vCard 4 do, in forms that all six real servers take.
import type { Day, Dialect, Facts, Phone } from './facts.ts';
import { writeNumber } from './places.ts';
import type { Random } from './random.ts';

interface Spelling {
  head: string[];
  email: (address: string) => string;
  phone: (phone: Phone, written: string) => string;
  address: string;
  birthday: (day: Day) => string;
  anniversary: (day: Day) => string[];
  modified: (moment: string) => string;
}

function escape(text = '') {
  return text.replace(/[\\,;]/g, '\\$&').replaceAll('\n', '\\n');
}

function date({ year, month, day }: Day, separator = '-') {
  const monthAndDay = [month, day].map((part) => String(part).padStart(2, '0')).join(separator);
  return year === undefined ? `--${monthAndDay}` : `${year}${separator}${monthAndDay}`;
}

function compact(moment: string) {
  return moment.replace(/[-:]/g, '');
}

const SPELLINGS: Record<Dialect, Spelling> = {
  apple: {
    head: ['VERSION:3.0', 'PRODID:-//Apple Inc.//iPhone OS 17.4//EN'],
    email: (address) => `EMAIL;type=INTERNET;type=HOME:${address}`,
    phone: ({ type }, written) => `TEL;type=${type.toUpperCase()};type=VOICE:${written}`,
    address: 'item1.ADR;type=HOME;type=pref',
    birthday: (day) =>
      day.year
        ? `BDAY;value=date:${date(day)}`
        : `BDAY;X-APPLE-OMIT-YEAR=1604:${date({ ...day, year: 1604 })}`,
    anniversary: (day) => [`item2.X-ABDATE;type=pref:${date(day)}`, 'item2.X-ABLabel:_$!<Anniversary>!$_'],
    modified: (moment) => moment,
  },
  google: {
    head: ['VERSION:3.0'],
    email: (address) => `EMAIL;TYPE=INTERNET:${address}`,
    phone: ({ type }, written) => `TEL;TYPE=${type.toUpperCase()}:${written}`,
    address: 'ADR;TYPE=HOME',
    birthday: (day) => `BDAY:${date(day, '')}`,
    anniversary: (day) => [`item1.X-ABDATE:${date(day, '')}`, 'item1.X-ABLabel:Anniversary'],
    modified: (moment) => moment,
  },
  android: {
    head: ['VERSION:3.0'],
    email: (address) => `EMAIL:${address}`,
    phone: ({ type }, written) => `TEL${type === 'cell' ? ';TYPE=CELL' : ''}:${written}`,
    address: 'ADR',
    // Some apps store a birthday as it was typed. Past the 12th it has one reading.
    birthday: (day) =>
      day.year && day.day > 24 ? `BDAY:${date(day).split('-').reverse().join('.')}` : `BDAY:${date(day)}`,
    anniversary: (day) => [
      `X-ANDROID-CUSTOM:vnd.android.cursor.item/contact_event;${date(day)};1;;;;;;;;;;;;;`,
    ],
    modified: compact,
  },
  v4: {
    head: ['VERSION:4.0'],
    email: (address) => `EMAIL;TYPE=home:${address}`,
    phone: ({ type, callingCode, national }) => `TEL;VALUE=uri;TYPE=${type}:tel:+${callingCode}-${national}`,
    address: 'ADR;TYPE=home',
    birthday: (day) => `BDAY:${date(day, '')}`,
    anniversary: (day) => [`ANNIVERSARY:${date(day, '')}`],
    modified: compact,
  },
};

function cardOf(lines: (string | false | undefined)[]) {
  return ['BEGIN:VCARD', ...lines.filter(Boolean), 'END:VCARD', ''].join('\r\n');
}

export function writeContact(facts: Facts, random: Random) {
  const spelling = SPELLINGS[facts.dialect];
  const { address: home, birthday, anniversary, organization, title, note, categories, modified } = facts;
  const place = home && [home.street, home.locality, home.region, home.postalCode, home.country];
  return cardOf([
    ...spelling.head,
    `UID:${facts.uid}`,
    `FN:${escape(facts.name)}`,
    `N:${escape(facts.family)};${escape(facts.given)};;;${escape(facts.suffix)}`,
    organization && `ORG:${escape(organization)}`,
    title && `TITLE:${escape(title)}`,
    ...facts.emails.map(spelling.email),
    ...facts.phones.map((phone) => spelling.phone(phone, writeNumber(phone, random))),
    place && `${spelling.address}:;;${place.map(escape).join(';')}`,
    birthday && spelling.birthday(birthday),
    facts.birthdayText && `BDAY;VALUE=text:${facts.birthdayText}`,
    ...(anniversary ? spelling.anniversary(anniversary) : []),
    facts.deceased && 'DEATHDATE:20230210',
    note && `NOTE:${escape(note)}`,
    categories.length > 0 && `CATEGORIES:${categories.map(escape).join(',')}`,
    modified && `REV:${spelling.modified(modified)}`,
  ]);
}

export function writeGroup(group: { uid: string; name: string; convention: string; members: Facts[] }) {
  const prefix = group.convention === 'apple' ? 'X-ADDRESSBOOKSERVER-' : '';
  return cardOf([
    prefix ? 'VERSION:3.0' : 'VERSION:4.0',
    `UID:${group.uid}`,
    `FN:${escape(group.name)}`,
    `N:${escape(group.name)};;;;`,
    `${prefix}KIND:group`,
    ...group.members.map(({ uid }) => `${prefix}MEMBER:urn:uuid:${uid}`),
  ]);
}
