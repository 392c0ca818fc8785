// Contacts as CSV, for a mail merge.
import { stringify } from 'csv-stringify/sync';
import { loadNumberingPlan } from '../../search/text/phones.ts';
import { cleanText } from '../../untrusted/clean.ts';
import { readContact } from '../../vcard/read/contact.ts';
import { readGroup } from '../../vcard/read/groups.ts';
import { cardsOf, parseCard } from '../../vcard/syntax/card.ts';
import { csvColumns } from './csv-columns.ts';

/** Excel reads a file as UTF-8 only when it starts with this. */
const BYTE_ORDER_MARK = '\ufeff';

/** The header, then a row for each contact among these stored cards. Groups have none. */
export async function* csvLines(
  stored: AsyncIterable<Buffer>,
  onUnreadable: () => void = () => {},
): AsyncGenerator<string> {
  const columns = csvColumns((await loadNumberingPlan()).callingCodes);
  yield BYTE_ORDER_MARK + line(Object.keys(columns));
  for await (const bytes of stored) {
    const first = parseCard(bytes);
    if (!first) onUnreadable();
    for (const card of first ? cardsOf(first) : []) {
      if (readGroup(card)) continue;
      const contact = readContact(card);
      yield line(Object.values(columns).map((cellOf) => cell(cellOf(contact) ?? '')));
    }
  }
}

function line(cells: readonly string[]): string {
  return stringify([cells], { record_delimiter: 'windows', escape_formulas: true, quoted_match: /[;\n]/ });
}

/**
 * Where the decimal sign is a comma, Excel splits at semicolons and so overlooks our quotes. What follows a
 * semicolon or a line break then starts a cell, and a space keeps it from being a formula.
 */
function cell(text: string): string {
  return cleanText(text)
    .trim()
    .replace(/[;\n](?=["=+@-])/g, '$& ');
}
