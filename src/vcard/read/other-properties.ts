// What a card holds beyond the standard fields: custom fields, and the names of what no field shows.
import { ANDROID } from '../fields/android.ts';
import type { CustomField } from '../fields/model.ts';
import { fieldOfProperty, GROUP_LABEL, isPronunciation, meaningOf } from '../fields/properties.ts';
import { rowOf } from '../fields/kinds.ts';
import type { Line } from '../syntax/line.ts';
import type { FieldLines, Stored } from './field-lines.ts';

/** These say nothing about the person. The empty name is that of a line which is no property. */
const STRUCTURE = new Set(['', 'BEGIN', 'END', 'VERSION', 'PRODID', 'REV', GROUP_LABEL]);
/** What apps keep for themselves, and other forms of what a field shows. */
const BOOKKEEPING =
  /^(?:N|FN|UID|KIND|MEMBER|CLASS|PROFILE|NAME|MAILER|SOURCE|XML|JSPROP|CLIENTPIDMAP|SORT-STRING|X-(?:ETAG|ID|IMAGE(?:HASH|TYPE)|(?:EVOLUTION-)?FILE-AS|(?:EVOLUTION|MOZILLA)-HTML|IRMC-LUID|(?:AB|APPLE-|ADDRESSBOOKSERVER-|ADDRESSING-|MS-OL-|RADICALE-|SHARED-PHOTO-).*))$/;
/** Their values are data or whole cards, and not text. */
const NOT_TEXT = new Set(['LOGO', 'SOUND', 'KEY', 'AGENT', ANDROID]);
/** The kinds of field that show only their first line. */
const SHOWN_ONCE = new Set(['text', 'display-name', 'name-part', 'organization', 'read-only']);

/** A longer value is only named, in `other_properties`. */
export const MAX_CUSTOM_CHARS = 200;

/** Whether another field or the card's structure owns this property, so that no custom field may be written to it. */
export function isReservedProperty(property: string): boolean {
  const name = property.toUpperCase();
  const field = fieldOfProperty(name) ?? 'custom_fields';
  return field !== 'custom_fields' || STRUCTURE.has(name) || NOT_TEXT.has(name) || isBookkeeping(name);
}

export function isBookkeeping(property: string): boolean {
  return BOOKKEEPING.test(property);
}

interface OtherProperties {
  /** Each is named by its group's label, or else by its property. */
  custom: Stored<CustomField>[];
  /** The lines that not even a custom field shows. */
  unshown: Line[];
}

export function readOtherProperties(lines: FieldLines): OtherProperties {
  const addressGroups = new Set(lines.of('addresses').map(({ group }) => group));
  // These belong to an address. Without a group, TZ is the person's time zone.
  const isGeodata = ({ name, group }: Line): boolean =>
    group === ''
      ? name === 'GEO' && addressGroups.size > 0
      : /^(?:GEO|TZ)$/.test(name) && addressGroups.has(group);
  const found: OtherProperties = { custom: [], unshown: [] };
  for (const line of remainingLines(lines)) {
    const value = isGeodata(line) ? undefined : customText(line);
    if (value === undefined) found.unshown.push(line);
    else found.custom.push({ line, item: { name: lines.groupLabel(line) ?? line.name, value } });
  }
  return found;
}

/** The lines whose value no standard field shows. */
function remainingLines(lines: FieldLines): Line[] {
  const shownAsJobs = new Set(
    lines.jobs
      .flatMap((job) => Object.values(job))
      .flatMap((own) => own.filter(({ value }) => value === own[0]?.value)),
  );
  const seen = new Set<string>();
  return lines.all.filter((line) => {
    if (STRUCTURE.has(line.name)) return false;
    const field = meaningOf(line)?.field;
    // `deceased` is only a flag, so the date or place behind it is still to be shown.
    if (field === undefined || field === 'custom_fields' || field === 'deceased') return true;
    const isFurther = SHOWN_ONCE.has(rowOf(field).kind) && seen.has(line.name);
    seen.add(line.name);
    return isFurther && !shownAsJobs.has(line);
  });
}

function customText(line: Line): string | undefined {
  if (isBookkeeping(line.name) || isPronunciation(line) || line.isMedia || line.isBinary || line.holdsCard)
    return undefined;
  const text = (line.name === 'ORG' ? line.components.filter(Boolean).join(', ') : line.text).trim();
  return text !== '' && text.length <= MAX_CUSTOM_CHARS ? text : undefined;
}
