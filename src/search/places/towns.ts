// Towns that are often written under another language's name. Intl knows only countries.
import { placeKeys } from '../text/words.ts';

/** By country code. Semicolons part the towns, and commas the names of one. */
const TOWNS: Record<string, string> = {
  AT: 'Wien, Vienna, Viena, Вена',
  BE: `Bruxelles, Brussel, Brussels, Brüssel, Bruselas; Antwerpen, Antwerp, Anvers, Amberes; Gent, Ghent, Gand;
    Brugge, Bruges, Brügge; Liège, Luik, Lüttich`,
  BG: 'София, Sofia',
  BY: 'Минск, Мінск, Minsk',
  CH: 'Genève, Geneva, Genf, Ginebra, Ginevra; Basel, Bâle, Basle; Bern, Berne; Luzern, Lucerne; Zürich, Zurigo',
  CN: `北京, Beijing, Peking, Pékin; 上海, Shanghai, Schanghai; 广州, Guangzhou; 深圳, Shenzhen; 成都, Chengdu;
    杭州, Hangzhou; 南京, Nanjing; 武汉, Wuhan; 西安, Xi'an; 天津, Tianjin; 重庆, Chongqing`,
  CZ: 'Praha, Prague, Prag, Praga, Прага',
  DE: `München, Munich, Мюнхен; Köln, Cologne, Colonia, Кёльн; Nürnberg, Nuremberg; Hannover, Hanover;
    Braunschweig, Brunswick; Aachen, Aix-la-Chapelle; Berlin, Berlino, Берлин; Hamburg, Hambourg, Hamburgo, Гамбург`,
  DK: 'København, Copenhagen, Kopenhagen, Copenhague',
  EG: 'القاهرة, Cairo, Kairo, Le Caire',
  ES: 'Sevilla, Seville; Zaragoza, Saragossa; San Sebastián, Donostia; Barcelona, Barcelone, Барселона; Madrid, Мадрид',
  FI: 'Helsinki, Helsingfors',
  FR: 'Paris, Parigi, Париж; Strasbourg, Straßburg; Marseille, Marseilles, Marsella; Lyon, Lyons; Nice, Nizza, Niza',
  GB: 'London, Londres, Londra, Лондон; Edinburgh, Edimburgo',
  GR: `Αθήνα, Athens, Athina, Athen, Athènes, Atenas; Θεσσαλονίκη, Thessaloniki, Salonica, Saloniki;
    Πάτρα, Patras, Patra; Ηράκλειο, Heraklion, Iraklio; Πειραιάς, Piraeus, Piräus`,
  IL: 'ירושלים, Jerusalem; תל אביב, Tel Aviv; חיפה, Haifa',
  IN: 'Mumbai, Bombay; Kolkata, Calcutta; Chennai, Madras; Bengaluru, Bangalore',
  IT: `Roma, Rome, Rom, Рим; Milano, Milan, Mailand; Napoli, Naples, Neapel, Nápoles; Torino, Turin;
    Firenze, Florence, Florenz, Florencia; Venezia, Venice, Venedig, Venise, Venecia; Genova, Genoa, Genua;
    Padova, Padua; Bolzano, Bozen`,
  JP: '東京, Tokyo, Tokio; 大阪, Osaka; 京都, Kyoto; 横浜, Yokohama; 名古屋, Nagoya; 札幌, Sapporo; 福岡, Fukuoka',
  KR: '서울, Seoul; 부산, Busan',
  MX: 'Ciudad de México, Mexico City, Mexiko-Stadt, CDMX',
  NL: "Den Haag, The Hague, 's-Gravenhage, La Haye, La Haya",
  PL: 'Warszawa, Warsaw, Warschau, Varsovie, Varsovia, Варшава; Kraków, Cracow, Krakau; Wrocław, Breslau; Gdańsk, Danzig',
  PT: 'Lisboa, Lisbon, Lissabon, Lisbonne; Porto, Oporto',
  RO: 'București, Bucharest, Bukarest',
  RS: 'Београд, Beograd, Belgrade, Belgrad',
  RU: `Москва, Moscow, Moskva, Moskau, Moscou, Moscú; Новосибирск, Novosibirsk; Казань, Kazan;
    Санкт-Петербург, Saint Petersburg, Sankt Petersburg, San Petersburgo; Екатеринбург, Yekaterinburg, Ekaterinburg`,
  SE: 'Göteborg, Gothenburg',
  TH: 'กรุงเทพมหานคร, Bangkok',
  TW: '台北, 臺北, Taipei',
  UA: 'Київ, Киев, Kyiv, Kiev, Kiew; Львів, Львов, Lviv, Lemberg; Одеса, Одесса, Odesa, Odessa; Харків, Харьков, Kharkiv',
  US: 'New York, New York City, NYC, Nueva York, Нью-Йорк',
};

export interface Town {
  countryCode: string;
  names: string[];
}

let townsByKey: Map<string, Town> | undefined;

function readTowns(): Map<string, Town> {
  return new Map(
    Object.entries(TOWNS).flatMap(([countryCode, towns]) =>
      towns.split(/;\s+/).flatMap((line) => {
        const town = { countryCode, names: line.split(', ') };
        return town.names.flatMap(placeKeys).map((key) => [key, town] as const);
      }),
    ),
  );
}

/** The town that has this name among others. */
export function townNamed(text: string): Town | undefined {
  const [key = ''] = placeKeys(text);
  return (townsByKey ??= readTowns()).get(key);
}
