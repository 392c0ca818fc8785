import { Failure } from '../../messages/failure.ts';
import { join, quoted, say } from '../../messages/message.ts';
import { OPTIONAL_PROPERTIES, RELATED_PROPERTIES, SEARCH_PROPERTIES, type SearchProperty } from './terms.ts';

/** The names that results use, which callers reach for before vCard's. */
const RESULT_FIELDS = new Map<string, readonly SearchProperty[]>([
  ['NAME', ['FN', 'N']],
  ['NICKNAMES', ['NICKNAME']],
  ['EMAILS', ['EMAIL']],
  ['PHONE', ['TEL']],
  ['PHONES', ['TEL']],
  ['ORGANIZATION', ['ORG']],
  ['ADDRESS', ['ADR']],
  ['ADDRESSES', ['ADR']],
]);

/** The properties that a `fields` argument selects, in order of rank. An empty one selects the usual. */
export function selectProperties(fields: readonly string[]): SearchProperty[] {
  if (fields.length === 0) {
    return SEARCH_PROPERTIES.filter((property) => !OPTIONAL_PROPERTIES.some((other) => other === property));
  }
  const selected = new Set(fields.flatMap(propertiesNamed));
  return SEARCH_PROPERTIES.filter((property) => selected.has(property));
}

function propertiesNamed(field: string): readonly SearchProperty[] {
  const name = field.trim().toUpperCase();
  const meant = RESULT_FIELDS.get(name);
  if (meant) return meant;
  const property = SEARCH_PROPERTIES.find((known) => known === name);
  if (property === undefined) {
    throw new Failure(
      'bad_argument',
      say`fields holds ${quoted(field)}, which cannot be searched. Use vCard property names: ${join(SEARCH_PROPERTIES)}.`,
    );
  }
  return property === 'RELATED' ? RELATED_PROPERTIES : [property];
}

/** How much a match in a property counts, from 0 to 1. */
export function weightOf(property: SearchProperty): number {
  switch (property) {
    case 'FN':
    case 'N':
      return 1;
    case 'X-MAIDENNAME':
    case 'NICKNAME':
      return 0.88;
    case 'X-PHONETIC-FIRST-NAME':
    case 'X-PHONETIC-MIDDLE-NAME':
    case 'X-PHONETIC-LAST-NAME':
    case 'SORT-STRING':
      return 0.78;
    case 'EMAIL':
      return 0.68;
    case 'TEL':
      return 0.6;
    case 'ORG':
    case 'X-PHONETIC-ORG':
      return 0.52;
    case 'TITLE':
    case 'ROLE':
      return 0.45;
    case 'ADR':
      return 0.39;
    case 'CATEGORIES':
      return 0.34;
    default:
      return RELATED_PROPERTIES.some((related) => related === property) ? 0.3 : 0.26;
  }
}
