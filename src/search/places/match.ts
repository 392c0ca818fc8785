import type { Address } from '../../vcard/fields/model.ts';
import { placeKeys } from '../text/words.ts';
import { townNamed } from './towns.ts';
import { fold, foldWords, spellings, UNSPACED } from '../text/fold.ts';
import { countryNamed, countryOfAddress } from './countries.ts';
import { statesNamed } from './states.ts';

export type Place = Pick<Address, 'locality' | 'region' | 'postal_code' | 'country'>;

type PlaceTest = (place: Place) => boolean;

/** What may stand before a town's name: a postal code, an article, or its kind. */
const BEFORE_NAME = /^(?:(?:[a-z]{1,2}-)?\d[\d -]{0,9}|the |greater |city of |г[ -]|город )/;
/** The D of D-10115. */
const COUNTRY_PREFIX = /^[a-z]{1,2}-(?=\d)/;

/** A test for the addresses in a place. "Portland, OR" and "10115 Berlin" need both parts in one address. */
export function isInPlace(wanted: string): PlaceTest {
  const whole = isIn(wanted);
  const [first, ...further] = wanted.split(/,|(?<=\d) (?=\p{L}{3})/u).filter((part) => part.trim() !== '');
  if (first === undefined || further.length === 0) return whole;
  const parts = [isIn(first), ...further.map(mayBeIn)];
  return (place) => whole(place) || parts.every((test) => test(place));
}

/** People leave out their own country, so an address without one does not contradict "Berlin, Germany". */
function mayBeIn(wanted: string): PlaceTest {
  const test = isIn(wanted);
  if (countryNamed(wanted) === undefined) return test;
  // IL is Israel and Illinois, which another region does contradict.
  const mayBeState = statesNamed(wanted).length > 0;
  return (place) =>
    test(place) || (place.country === undefined && !(mayBeState && place.region !== undefined));
}

function isIn(wanted: string): PlaceTest {
  const keys = placeKeys(wanted);
  if (keys[0] === '') return () => false;
  const country = countryNamed(wanted);
  const states = statesNamed(wanted);
  const isTown = underOtherName(wanted);
  const code = postalKey(wanted);

  const inCountry = (written: string): boolean =>
    placeKeys(written).some((key) => keys.includes(key)) ||
    (country !== undefined && countryOfAddress(written) === country);
  const inState = (region: string, written: string | undefined): boolean =>
    states.some(
      (state) =>
        placeKeys(region).some((key) => state.keys.includes(key)) &&
        (written === undefined || countryOfAddress(written) === state.country),
    );
  return ({ locality, region, postal_code, country: written }) =>
    (locality !== undefined && (hasName(locality, keys) || isTown(locality, region, written))) ||
    (region !== undefined && (hasName(region, keys) || inState(region, written))) ||
    (postal_code !== undefined && postalKey(postal_code).startsWith(code)) ||
    (written !== undefined && inCountry(written));
}

/** Munich is München, but Wien is not Vienna, Virginia. */
function underOtherName(wanted: string): (locality: string, region?: string, country?: string) => boolean {
  const town = townNamed(wanted);
  if (town === undefined) return () => false;
  const keys = town.names.flatMap(placeKeys);
  const home = countryNamed(town.countryCode);
  const isAbroad = (region: string): boolean => {
    const states = statesNamed(region);
    return states.length > 0 && states.every(({ country }) => country !== home);
  };
  return (locality, region, country) =>
    hasName(locality, keys) &&
    (country === undefined ? region === undefined || !isAbroad(region) : countryOfAddress(country) === home);
}

function hasName(text: string, keys: readonly string[]): boolean {
  return text.split(/[,/(]/).some((part) => startsWithName(part, keys));
}

/**
 * Frankfurt is the start of Frankfurt am Main and Berlin that of Berlin-Mitte, but York is not New York. Two
 * letters are a code, which must be the whole name: DE is not De Pere.
 */
function startsWithName(name: string, keys: readonly string[]): boolean {
  const folded = foldWords(name.replaceAll('&', ' and '));
  return [folded, folded.replace(BEFORE_NAME, '')].flatMap(spellings).some((spelling) => {
    const words = spelling.replace(/^saint\b/, 'st').split(/[ @-]/);
    return keys.some((key) => {
      if (!words.join('').startsWith(key)) return false;
      if (UNSPACED.test(key)) return true;
      let start = '';
      return key.length <= 2 ? words.join('') === key : words.some((word) => (start += word) === key);
    });
  });
}

function postalKey(code: string): string {
  if (/^\d+$/.test(code)) return code;
  return fold(code)
    .trim()
    .replace(COUNTRY_PREFIX, '')
    .replace(/[\s〒-]/g, '');
}
