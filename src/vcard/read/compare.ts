// Whether a server kept what was sent, however it respelled and reordered the lines.
import { createHash } from 'node:crypto';
import { cardsOf, type Card } from '../syntax/card.ts';
import { splitEscaped, unescapeValue } from '../syntax/escapes.ts';
import { describesGroup } from './labels.ts';
import type { Line } from '../syntax/line.ts';
import { unfold } from '../syntax/decoding.ts';
import type { Octets } from '../../text/octets.ts';
import { typeWords } from '../syntax/parameters.ts';
import { inlineData } from './photo.ts';

/** One piece of a card's content, in a form that is the same however it is spelled. */
interface Fact {
  readonly property: string;
  readonly value: string;
  /** Types, other parameters and what the group's label says. A server may add to them. */
  readonly traits: ReadonlySet<string>;
}

const IGNORED = /^(?:REV|PRODID)$/;
const DATES = /^(?:BDAY|ANNIVERSARY|X-ABDATE)$/;
const URIS = /^(?:URL|IMPP|MEMBER|SOURCE|FBURL)$/;
const SPELLING_PARAMETERS = /^(?:TYPE|CHARSET|ENCODING)$/;
/** Keeps the search among equal values linear. Giving up reports a difference, which is the safe side. */
const MAX_CANDIDATES = 64;

/** The properties of `sent` whose content `stored` dropped or altered. */
export function differingProperties(sent: Card, stored: Card): string[] {
  const unclaimed = new Map<string, Fact[]>();
  for (const fact of factsOf(stored).toReversed()) {
    const key = `${fact.property}:${fact.value}`;
    const equals = unclaimed.get(key) ?? [];
    equals.push(fact);
    unclaimed.set(key, equals);
  }
  const facts = factsOf(sent);
  const lost = new Set<Fact>();
  // Of equal values, those with the most traits go first, or a plainer one could take the only line that matches them.
  for (const fact of facts.toSorted((a, b) => b.traits.size - a.traits.size)) {
    const equals = unclaimed.get(`${fact.property}:${fact.value}`) ?? [];
    const [match] = equals
      .slice(-MAX_CANDIDATES)
      .filter(
        ({ traits }) =>
          traits.size >= fact.traits.size && [...fact.traits].every((trait) => traits.has(trait)),
      )
      .toSorted((a, b) => a.traits.size - b.traits.size);
    if (match) equals.splice(equals.lastIndexOf(match), 1);
    else lost.add(fact);
  }
  return [...new Set(facts.filter((fact) => lost.has(fact)).map(({ property }) => property))];
}

function factsOf(resource: Card): Fact[] {
  return [...cardsOf(resource)].flatMap((card, position) => {
    const companions = companionsOf(card);
    let previous = 'BEGIN';
    return card.lines.flatMap((line): Fact[] => {
      // A line that is no property may be the tail of the value before it.
      if (line.name === '')
        return [{ property: previous, value: `${position}?${unfold(line.raw)}`, traits: new Set() }];
      previous = line.name;
      if (IGNORED.test(line.name)) return [];
      const traits = traitsOf(line);
      const values = valuesOf(line);
      if (values.length === 0 && line.parameter('LABEL')) values.push('');
      if (!describesGroup(line))
        for (const companion of companions.get(line.group)?.values() ?? []) traits.add(companion);
      // A list's traits are checked once, with its first item.
      return values.map((value, index) => ({
        property: line.name,
        value: `${position}:${value}`,
        traits: index === 0 ? traits : new Set(),
      }));
    });
  });
}

/** For each group, what its label and country code say. */
function companionsOf(card: Card): Map<string, Map<string, string>> {
  const groups = new Map<string, Map<string, string>>();
  for (const line of card.lines) {
    if (line.group === '' || !/^X-AB(?:LABEL|ADR)$/.test(line.name) || line.value === '') continue;
    const companions = groups.get(line.group) ?? new Map<string, string>();
    if (!companions.has(line.name))
      companions.set(line.name, `${line.name}:${digest(plain(line, line.value))}`);
    groups.set(line.group, companions);
  }
  return groups;
}

function digest(content: Buffer | string): string {
  return createHash('sha256').update(content).digest('base64');
}

/** Octets are compared, since two different bytes that are not UTF-8 decode to the same character. */
function plain(line: Line, escaped: Octets): Octets {
  return unescapeValue(escaped, line.isV21);
}

function valuesOf(line: Line): string[] {
  if (line.isBinary) {
    const { data } = inlineData(line);
    return data.length === 0 ? [] : [`binary:${digest(data)}`];
  }
  if (line.name === 'CATEGORIES' || line.name === 'NICKNAME') {
    return line.split(',').flatMap((item) => plain(line, item) || []);
  }
  if (line.name === 'N' || line.name === 'ADR' || line.name === 'ORG' || line.name === 'GENDER') {
    const components = line.split(';');
    while (components.at(-1) === '') components.pop();
    // Only in N does a bare comma part two values that clients keep apart.
    const parts = components.map((part) =>
      (line.name === 'N' && !line.isV21 ? splitEscaped(part, ',', false) : [part]).map((item) =>
        plain(line, item),
      ),
    );
    return parts.length === 0 ? [] : [JSON.stringify(parts)];
  }
  const text = plain(line, line.value);
  if (text === '') return [];
  if (DATES.test(line.name))
    return [
      text.replace(
        /^(\d{4}-|--)(\d\d)-(\d\d)$/,
        (date, year: string) => (year === '--' ? year : '') + date.replaceAll('-', ''),
      ),
    ];
  return [line.name.endsWith('KIND') ? text.toLowerCase() : `text:${text}`];
}

function traitsOf(line: Line): Set<string> {
  const traits = new Set(
    typeWords(line.parameters).map((type) => (type === 'pref' ? 'PREF=1' : `TYPE=${type}`)),
  );
  for (const { name, value } of line.parameters) {
    if (SPELLING_PARAMETERS.test(name) || value === '') continue;
    const lowerCase = value.toLowerCase();
    if (name !== 'VALUE' || !isImpliedValueType(line, lowerCase)) traits.add(`${name}=${lowerCase}`);
  }
  return traits;
}

function isImpliedValueType(line: Line, type: string): boolean {
  if (line.isBinary) return true;
  if (DATES.test(line.name)) return type !== 'text';
  return URIS.test(line.name) ? type === 'uri' : type === 'text' && line.name !== 'RELATED';
}
