// A caller's value or a card's as a question shows it: cleaned, on one line and cut, or withheld.
import { trusted, type Message } from '../../../messages/message.ts';
import { cleanLine } from '../../../untrusted/clean.ts';
import { signalsOf } from '../../../untrusted/signals/detect.ts';

const MAX_VALUE_CHARS = 100;
/** A value must not seem to end before it does. */
const CURLY_QUOTES = /[\u201c-\u201f]/g;

/** The whole value is examined, since the part that is cut off is written too. */
export function raisesSignal(value: string): boolean {
  return signalsOf({ names: [value], texts: [value] }).length > 0;
}

export function shortLine(value: string, maxChars = MAX_VALUE_CHARS): { text: string; isCut: boolean } {
  const line = cleanLine(value).replace(/\s+/g, ' ').trim();
  const start = new RegExp(`^.{0,${maxChars}}`, 'su').exec(line)?.[0] ?? '';
  return start === line ? { text: line, isCut: false } : { text: `${start}\u2026`, isCut: true };
}

export function valueForPerson(value: string): string {
  return shown(value, (text) => `\u201c${text.replace(CURLY_QUOTES, '"')}\u201d`);
}

/** Escaped, so that the value cannot pass for a token or for our own words. */
export function valueForModel(given: string): Message {
  return trusted(shown(given, (text) => JSON.stringify(text)));
}

function shown(value: string, quote: (text: string) => string): string {
  if (raisesSignal(value)) return '(withheld, because it looks like an instruction or a disguise)';
  const { text, isCut } = shortLine(value);
  return isCut ? `${quote(text)} (cut short)` : quote(text);
}
