import assert from 'node:assert/strict';
import type { Address, Phone } from './facts.ts';
import type { Random } from './random.ts';

interface Country {
  spellings: string[];
  callingCode: string;
  /** How national numbers begin. Seven digits follow. */
  mobile: string;
  landline: string;
  /** Locality, postal code with `#` for any digit, and region. */
  towns: [string, string, string?][];
  streets: string[];
}

// oxfmt-ignore
const COUNTRIES: Record<string, Country> = {
  DE: {
    spellings: ['Germany', 'Deutschland', 'DE', 'germany', 'Allemagne'], callingCode: '49', mobile: '171', landline: '30',
    towns: [['Berlin', '10###'], ['München', '80###', 'Bayern'], ['Hamburg', '20###'], ['Köln', '50###'], ['Potsdam', '144##', 'Brandenburg'], ['Überlingen', '88662']],
    streets: ['Berliner Straße', 'Hauptstraße', 'Lindenallee', 'Hamburger Allee', 'Am Markt', 'Berliner Platz'],
  },
  AT: {
    spellings: ['Austria', 'Österreich', 'AT'], callingCode: '43', mobile: '664', landline: '1',
    towns: [['Wien', '1##0'], ['Graz', '80#0', 'Steiermark']], streets: ['Ringstraße', 'Berliner Ring'],
  },
  CH: {
    spellings: ['Switzerland', 'Schweiz', 'Suisse', 'CH'], callingCode: '41', mobile: '79', landline: '44',
    towns: [['Zürich', '80##'], ['Bern', '30##']], streets: ['Seestrasse', 'Bahnhofstrasse'],
  },
  US: {
    spellings: ['USA', 'United States', 'US', 'United States of America', 'U.S.A.'], callingCode: '1', mobile: '415', landline: '212',
    towns: [['New York', '100##', 'NY'], ['San Francisco', '941##', 'CA'], ['Austin', '787##', 'TX'], ['Portland', '972##', 'OR']],
    streets: ['Main Street', 'Oak Avenue', 'Berlin Turnpike', 'London Road'],
  },
  GB: {
    spellings: ['United Kingdom', 'UK', 'GB', 'Great Britain'], callingCode: '44', mobile: '771', landline: '207',
    towns: [['London', 'SW# #AB'], ['York', 'YO# #DE'], ['Bristol', 'BS# #FG']], streets: ['High Street', 'London Road', 'Mill Lane'],
  },
  ES: {
    spellings: ['Spain', 'España', 'ES', 'Spanien'], callingCode: '34', mobile: '61', landline: '91',
    towns: [['Madrid', '280##'], ['Málaga', '290##', 'Andalucía']], streets: ['Calle Mayor', 'Calle de Berlín'],
  },
  MX: {
    spellings: ['Mexico', 'México', 'MX'], callingCode: '52', mobile: '551', landline: '333',
    towns: [['Guadalajara', '44###', 'Jalisco']], streets: ['Avenida Juárez'],
  },
  RU: {
    spellings: ['Russia', 'Россия', 'RU'], callingCode: '7', mobile: '916', landline: '495',
    towns: [['Москва', '101###'], ['Казань', '420###']], streets: ['Тверская улица'],
  },
  GR: {
    spellings: ['Greece', 'Ελλάδα', 'GR'], callingCode: '30', mobile: '694', landline: '210',
    towns: [['Αθήνα', '105 ##']], streets: ['Ερμού'],
  },
  CN: {
    spellings: ['China', '中国', 'CN'], callingCode: '86', mobile: '1380', landline: '106',
    towns: [['北京', '100###'], ['Shanghai', '200###']], streets: ['Nanjing Road'],
  },
};

function countryOf(code: string) {
  const country = COUNTRIES[code];
  assert.ok(country);
  return country;
}

export function addressIn(countryCode: string, random: Random): Address {
  const { towns, streets, spellings } = countryOf(countryCode);
  const [locality, postalCode, region] = random.pickSkewed(towns);
  return {
    street: `${random.pick(streets)} ${random.between(1, 120)}`,
    locality,
    region,
    postalCode: postalCode.replaceAll('#', () => random.digits(1)),
    countryCode,
    country: random.chance(0.9) ? random.pickSkewed(spellings) : undefined,
  };
}

export function phoneIn(countryCode: string, type: Phone['type'], random: Random): Phone {
  const { callingCode, mobile, landline } = countryOf(countryCode);
  const subscriber = `${random.between(2, 9)}${random.digits(6)}`;
  return { callingCode, national: (type === 'cell' ? mobile : landline) + subscriber, type };
}

/** One of the ways in which people write a number. */
export function writeNumber({ callingCode, national }: Phone, random: Random) {
  const [area, first, last] = [national.slice(0, -7), national.slice(-7, -4), national.slice(-4)];
  const trunk = ['49', '43', '41', '44'].includes(callingCode) ? '0' : '';
  return random.pick([
    `+${callingCode}${national}`,
    `+${callingCode} ${area} ${first} ${last}`,
    `+${callingCode} (${area}) ${first}-${last}`,
    `00${callingCode} ${area} ${first}${last}`,
    trunk ? `${trunk}${area} / ${first} ${last}` : `(${area}) ${first}-${last}`,
  ]);
}
