import { loadPhoneMatcher } from '../../search/text/phones.ts';
import { cleanLine, cleanText } from '../../untrusted/clean.ts';
import type { ValueComparer } from '../../vcard/fields/model.ts';

/** A caller knows a value as a result showed it, so the editor compares values in that form. */
export async function loadValueComparer(): Promise<ValueComparer> {
  return {
    display: (text, multiline) => (multiline ? cleanText(text) : cleanLine(text)),
    samePhone: await loadPhoneMatcher(),
  };
}
