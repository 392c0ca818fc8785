// The fields whose value is one string, and the lists of plain strings.
import { ANDROID } from '../fields/android.ts';
import { rowOf, type TextField } from '../fields/kinds.ts';
import type { Job, NameParts } from '../fields/model.ts';
import { valueText } from '../fields/properties.ts';
import type { Line } from '../syntax/line.ts';
import type { FieldLines } from './field-lines.ts';
import { NAME_PARTS } from './names.ts';

const hasText = (text: string | undefined): text is string => text !== undefined && text.trim() !== '';

/**
 * The lines that have a value for the field, or for one that shares their property. The first is shown.
 * Of several jobs, these are the first one's lines.
 */
export function textLines(lines: FieldLines, field: TextField): Line[] {
  const { kind, pronounces } = rowOf(field);
  if (kind === 'name-part')
    return lines.of('family_name').filter(({ components }) => components.some(hasText));
  if (kind === 'organization') return lines.jobs[0]?.organization ?? [];
  if (field === 'title' || field === 'role') return lines.jobs[0]?.[field] ?? [];
  const own = pronounces ? [...lines.of(field), ...lines.pronunciations] : lines.of(field);
  return own.filter((line) => textsOn(line, field).length > 0);
}

/** The component that holds the field on this line, when that is not the whole value. */
export function componentOf(line: Line, field: TextField): number | undefined {
  if (field === 'organization') return 0;
  if (line.name !== 'N' && line.name !== 'SOUND') return undefined;
  const part = rowOf(field).pronounces ?? field;
  return NAME_PARTS.findIndex((each) => each === part);
}

/** The field's values on one line. Only nicknames are several. */
export function textsOn(line: Line, field: TextField): string[] {
  if (field === 'nickname') return listItems(line);
  if (field === 'department') return [line.components.slice(1).filter(hasText).join(', ')].filter(hasText);
  const component = componentOf(line, field);
  return [component === undefined ? line.text : line.components[component]].filter(hasText);
}

/** The value that the field shows. Several notes are shown as one. */
export function readText(lines: FieldLines, field: TextField): string | undefined {
  const own = textLines(lines, field);
  if (field === 'note') return own.map(({ text }) => text).join('\n') || undefined;
  return own[0] && textsOn(own[0], field)[0];
}

/** The field's different values on all of its lines. */
export function readTexts(lines: FieldLines, field: TextField): string[] {
  return [...new Set(textLines(lines, field).flatMap((line) => textsOn(line, field)))];
}

/** What clearing the field takes away: its values on all its lines, or for a name part on the first N alone. */
export function wholeText(lines: FieldLines, field: TextField): string | undefined {
  if (field === 'note' || rowOf(field).kind === 'name-part') return readText(lines, field);
  return readTexts(lines, field).join(', ') || undefined;
}

/** Each of these fields that has a value. */
export function readTextFields<Field extends TextField>(
  lines: FieldLines,
  fields: readonly Field[],
): Partial<Record<Field, string>> {
  const values: Partial<Record<Field, string>> = {};
  for (const field of fields) {
    const text = readText(lines, field);
    if (text !== undefined) values[field] = text;
  }
  return values;
}

export function readNameParts(lines: FieldLines): NameParts {
  const texts = textLines(lines, 'family_name')[0]?.components ?? [];
  const parts: NameParts = {};
  for (const [index, part] of NAME_PARTS.entries()) if (hasText(texts[index])) parts[part] = texts[index];
  return parts;
}

export function readOtherJobs(lines: FieldLines): Job[] {
  return lines.jobs.slice(1).map((own) => {
    const job: Job = {};
    for (const field of ['organization', 'department', 'title', 'role'] as const) {
      const [line] = own[field === 'department' ? 'organization' : field];
      const [text] = line ? textsOn(line, field) : [];
      if (text !== undefined) job[field] = text;
    }
    return job;
  });
}

export function readCategories(lines: FieldLines): string[] {
  return [...new Set(lines.of('categories').flatMap(listItems))];
}

/** The items of a NICKNAME or CATEGORIES line. */
export function listItems(line: Line): string[] {
  const items = line.name === ANDROID ? [valueText(line)] : line.split(',').map((item) => line.textOf(item));
  return items.map((item) => item.trim()).filter((item) => item !== '');
}
