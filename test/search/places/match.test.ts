import { expect, test } from 'vitest';
import { countryNamed, countryOfAddress } from '../../../src/search/places/countries.ts';
import { isInPlace } from '../../../src/search/places/match.ts';

test.each([
  [
    'Germany',
    'DE|de|DEU|Deutschland|DEUTSCHLAND|Allemagne|Alemania|Niemcy|Германия|德国|ドイツ|Γερμανία|BRD',
  ],
  ['United States', 'US|USA|U.S.A.|the United States|United States of America|Etats-Unis|EE. UU.|США|美国'],
  ['United Kingdom', 'GB|UK|U.K.|Great Britain|Grossbritannien|Vereinigtes Koenigreich|Royaume-Uni'],
  ['Austria', 'AT|Österreich|Oesterreich|Osterreich|Autriche'],
  ['Netherlands', 'NL|Holland|The Netherlands|Nederland|die Niederlande'],
  ['Switzerland', 'CH|Schweiz|Suisse|Svizzera'],
  ['Spain', 'ES|España|Espana'],
  ['Russia', 'RU|Россия|Russian Federation|Russland'],
  ['Czechia', 'CZ|Czech Republic|Česko'],
  ['Ukraine', 'UA|Україна|Украина'],
  ['St. Lucia', 'Saint Lucia|St Lucia'],
  ['Trinidad & Tobago', 'Trinidad and Tobago'],
])('%s is also %s', (country, names) => {
  for (const name of names.split('|')) expect(countryNamed(name), name).toBe(country);
});

test('what is no country is none, and a part of a country is in it', () => {
  for (const text of ['Berlin', 'XX', '', '...', '10115', 'constructor', 'Scotland']) {
    expect(countryNamed(text), text).toBeUndefined();
  }
  expect(countryOfAddress('Scotland')).toBe('United Kingdom');
  expect(countryOfAddress('Schweiz / Suisse')).toBe('Switzerland');
});

test.each([
  ['berlin', { locality: 'Berlin-Kreuzberg' }],
  ['Berlin', { locality: '10115 Berlin' }],
  ['Berlin', { locality: 'Mitte, Berlin' }],
  ['Frankfurt', { locality: 'Frankfurt (Oder)' }],
  ['frankfurt am main', { locality: 'Frankfurt am Main' }],
  ['Muenchen', { locality: 'München' }],
  ['Munchen', { locality: 'München' }],
  ['München', { locality: 'Muenchen' }],
  ['Munich', { locality: 'München', region: 'Bayern', country: 'DE' }],
  ['Köln', { locality: 'Cologne' }],
  ['Moscow, Russia', { locality: 'г. Москва' }],
  ['St. Petersburg', { locality: 'Санкт-Петербург', country: 'Россия' }],
  ['Beijing', { locality: '北京市' }],
  ['NYC', { locality: 'New York', region: 'NY' }],
  ['Vienna', { locality: 'Vienna', region: 'VA' }],
  ['sao paulo', { locality: 'São Paulo' }],
  ['St. Louis', { locality: 'Saint Louis' }],
  ['The Hague', { locality: 'The Hague' }],
  ['London', { region: 'Greater London' }],
  ['москва', { locality: 'г. Москва' }],
  ['北京', { locality: '北京市' }],
  ['Bayern', { region: 'Bayern' }],
  ['California', { region: 'CA', country: 'USA' }],
  ['TX', { region: 'Texas' }],
  ['101', { postal_code: '10115' }],
  ['10115', { postal_code: 'D-10115' }],
  ['sw1a1', { postal_code: 'SW1A 1AA' }],
  ['SW1A 1AA', { postal_code: 'sw1a1aa' }],
  ['Germany', { country: 'DE' }],
  ['UK', { country: 'England' }],
  ['Scotland', { country: 'Scotland' }],
  ['Narnia', { country: 'narnia' }],
  ['Portland, Oregon', { locality: 'Portland', region: 'OR' }],
  ['Berlin, Germany', { locality: 'Berlin' }],
  ['Berlin, DE', { locality: 'Berlin' }],
  ['10115 Berlin', { locality: 'Berlin', postal_code: '10115' }],
])('%s finds %j', (wanted, place) => expect(isInPlace(wanted)(place)).toBe(true));

test.each([
  ['Berlin', { locality: 'Überlingen' }],
  ['Bern', { locality: 'Bernau' }],
  ['Berlin', { locality: 'Bernau bei Berlin' }],
  ['York', { locality: 'New York' }],
  ['Wien', { locality: 'Vienna', region: 'VA' }],
  ['Αθήνα', { locality: 'Athens', country: 'USA' }],
  ['Rome', { locality: 'Romanshorn' }],
  ['Mexico', { region: 'New Mexico', country: 'USA' }],
  ['DE', { locality: 'De Pere', country: 'USA' }],
  ['US', { country: 'Australia' }],
  ['Niger', { country: 'Nigeria' }],
  ['Ireland', { country: 'Northern Ireland' }],
  ['Scotland', { country: 'United Kingdom' }],
  ['Washington', { region: 'WA', country: 'Australia' }],
  ['115', { postal_code: '10115' }],
  ['Portland, Oregon', { locality: 'Portland', region: 'ME' }],
  ['Berlin, Germany', { locality: 'Berlin', country: 'USA' }],
  ['Springfield, IL', { locality: 'Springfield', region: 'MA' }],
  ['-', { locality: 'Berlin', postal_code: '10115' }],
])('%s does not find %j', (wanted, place) => expect(isInPlace(wanted)(place)).toBe(false));
