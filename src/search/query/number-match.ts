// Finds a phone number, or a part of one, among a card's numbers.
import {
  EXIT_CODE,
  loadNumberingPlan,
  type NumberingPlan,
  sameLine,
  TAIL_DIGITS,
  type WrittenNumber,
} from '../text/phones.ts';

/** A phone number in a query, whole or in part. */
export interface SoughtNumber extends WrittenNumber {
  /** Absent for a few bare digits, which need no knowledge of countries. */
  plan?: NumberingPlan;
  /** Present when the digits begin with a country's code. */
  callingCode?: string;
  /** The digits after the country's code and any leading zero. */
  significant: string;
  /** Digits that every match holds. */
  tail: string;
  /** Which stored numbers are this one. Finding out is slow, and thousands of cards may share a switchboard. */
  sameLines: Map<string, boolean>;
}

const MIN_DIGITS = 3;
const MIN_INNER_DIGITS = 4;
const MIN_LOCAL_DIGITS = 7;
const QUALITY = { same: 1, withoutExtension: 0.9, ending: 0.8, beginning: 0.6, local: 0.5, inside: 0.2 };

export async function seekNumber(number: WrittenNumber): Promise<SoughtNumber | undefined> {
  const { plus, digits } = number;
  if (digits.length < (plus ? 1 : MIN_DIGITS)) return undefined;
  const needsPlan = plus || digits.startsWith('0') || digits.length >= MIN_LOCAL_DIGITS;
  const plan = needsPlan ? await loadNumberingPlan() : undefined;
  const { callingCode, significant } = splitNumber(plan, number);
  return {
    ...number,
    plan,
    callingCode,
    significant,
    tail: significant.slice(-TAIL_DIGITS),
    sameLines: new Map(),
  };
}

/** Only 00 counts as an exit code here, since 011 also begins national numbers. */
function splitNumber(
  plan: NumberingPlan | undefined,
  { plus, digits }: WrittenNumber,
): Pick<SoughtNumber, 'callingCode' | 'significant'> {
  const dialled = digits.startsWith('00') && digits.length > TAIL_DIGITS ? digits.replace(EXIT_CODE, '') : '';
  const international = plus ? digits : dialled;
  const callingCode = [1, 2, 3]
    .map((length) => international.slice(0, length))
    .find((start) => plan?.callingCodes.has(start));
  const national = callingCode === undefined ? digits : international.slice(callingCode.length);
  return { callingCode, significant: national.replace(/^0/, '') };
}

/** How well the best of a card's numbers matches, from 0 to 1. */
export function matchNumber(sought: SoughtNumber, numbers: readonly WrittenNumber[]): number {
  let best = 0;
  for (const stored of numbers) {
    if (stored.digits.includes(sought.tail) || stored.extension.includes(sought.tail))
      best = Math.max(best, compare(sought, stored));
  }
  return best;
}

function compare(sought: SoughtNumber, stored: WrittenNumber): number {
  const { digits, extension } = sought;
  if (extension !== '' && stored.extension !== '' && extension !== stored.extension) return 0;
  if (digits === stored.digits || isSameLine(sought, stored)) {
    return extension === stored.extension ? QUALITY.same : QUALITY.withoutExtension;
  }
  return compareParts(sought, stored);
}

function isSameLine(sought: SoughtNumber, stored: WrittenNumber): boolean {
  const { plan, digits, tail, sameLines } = sought;
  if (plan === undefined || digits.length < TAIL_DIGITS || !stored.digits.endsWith(tail)) return false;
  const written = stored.plus ? `+${stored.digits}` : stored.digits;
  if (!sameLines.has(written)) sameLines.set(written, sameLine(plan, sought, stored));
  return sameLines.get(written) === true;
}

/** Two numbers that are not the same line: whether the sought one is the start, the end or a part of the stored one. */
function compareParts(sought: SoughtNumber, stored: WrittenNumber): number {
  const { plan, plus, digits, significant } = sought;
  const split = splitNumber(plan, stored);
  if (sought.callingCode !== undefined && split.callingCode !== undefined) {
    const begins = sought.callingCode === split.callingCode && split.significant.startsWith(significant);
    return begins ? QUALITY.beginning : 0;
  }
  if (!plus && (stored.digits.endsWith(digits) || stored.extension === digits)) return QUALITY.ending;
  if (stored.digits.startsWith(digits) && (stored.plus || !plus)) return QUALITY.beginning;
  // The same national digits that are not the same line belong to another country, as 020 does to +1 20.
  const abroad = (sought.callingCode ?? split.callingCode) !== undefined && split.significant === significant;
  const begins = significant.length >= MIN_DIGITS && split.significant.startsWith(significant);
  if (begins && !(abroad && digits.length >= MIN_LOCAL_DIGITS)) return QUALITY.beginning;
  const lacksAreaCode = !stored.plus && stored.digits.length >= MIN_LOCAL_DIGITS;
  if (lacksAreaCode && significant.endsWith(stored.digits)) return QUALITY.local;
  const inside = stored.digits.includes(digits) || stored.extension.includes(digits);
  return inside && !plus && digits.length >= MIN_INNER_DIGITS ? QUALITY.inside : 0;
}
