// A caller's value or a card's as a question shows it: cleaned, on one line and cut, or withheld.
import type { Settings } from '../../../config/settings.ts';
import { trusted, type Message } from '../../../messages/message.ts';
import { cleanLine } from '../../../untrusted/clean.ts';
import { signalsOf } from '../../../untrusted/signals/detect.ts';
import { PersonalText } from '../../contract/proposal.ts';

const MAX_VALUE_CHARS = 100;
const START = new RegExp(`^.{0,${MAX_VALUE_CHARS}}`, 'su');
/** A value must not seem to end before it does. */
const CURLY_QUOTES = /[\u201c-\u201f]/g;

/** The whole value is examined, since the part that is cut off is written too. */
export function raisesSignal(value: string): boolean {
  return signalsOf({ names: [value], texts: [value] }).length > 0;
}

function shown(value: string, quote: (text: string) => string): string {
  if (raisesSignal(value)) return '(withheld, because it looks like an instruction or a disguise)';
  const line = cleanLine(value).replace(/\s+/g, ' ').trim();
  const start = START.exec(line)?.[0] ?? '';
  return start === line ? quote(line) : `${quote(`${start}\u2026`)} (cut short)`;
}

export function valueForPerson(value: string): string {
  return shown(value, (text) => `\u201c${text.replace(CURLY_QUOTES, '"')}\u201d`);
}

/** Escaped, so that the value cannot pass for a token or for our own words. */
export function valueForModel(given: string): Message {
  return trusted(shown(given, (text) => JSON.stringify(text)));
}

/** What a change overwrites, where the user lets a question show it. */
export function oldValue(value: string | undefined, { showNames }: Settings): PersonalText | undefined {
  return showNames && value ? new PersonalText(valueForPerson(value)) : undefined;
}
