import { unescape } from 'node:querystring';
import { rowOf, type EntryField } from '../fields/kinds.ts';
import type { Entry, Tags } from '../fields/model.ts';
import { meaningOf, valueText } from '../fields/properties.ts';
import type { Line } from '../syntax/line.ts';
import { typeWords } from '../syntax/parameters.ts';
import type { FieldLines, Stored } from './field-lines.ts';
import { parameterLabel } from './labels.ts';

/** Apple's scheme for a handle on a service that has none of its own. */
export const HANDLE_SCHEME = 'x-apple:';
/** The types that say where an entry is used. On a profile, any other type names the service. */
export const CONTEXT_TYPES = ['home', 'work', 'other'];

export function readEntries(lines: FieldLines, field: EntryField): Stored<Entry>[] {
  const isProfile = rowOf(field).format === 'profile';
  const entries: Stored<Entry>[] = [];
  for (const line of lines.of(field)) {
    const value = entryValue(field, valueText(line)) || (isProfile ? userName(line) : '');
    if (value === '') continue;
    const label = labelOf(line, lines);
    entries.push({
      line,
      item: { value, ...(isProfile ? profileTags(line, label) : readTags(line, label)) },
    });
  }
  return entries;
}

/** A value without the wrapping that only makes it a URI. */
export function entryValue(field: EntryField, text: string): string {
  const value = text.trim();
  const { format } = rowOf(field);
  if (format === 'phone') return value.replace(/^tel: */i, '');
  const isHandle = (format === 'messaging' || format === 'profile') && value.startsWith(HANDLE_SCHEME);
  return isHandle ? unescape(value.slice(HANDLE_SCHEME.length)).trim() : value;
}

/** The name on the service, which a profile may have beside its URL. */
export function userName(line: Line): string {
  return line.parameter('X-USER') ?? line.parameter('USERNAME') ?? '';
}

export function labelOf(line: Line, lines: FieldLines): string | undefined {
  return lines.groupLabel(line) ?? parameterLabel(line) ?? meaningOf(line)?.label;
}

export function readTags(line: Line, label?: string): Tags {
  const words = typeWords(line.parameters);
  const tags: Tags = { types: words.filter((word) => word !== 'pref') };
  if (label !== undefined) tags.label = label;
  if (words.includes('pref') || line.parameter('PREF') === '1') tags.preferred = true;
  return tags;
}

function profileTags(line: Line, label: string | undefined): Tags {
  const service = serviceType(line);
  const tags = readTags(line, label ?? service);
  return { ...tags, types: tags.types.filter((type) => type !== service?.toLowerCase()) };
}

/** The service as Apple and Nextcloud name it: in a TYPE. */
export function serviceType({ parameters }: Line): string | undefined {
  return parameters
    .flatMap(({ name, value }) => (name === 'TYPE' ? value.split(',') : []))
    .map((word) => word.trim())
    .find((word) => !['', 'pref', ...CONTEXT_TYPES].includes(word.toLowerCase()));
}
