// People and careless apps write a note's line breaks as they are, so its further rows look like lines of the card.
import type { Line } from '../syntax/line.ts';
import { isReservedProperty } from './other-properties.ts';

/** The registered properties that no field holds. */
const REGISTERED =
  /^(?:GEO|TZ|GENDER|LANG|LANGUAGE|FBURL|CALADRURI|CALURI|BIRTHPLACE|EXPERTISE|HOBBY|INTEREST|ORG-DIRECTORY|CONTACT-URI|CREATED|GRAMGENDER|PRONOUNS)$/;

/** The properties whose value is text of several lines. */
export const MULTILINE_PROPERTIES = new Set(['NOTE', 'LABEL']);

/** Each line, with the rows after it that are really more of its value. */
export function withContinuations(lines: readonly Line[]): { line: Line; rows: Line[] }[] {
  const values: { line: Line; rows: Line[] }[] = [];
  for (const line of lines) {
    const last = values.at(-1);
    if (last && continues(line, last.line)) last.rows.push(line);
    else values.push({ line, rows: [] });
  }
  return values;
}

/**
 * `Kids: Anna, Ben` has the form of a property. It counts as text when it shows two of three signs: a name that no
 * standard knows, lower case after a line in capitals, and a space after the colon where that line has none.
 */
function continues(row: Line, line: Line): boolean {
  if (row.name === '') return true;
  if (!MULTILINE_PROPERTIES.has(line.name)) return false;
  const isKnown = row.name.startsWith('X-') || REGISTERED.test(row.name) || isReservedProperty(row.name);
  if (isKnown && (row.group !== '' || row.parameters.length > 0)) return false;
  const isInCapitals = ({ spelling }: Line): boolean => /(?:^|\.)[A-Z][A-Z\d-]*$/.test(spelling);
  const isSpaced = ({ folded }: Line): boolean => folded.startsWith(' ');
  const signs = [!isKnown, isInCapitals(line) && !isInCapitals(row), isSpaced(row) && !isSpaced(line)];
  return signs.filter(Boolean).length >= 2;
}
