import { Failure } from '../../messages/failure.ts';
import { say } from '../../messages/message.ts';
import { sameName } from '../../search/text/fold.ts';
import { cleanLine } from '../../untrusted/clean.ts';
import { readContact } from '../../vcard/read/contact.ts';
import type { Card } from '../../vcard/syntax/card.ts';

const MAX_NAME_CHARS = 2000;
const NO_NAME = '(no name)';

/** Catches a call that gives one person's name and another's id. */
export function checkName(expected: string, card: Card): void {
  const shown = cleanLine(readContact(card).name).trim();
  if (sameName(expected, shown.slice(0, MAX_NAME_CHARS) || NO_NAME)) return;
  const remedy = shown
    ? say`Read the card and give its whole name, or check the id.`
    : say`It has none; give ${NO_NAME}.`;
  throw new Failure(
    'bad_argument',
    say`expected_name does not match the displayed name of this card. ${remedy}`,
  );
}
