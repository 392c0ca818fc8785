import { fold } from '../../search/text/fold.ts';
import { loadNumberingPlan, readNumber, sameLine, type NumberingPlan } from '../../search/text/phones.ts';
import { memoized } from '../../text/memoized.ts';
import { cleanLine, cleanText } from '../../untrusted/clean.ts';
import type { ValueComparer } from '../../vcard/edit/matching.ts';
import { categoryKey } from '../groups/categories.ts';

/**
 * A caller knows a value as a result showed it, so the editor compares values in that form. It compares each argument
 * with each entry, so a comparer remembers what it has worked out, and serves one edit only.
 */
export async function loadValueComparer(): Promise<ValueComparer> {
  const [asLine, asText] = [memoized(cleanLine), memoized(cleanText)];
  return {
    display: (text, multiline) => (multiline ? asText(text) : asLine(text)),
    samePhone: phoneMatcher(await loadNumberingPlan()),
    categoryKey,
  };
}

/** Whether two values are the same number with the same extension. Other values compare as text. */
function phoneMatcher(numbering: NumberingPlan): ValueComparer['samePhone'] {
  const parsed = memoized((text) =>
    memoized((callingCode) => numbering.parse(text, callingCode || undefined)),
  );
  const plan: NumberingPlan = { ...numbering, parse: (text, callingCode = '') => parsed(text)(callingCode) };
  const read = memoized((value) => {
    const number = readNumber(value);
    // Only the start of a number differs between its spellings, so most pairs need no parsing.
    return { number, end: number.digits.slice(-3), text: fold(value).replace(/[\s().-]/g, '') || value };
  });
  return (first, second) => {
    const [a, b] = [read(first), read(second)];
    if (!a.number.numeric || !b.number.numeric) return a.text === b.text;
    return a.end === b.end && a.number.extension === b.number.extension && sameLine(plan, a.number, b.number);
  };
}
