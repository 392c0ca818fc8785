// Which field of the table a line holds.
import type { Line } from '../syntax/line.ts';
import { ANDROID, androidMeaning, androidParts } from './android.ts';
import { FIELD_NAMES, rowOf, type FieldName, type KnownName } from './kinds.ts';

/** What a line holds, whichever client spelled it. */
export interface Meaning {
  /** Of fields that share a property, such as N, the first in the table. */
  readonly field: FieldName;
  /** The label that the spelling implies. */
  readonly label?: string;
}

/** Apple's label for the other lines of its group. */
export const GROUP_LABEL = 'X-ABLABEL';

/** Every property that holds a field. */
export function propertiesOf(field: FieldName): KnownName[] {
  const { properties, labelled = [] } = rowOf(field);
  return [...properties, ...labelled.map(([property]) => property)];
}

// In reverse, so that the first field to name a property wins.
const MEANINGS = new Map<string, Meaning>();
for (const field of FIELD_NAMES.toReversed()) {
  const { properties, labelled = [] } = rowOf(field);
  for (const property of properties) MEANINGS.set(property, { field });
  for (const [property, label] of labelled) MEANINGS.set(property, { field, label });
}

/** The properties that a card must keep for every field but the photo to be read and searched. */
export const FIELD_PROPERTIES: readonly string[] = [
  ...new Set([
    ...FIELD_NAMES.filter((field) => field !== 'photo').flatMap((field) => [
      ...propertiesOf(field),
      ...(rowOf(field).search?.also ?? []),
    ]),
    ANDROID,
    GROUP_LABEL,
  ]),
];

export function meaningOf(line: Line): Meaning | undefined {
  if (line.name === ANDROID) return androidMeaning(line);
  return isPronunciation(line) ? undefined : MEANINGS.get(line.name);
}

export function fieldOfProperty(property: string): FieldName | undefined {
  return MEANINGS.get(property)?.field;
}

/** A line with N's components that says how they are spoken: RFC 9554's, or that of Japanese phones. */
export function isPronunciation(line: Line): boolean {
  if (line.name === 'N') return line.parameter('PHONETIC') !== undefined;
  return line.name === 'SOUND' && line.parameters.some(({ value }) => /^x-irmc-n$/i.test(value));
}

/** The text of a line's value. Android's lines have it as their second component. */
export function valueText(line: Line): string {
  return line.name === ANDROID ? line.textOf(androidParts(line)[1] ?? '') : line.text;
}
