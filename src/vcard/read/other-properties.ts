// What a card holds beyond its fields.
import { rowOf } from '../fields/kinds.ts';
import type { Contact } from '../fields/model.ts';
import { GROUP_LABEL, isPronunciation, meaningOf } from '../fields/properties.ts';
import type { Line } from '../syntax/line.ts';
import type { FieldLines } from './field-lines.ts';

const UNLISTED = new Set(['', 'VERSION', 'PRODID', 'REV', GROUP_LABEL]);
/** The kinds of field that show only their first line. */
const SHOWN_ONCE = new Set(['text', 'display-name', 'name-part', 'organization', 'read-only']);
/** What apps keep for themselves, and other forms of what a field shows. */
const BOOKKEEPING =
  /^(?:N|FN|UID|KIND|MEMBER|LABEL|CLASS|PROFILE|NAME|MAILER|SOURCE|XML|JSPROP|CLIENTPIDMAP|SORT-STRING|X-(?:ETAG|ID|IMAGE(?:HASH|TYPE)|(?:EVOLUTION-)?FILE-AS|(?:EVOLUTION|MOZILLA)-HTML|IRMC-LUID|(?:AB|APPLE-|ADDRESSBOOKSERVER-|ADDRESSING-|MS-OL-|RADICALE-|SHARED-PHOTO-).*))$/;
const MAX_CUSTOM_CHARS = 200;

export function readOtherProperties(lines: FieldLines): Pick<Contact, 'custom_fields' | 'other_properties'> {
  const shown = new Set<string>();
  const others = new Set<string>();
  const custom: Contact['custom_fields'] = [];
  for (const line of lines.all) {
    if (UNLISTED.has(line.name)) continue;
    const field = meaningOf(line)?.field;
    const row = field && rowOf(field);
    const isShown = row && field !== 'custom_fields' && !(SHOWN_ONCE.has(row.kind) && shown.has(line.name));
    if (row) shown.add(line.name);
    if (!isShown || row.inOtherProperties) others.add(line.name);
    const value = isShown && field !== 'deceased' ? undefined : customText(line);
    if (value !== undefined) custom.push({ name: lines.groupLabel(line) ?? line.name, value });
  }
  return { custom_fields: custom, other_properties: [...others] };
}

function customText(line: Line): string | undefined {
  if (BOOKKEEPING.test(line.name) || isPronunciation(line) || line.isMedia || line.isBinary) return undefined;
  const text = (line.name === 'ORG' ? line.components.filter(Boolean).join(', ') : line.text).trim();
  return text !== '' && text.length <= MAX_CUSTOM_CHARS ? text : undefined;
}
