// Countries under their codes, their names in many languages, and the forms of everyday speech.
import { memoized } from '../../text/memoized.ts';
import { placeKeys } from '../text/words.ts';

const LETTERS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZ'.split('');
/** The languages in which a name is looked up, in order, by whether it is written in Latin letters. */
const LATIN_LANGUAGES = 'en de fr es it pt nl pl sv da nb fi cs hu ro tr hr'.split(' ');
const OTHER_LANGUAGES = 'ru zh ja el uk ko ar he zh-Hant fa hi th bg'.split(' ');

/** What Intl does not know: three-letter codes, and everyday, official and former names. */
const OTHER_NAMES: Record<string, string> = {
  AE: 'UAE, ARE, VAE, Emirates, ОАЭ',
  AR: 'ARG',
  AT: 'AUT',
  AU: 'AUS',
  BA: 'BIH, Bosnia, Bosnien',
  BE: 'BEL',
  BR: 'BRA',
  CA: 'CAN',
  CD: 'DRC, DR Congo, Democratic Republic of the Congo',
  CH: 'CHE, Swiss, Svizra',
  CI: 'Ivory Coast, Elfenbeinküste',
  CN: "CHN, PRC, People's Republic of China, Mainland China, China mainland, VR China, 中华人民共和国, 中国大陆",
  CV: 'Cabo Verde',
  CZ: 'CZE, Czech Republic, Tschechische Republik, Česká republika, République tchèque, República Checa',
  DE: 'DEU, GER, BRD, Bundesrepublik Deutschland, Federal Republic of Germany',
  DK: 'DNK',
  EE: 'EST, Eesti',
  ES: 'ESP, Espanya',
  FI: 'FIN',
  FR: 'FRA',
  GB: 'GBR, Great Britain, Britain, United Kingdom of Great Britain and Northern Ireland, Großbritannien, Grande-Bretagne, Gran Bretaña, Gran Bretagna',
  GR: 'GRC, Hellas, Ellada, Ελλάς',
  HK: 'HKG, Hong Kong, 香港',
  HU: 'HUN',
  IE: 'IRL, Éire, Republic of Ireland',
  IL: 'ISR',
  IN: 'IND, Bharat',
  IT: 'ITA',
  JP: 'JPN, Nippon, Nihon, 日本国',
  KR: 'KOR, Korea, Republic of Korea, 한국',
  LT: 'LTU, Lietuva',
  LU: 'LUX',
  LV: 'LVA, Latvija',
  MK: 'Macedonia, Mazedonien',
  MM: 'Myanmar, Burma',
  MO: 'Macao, Macau',
  MX: 'MEX',
  NL: 'NLD, Holland, Holanda, Hollande, Olanda, Голландия',
  NO: 'NOR',
  NZ: 'NZL, Aotearoa',
  PL: 'POL',
  PS: 'Palestine, Palästina',
  PT: 'PRT',
  RO: 'ROU',
  RU: 'RUS, Russian Federation, Russische Föderation, Rossiya, Российская Федерация, РФ',
  SE: 'SWE',
  SG: 'SGP',
  SK: 'SVK, Slovensko, Slovak Republic',
  SZ: 'Swaziland',
  TR: 'TUR, Turkey',
  TW: 'TWN',
  UA: 'UKR',
  US: 'USA, United States of America, America, Amerika, Vereinigte Staaten von Amerika, EEUU, EUA, США',
  VA: 'Vatican, Holy See',
  ZA: 'ZAF, RSA',
};

/** An address in one of these is in the United Kingdom, but not the other way round. */
const PARTS_OF_UK = new Set(['england', 'scotland', 'wales', 'northernireland', 'schottland', 'nordirland']);

let codesByOtherName: Map<string, string> | undefined;
let english: Intl.DisplayNames | undefined;

function regionNames(language: string): Intl.DisplayNames {
  return new Intl.DisplayNames(language, { type: 'region', fallback: 'none' });
}

function englishName(code: string): string | undefined {
  return (english ??= regionNames('en')).of(code);
}

/** A language's table takes some milliseconds to make, so each is made at first need. */
const codesByName = memoized((language) => {
  const names = regionNames(language);
  const pairs = LETTERS.flatMap((first) => LETTERS.map((second) => first + second));
  return new Map(pairs.flatMap((code) => entriesFor(code, [names.of(code) ?? []].flat())));
});

function entriesFor(code: string, names: readonly string[]): [string, string][] {
  return names.flatMap(placeKeys).map((key) => [key, code]);
}

function codeOf(key: string): string | undefined {
  if (/^[a-z]{2}$/.test(key)) return key.toUpperCase();
  codesByOtherName ??= new Map(
    Object.entries(OTHER_NAMES).flatMap(([code, names]) => entriesFor(code, names.split(', '))),
  );
  let code = codesByOtherName.get(key);
  for (const language of /^[a-z]/.test(key) ? LATIN_LANGUAGES : OTHER_LANGUAGES) {
    code ??= codesByName(language).get(key);
  }
  return code;
}

/** The English name of the country that a text names. A country may have several codes, such as GB and UK. */
export function countryNamed(text: string): string | undefined {
  const [key] = placeKeys(text);
  const code = key && codeOf(key);
  return code ? englishName(code) : undefined;
}

/** The country that an address is in, by its country part, such as "Scotland" or "Deutschland (Germany)". */
export function countryOfAddress(text: string): string | undefined {
  if (placeKeys(text).some((key) => PARTS_OF_UK.has(key))) return englishName('GB');
  return text.split(/[/(,]/, 3).reduce((found, part) => found ?? countryNamed(part), countryNamed(text));
}
