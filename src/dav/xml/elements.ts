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
  // sabre/dav ends every line of a card with this one.
  const rest = text.replaceAll('&#13;', '\r');
  if (!rest.includes('&')) return rest;
  return rest.replace(/&(#\d{1,7}|#x[\da-fA-F]{1,6}|[a-z]{2,4});/g, (reference, name: string) => {
    if (!name.startsWith('#')) return ENTITIES.get(name) ?? reference;
    const code = Number(name.replace('#', '0'));
    if (code < 0x80) return String.fromCharCode(code);
    return code <= 0x10ffff ? encode(String.fromCodePoint(code)) : reference;
  });
}

let parser: XMLParser | undefined;

/**
 * Parses a document that is known to be balanced, shallow and without a DOCTYPE. Text stays as written, which
 * in the splitter's documents is indexes.
 */
export function parseXml(document: string): XmlElement[] {
  parser ??= new XMLParser({
    preserveOrder: true,
    ignoreAttributes: false,
    attributeNamePrefix: '',
    parseTagValue: false,
    trimValues: false,
    processEntities: false,
    jPath: false,
  });
  try {
    return resolve(parser.parse(document), new Map()).children;
  } catch {
    throw badReply(say`is not well-formed XML`);
  }
}

function resolve(
  nodes: ParsedNode[],
  scope: ReadonlyMap<string, string>,
): Pick<XmlElement, 'children' | 'text'> {
  const children: XmlElement[] = [];
  let text = '';
  for (const node of nodes) {
    const [tag = ''] = Object.keys(node);
    if (tag === '#text') {
      text += node['#text'];
      continue;
    }
    const attributes = node[':@'] ?? {};
    const inner = node[':@'] ? widen(scope, attributes) : scope;
    const colon = tag.indexOf(':');
    const prefix = inner.get(colon < 0 ? 'xmlns' : `xmlns:${tag.slice(0, colon)}`) ?? '?';
    const content = resolve(node[tag] ?? [], inner);
    const name = `${prefix}:${tag.slice(colon + 1)}`;
    children.push({ name, attributes, children: content.children, text: content.text });
  }
  return { children, text };
}

/** A scope holds only declarations of our namespaces, or what hides them, so copying it stays cheap. */
function widen(scope: ReadonlyMap<string, string>, attributes: Record<string, string>): Map<string, string> {
  const widened = new Map(scope);
  for (const [name, uri] of Object.entries(attributes)) {
    const prefix = NAMESPACES.get(uri);
    if (prefix && name.startsWith('xmlns') && widened.size < 64) widened.set(name, prefix);
    else widened.delete(name);
  }
  return widened;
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
