import { nameKeys } from '../../names/place-keys.ts';
import { townNamed } from '../../names/towns.ts';
import { fold, foldWords, spellings, UNSPACED } from '../../text/fold.ts';
import type { Place } from '../outline.ts';
import { remembered } from '../remembered.ts';
import { countryNamed, countryOfAddress } from './countries.ts';
import { statesNamed } from './states.ts';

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
  const keys = nameKeys(wanted);
  if (keys[0] === '') return () => false;
  const country = countryNamed(wanted);
  const states = statesNamed(wanted);
  const countryOf = remembered(countryOfAddress);
  const keysOf = remembered(nameKeys);
  const hasName = hasAnyName(keys);
  const isTown = underOtherName(wanted);
  const code = postalKey(wanted);

  const inCountry = (written: string): boolean =>
    keysOf(written).some((key) => keys.includes(key)) ||
    (country !== undefined && countryOf(written) === country);
  const inState = (region: string, written: string | undefined): boolean =>
    states.some(
      (state) =>
        keysOf(region).some((key) => state.keys.includes(key)) &&
        (written === undefined || countryOf(written) === state.country),
    );
  return ({ locality, region, postal_code, country: written }) =>
    (locality !== undefined && (hasName(locality) || isTown(locality, region, written))) ||
    (region !== undefined && (hasName(region) || inState(region, written))) ||
    (postal_code !== undefined && postalKey(postal_code).startsWith(code)) ||
    (written !== undefined && inCountry(written));
}

/** Munich is München, but Wien is not Vienna, Virginia. */
function underOtherName(wanted: string): (locality: string, region?: string, country?: string) => boolean {
  const town = townNamed(wanted);
  if (town === undefined) return () => false;
  const keys = town.names.flatMap(nameKeys);
  const home = countryNamed(town.countryCode);
  const hasName = hasAnyName(keys);
  const isHome = remembered((country) => countryOfAddress(country) === home);
  const isAbroad = remembered((region) => {
    const states = statesNamed(region);
    return states.length > 0 && states.every(({ country }) => country !== home);
  });
  return (locality, region, country) =>
    hasName(locality) &&
    (country === undefined ? region === undefined || !isAbroad(region) : isHome(country));
}

function hasAnyName(keys: readonly string[]): (name: string) => boolean {
  return remembered((name) => name.split(/[,/(]/).some((part) => startsWithName(part, keys)));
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
