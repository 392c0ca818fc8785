// The lines and parameters that describe a card's name: its sort keys, and Apple's mark on a company.
import { join, say, type Message } from '../../../messages/message.ts';
import { rowOf, type KnownName } from '../../fields/kinds.ts';
import type { Contact } from '../../fields/model.ts';
import { NAME_PARTS } from '../../read/names.ts';
import type { Card } from '../../syntax/card.ts';
import type { Line } from '../../syntax/line.ts';
import { parametersOf, rewriteLine, styleOf, withComponents, writeLine } from '../../syntax/serialize.ts';
import { addLines, removeLines, replaceLines } from '../revise.ts';
import { holdsWords, wordsOf } from '../words.ts';
import { changedParts } from './display-name.ts';

/** RFC 9554's further components of N, each with the part that repeats it. */
const DETAILS = [
  { component: 5, part: 'family_name', name: say`the secondary surname` },
  { component: 6, part: 'name_suffix', name: say`the generation` },
] as const;

interface Remarked {
  card: Card;
  remarks: Message[];
}

function wordsOfName({ name, name_parts, organization = '' }: Contact): Set<string> {
  return new Set([name, organization, ...Object.values(name_parts)].flatMap(wordsOf));
}

/** A key goes when it has a word that the name lost or, after a change of given or family name, any foreign word. */
export function withoutStaleKeys(card: Card, before: Contact, after: Contact): Remarked {
  const [oldWords, newWords] = [wordsOfName(before), wordsOfName(after)];
  const changed = changedParts(before.name_parts, after.name_parts);
  const replaced = changed.flatMap((part) => before.name_parts[part] ?? []);
  const isRenamed = changed.includes('given_name') || changed.includes('family_name');
  const isStale = (key: string): boolean =>
    replaced.some((old) => holdsWords(key, old)) ||
    wordsOf(key).some((word) => !newWords.has(word) && (isRenamed || oldWords.has(word)));

  const { parameters = [], properties = [] } = rowOf('formatted_name').companions ?? {};
  const style = styleOf(card);
  const dropped = new Set<KnownName | Message>();
  const changes = new Map<Line, Line[]>();
  for (const line of card.lines) {
    const property = properties.find((name) => name === line.name);
    if (property && isStale(line.text)) {
      dropped.add(property);
      changes.set(line, []);
    }
    if (line.name !== 'N' && line.name !== 'FN') continue;
    const stale = parameters.filter((name) => isStale(line.parameter(name) ?? ''));
    const details = DETAILS.filter(({ component, part }) => {
      const text = line.components[component]?.trim();
      const isEdited =
        changed.includes(part) &&
        (line.components[NAME_PARTS.indexOf(part)] ?? '') === (after.name_parts[part] ?? '');
      return line.name === 'N' && text && isEdited && !holdsWords(after.name_parts[part] ?? '', text);
    });
    if (stale.length + details.length === 0) continue;
    for (const name of [...stale, ...details.map((detail) => detail.name)]) dropped.add(name);
    const value = withComponents(
      line.split(';'),
      new Map(details.map(({ component }) => [component, ''])),
      0,
      style,
    );
    changes.set(line, [rewriteLine(line, { parameters: parametersOf(line, ...stale), value }, style)]);
  }
  const names = [...dropped].map((name) => (typeof name === 'string' ? say`the sort key ${name}` : name));
  return {
    card: replaceLines(card, changes),
    remarks: names.length === 0 ? [] : [say`What described the old name goes with it: ${join(names)}.`],
  };
}

function isCompanyMark({ name, text }: Line): boolean {
  return name === 'X-ABSHOWAS' && text.trim().toUpperCase() === 'COMPANY';
}

export function isMarkedAsCompany({ lines }: Card): boolean {
  return lines.some((line) => isCompanyMark(line) || (line.name === 'KIND' && /^org\s*$/i.test(line.text)));
}

export function isNamedAsCompany({ name, organization }: Contact): boolean {
  return name.trim().toLowerCase() === organization?.trim().toLowerCase();
}

/** Without the mark, Apple's apps show a company's card as a person's without a name. With it, they show only ORG. */
export function withCompanyMark(card: Card, before: Contact, after: Contact): Remarked {
  const marks = card.lines.filter(isCompanyMark);
  const hasPerson = (after.name_parts.given_name ?? after.name_parts.family_name) !== undefined;
  if (marks.length === 0) {
    if (hasPerson || !isNamedAsCompany(after) || isNamedAsCompany(before)) return { card, remarks: [] };
    return {
      card: addLines(card, [writeLine({ spelling: 'X-ABShowAs', value: 'COMPANY' }, styleOf(card))]),
      remarks: [],
    };
  }
  const lostCompany = before.organization !== undefined && after.organization === undefined;
  const becamePerson =
    hasPerson && isNamedAsCompany(before) && !isNamedAsCompany(after) && before.name !== after.name;
  if (!lostCompany && !becamePerson) return { card, remarks: [] };
  return {
    card: removeLines(card, marks),
    remarks: [say`The card is no longer marked as a company's (X-ABShowAs).`],
  };
}
