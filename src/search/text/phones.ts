import type { PhoneNumber } from 'libphonenumber-js/min';
import { fold } from './fold.ts';

export interface WrittenNumber {
  plus: boolean;
  digits: string;
  extension: string;
}

/** What libphonenumber-js knows about countries. */
export interface NumberingPlan {
  callingCodes: ReadonlySet<string>;
  parse(text: string, callingCode?: string): PhoneNumber | undefined;
}

export const EXTENSION_MARK = /(?:;? ?(?:extension|extn?|durchwahl|dw|poste|доб)[.:=]?|[xpw#,;~])/;
const ONLY_EXTENSION = new RegExp(`^(?:${EXTENSION_MARK.source}[\\d ,;#)-]*)?$`);
/** Most numbers are written so, and are read far sooner for it. */
const PLAIN_NUMBER = /^\+?\d[\d ()./-]*$/;
export const EXIT_CODE = /^(?:0011|00|011)/;
/** Every way of writing one number ends in the same digits. */
export const TAIL_DIGITS = 6;
/** With fewer digits, a number that lacks its plus is more likely a national one. */
const MIN_BARE_INTERNATIONAL_DIGITS = 11;

/** `numeric` says that the text holds a number and nothing else. */
export function readNumber(text: string): WrittenNumber & { numeric: boolean } {
  if (PLAIN_NUMBER.test(text))
    return { plus: text.startsWith('+'), digits: text.replace(/\D/g, ''), extension: '', numeric: true };
  const folded = fold(text)
    .replace(/[\u2010-\u2015\u2212\u30fc]/g, '-')
    .trim();
  const context = /;phone-context=(\+[\d.-]*)?[^;]*/.exec(folded);
  const written = context ? folded.replace(context[0], '') : folded;
  const [whole = '', before = '', number = ''] = /^(\D*)([\d\s()[\]./-]*)/.exec(written) ?? [];
  const after = written.slice(whole.length);
  const prefix = before.includes('+') ? '+' : (context?.[1] ?? '');
  return {
    plus: prefix !== '',
    digits: (prefix + number).replace(/\D/g, ''),
    extension: after.replace(/\D/g, ''),
    numeric: number !== '' && /^(?:tel:)?[\s(+[]*$/.test(before) && ONLY_EXTENSION.test(after),
  };
}

let loaded: Promise<NumberingPlan> | undefined;

export function loadNumberingPlan(): Promise<NumberingPlan> {
  return (loaded ??= readNumberingPlan());
}

async function readNumberingPlan(): Promise<NumberingPlan> {
  const { getCountries, getCountryCallingCode, parsePhoneNumberFromString } =
    await import('libphonenumber-js/min');
  return {
    callingCodes: new Set(getCountries().map((country) => getCountryCallingCode(country))),
    parse: (text, defaultCallingCode) => parsePhoneNumberFromString(text, { defaultCallingCode }),
  };
}

function internationalReading(plan: NumberingPlan, { plus, digits }: WrittenNumber): PhoneNumber | undefined {
  if (plus) return plan.parse(`+${digits}`);
  if (!EXIT_CODE.test(digits) && digits.length < MIN_BARE_INTERNATIONAL_DIGITS) return undefined;
  const guess = plan.parse(`+${digits.replace(EXIT_CODE, '')}`);
  return guess?.isPossible() ? guess : undefined;
}

/**
 * A key for each number, equal where the numbers are, extensions aside. A card does not say which country
 * a national number is in, so it is tried in the countries of the others.
 */
export function identifyNumbers(plan: NumberingPlan, numbers: readonly WrittenNumber[]): string[] {
  const readings = numbers.map((number) => internationalReading(plan, number));
  const known = new Set<string | undefined>(readings.flatMap((reading) => reading?.number ?? []));
  const stated = new Set<string | undefined>(
    numbers.map(({ plus, digits }, index) =>
      plus || EXIT_CODE.test(digits) ? readings[index]?.number : undefined,
    ),
  );
  const callingCodes = new Set(readings.flatMap((reading) => reading?.countryCallingCode ?? []));
  return numbers.map(({ plus, digits }, index) => {
    const own = readings[index]?.number;
    if (plus) return own ?? `+${digits}`;
    if (stated.has(`+${digits}`)) return `+${digits}`;
    // The Chinese 138 0013 8000 can be read as +1 380…, so the others' countries come before that guess.
    for (const callingCode of callingCodes) {
      const national = plan.parse(digits, callingCode)?.number;
      if (national !== undefined && national !== own && known.has(national)) return national;
    }
    return own ?? digits;
  });
}

/** Whether two numbers are one, extensions aside. */
export function sameLine(plan: NumberingPlan, a: WrittenNumber, b: WrittenNumber): boolean {
  if (a.plus === b.plus && a.digits === b.digits) return true;
  const [keyA, keyB] = identifyNumbers(plan, [a, b]);
  return keyA === keyB;
}
