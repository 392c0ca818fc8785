import { XMLParser } from 'fast-xml-parser';
import { say } from '../../messages/message.ts';
import { badReply } from '../http/failures.ts';

/** The prefix that we give each namespace, in requests and in the names of parsed elements. */
export const NAMESPACES = new Map([
  ['DAV:', 'd'],
  ['urn:ietf:params:xml:ns:carddav', 'card'],
  ['http://calendarserver.org/ns/', 'cs'],
]);

export interface XmlElement {
  /** Such as `d:href`, whatever prefix the server chose. */
  name: string;
  attributes: Readonly<Record<string, string>>;
  children: XmlElement[];
  /** Trimmed and decoded. */
  text: string;
}

/** A node of fast-xml-parser's ordered output: one key for the tag or for text, and `:@` for attributes. */
type ParsedNode = { [tag: string]: ParsedNode[] } & { '#text'?: string; ':@'?: Record<string, string> };

const ENTITIES = new Map([
  ['amp', '&'],
  ['lt', '<'],
  ['gt', '>'],
  ['quot', '"'],
  ['apos', "'"],
]);

export function escapeXml(text: string): string {
  return text.replace(/[&<>"\r\n]/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** Replaces character references. `encode` turns each character into the text's own representation. */
export function decodeEntities(text: string, encode = (character: string): string => character): string {
  if (!text.includes('&')) return text;
  // Most servers end every line of a card so, and a fixed replacement takes a fraction of the time.
  return text
    .replaceAll('&#13;', '\r')
    .replace(/&(#\d{1,7}|#x[\da-fA-F]{1,6}|[a-z]{2,4});/g, (reference, name: string) => {
      if (!name.startsWith('#')) return ENTITIES.get(name) ?? reference;
      const code = Number(name.replace('#', '0'));
      return code <= 0x10ffff ? encode(String.fromCodePoint(code)) : reference;
    });
}

const PARSER = new XMLParser({
  preserveOrder: true,
  ignoreAttributes: false,
  attributeNamePrefix: '',
  // By default the parser turns `007` into a number, and decodes some references but not `&#13;`.
  parseTagValue: false,
  trimValues: false,
  processEntities: false,
  jPath: false,
});

/** The root of a document that the splitter has found balanced, shallow and without a DOCTYPE. */
export function parseXml(document: string): XmlElement {
  try {
    return toElement(PARSER.parse(document)[0], new Map());
  } catch {
    throw badReply(say`is not well-formed XML`);
  }
}

/** Our prefix for each namespace declaration in force, by the name of its attribute, such as `xmlns:D`. */
type Prefixes = ReadonlyMap<string, string>;

function toElement(node: ParsedNode, outer: Prefixes): XmlElement {
  const tag = Object.keys(node)[0] ?? '';
  const attributes = node[':@'];
  const prefixes = attributes ? withDeclarations(outer, attributes) : outer;
  const colon = tag.indexOf(':');
  const prefix = prefixes.get(colon < 0 ? 'xmlns' : `xmlns:${tag.slice(0, colon)}`) ?? '?';
  const children: XmlElement[] = [];
  let text = '';
  for (const child of node[tag] ?? []) {
    if (child['#text'] === undefined) children.push(toElement(child, prefixes));
    else text += child['#text'];
  }
  return {
    name: `${prefix}:${tag.slice(colon + 1)}`,
    attributes: attributes ?? {},
    children,
    text: decodeEntities(text.trim()),
  };
}

/** Keeps only declarations of our namespaces, and few of those, so that copying them stays cheap. */
function withDeclarations(outer: Prefixes, attributes: Record<string, string>): Prefixes {
  const prefixes = new Map(outer);
  for (const [name, uri] of Object.entries(attributes)) {
    const prefix = NAMESPACES.get(uri);
    if (prefix && name.startsWith('xmlns') && prefixes.size < 64) prefixes.set(name, prefix);
    else prefixes.delete(name);
  }
  return prefixes;
}

export function childrenNamed(element: XmlElement | undefined, name: string): XmlElement[] {
  return element?.children.filter((child) => child.name === name) ?? [];
}

export function childNamed(element: XmlElement | undefined, name: string): XmlElement | undefined {
  return element?.children.find((child) => child.name === name);
}

/** The names of every element below this one. */
export function namesWithin(element: XmlElement | undefined): string[] {
  return element?.children.flatMap((child) => [child.name].concat(namesWithin(child))) ?? [];
}
