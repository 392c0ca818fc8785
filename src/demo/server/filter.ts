import { childrenNamed, type Element } from './xml.ts';

interface Line {
  readonly group: string | undefined;
  readonly name: string;
  readonly value: string;
}

/** RFC 6352 section 10.5, without `param-filter`, and in the default collation only. */
export function isSupported(filter: Element): boolean {
  const collation = filter.attributes.get('collation') ?? 'i;unicode-casemap';
  return (
    filter.name !== 'card:param-filter' &&
    collation === 'i;unicode-casemap' &&
    filter.children.every(isSupported)
  );
}

export function passes(card: Buffer | undefined, filter: Element | undefined): boolean {
  if (!card || !filter || filter.children.length === 0) return true;
  const lines = card
    .toString()
    .replace(/\r?\n[ \t]/g, '')
    .split(/\r?\n/)
    .map(readLine);
  return combine(filter, (propFilter) => passesPropFilter(lines, propFilter));
}

function readLine(line: string): Line {
  const nameEnd = line.search(/[;:]|$/);
  const [name = '', group] = line.slice(0, nameEnd).toUpperCase().split('.').reverse();
  let colon = nameEnd;
  for (let quoted = false; colon < line.length && (quoted || line[colon] !== ':'); colon++) {
    if (line[colon] === '"') quoted = !quoted;
  }
  return { group, name, value: line.slice(colon + 1).replace(/\\([,;\\])/g, '$1') };
}

function combine(parent: Element, test: (child: Element) => boolean): boolean {
  return parent.attributes.get('test') === 'allof' ? parent.children.every(test) : parent.children.some(test);
}

function passesPropFilter(lines: readonly Line[], propFilter: Element): boolean {
  const [name, group] = String(propFilter.attributes.get('name')).toUpperCase().split('.').reverse();
  const named = lines.filter((line) => line.name === name && (group === undefined || line.group === group));
  if (childrenNamed(propFilter, 'card:is-not-defined').length > 0) return named.length === 0;
  if (propFilter.children.length === 0) return named.length > 0;
  return named.some(({ value }) =>
    combine(
      propFilter,
      (match) => matches(value, match) !== (match.attributes.get('negate-condition') === 'yes'),
    ),
  );
}

function matches(value: string, textMatch: Element): boolean {
  const text = casemap(value);
  const sought = casemap(textMatch.text);
  switch (textMatch.attributes.get('match-type')) {
    case 'equals':
      return text === sought;
    case 'starts-with':
      return text.startsWith(sought);
    case 'ends-with':
      return text.endsWith(sought);
    default:
      return text.includes(sought);
  }
}

function casemap(text: string): string {
  return text.toUpperCase().normalize('NFKD');
}
