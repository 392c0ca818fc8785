import { XMLParser, XMLValidator } from 'fast-xml-parser';

const PREFIXES = new Map([
  ['DAV:', 'd'],
  ['urn:ietf:params:xml:ns:carddav', 'card'],
  ['http://calendarserver.org/ns/', 'cs'],
]);

export interface Element {
  /** Carries this server's prefix for the namespace, whichever the client chose; `x` if it has none. */
  readonly name: string;
  readonly namespace: string;
  readonly attributes: ReadonlyMap<string, unknown>;
  readonly children: readonly Element[];
  readonly text: string;
}

export function parseXml(body: Buffer): Element | undefined {
  const source = body.toString();
  if (XMLValidator.validate(source) !== true) return undefined;
  const parser = new XMLParser({
    preserveOrder: true,
    ignoreAttributes: false,
    attributeNamePrefix: '',
    ignorePiTags: true,
    parseTagValue: false,
    trimValues: false,
    htmlEntities: true,
  });
  return elementsOf(nodesOf(parser.parse(source)), new Map())[0];
}

export function childrenNamed(parent: Element | undefined, name: string): Element[] {
  return parent?.children.filter((child) => child.name === name) ?? [];
}

function fieldsOf(value: unknown): Map<string, unknown> {
  return new Map(Object.entries(value ?? {}));
}

function nodesOf(value: unknown): Map<string, unknown>[] {
  return Array.isArray(value) ? value.map(fieldsOf) : [];
}

function elementsOf(nodes: Map<string, unknown>[], inherited: ReadonlyMap<string, unknown>): Element[] {
  return nodes.flatMap((node) => {
    const qualified = [...node.keys()].find((key) => key !== ':@' && key !== '#text');
    if (qualified === undefined) return [];
    const attributes = fieldsOf(node.get(':@'));
    const scope = new Map([...inherited, ...attributes]);
    const colon = qualified.indexOf(':');
    const declared = scope.get(colon < 0 ? 'xmlns' : `xmlns:${qualified.slice(0, colon)}`);
    const namespace = typeof declared === 'string' ? declared : '';
    const content = nodesOf(node.get(qualified));
    return {
      name: `${PREFIXES.get(namespace) ?? 'x'}:${qualified.slice(colon + 1)}`,
      namespace,
      attributes,
      children: elementsOf(content, scope),
      text: content.map((child) => child.get('#text')).join(''),
    };
  });
}

/** Markup holds one byte to a character, so that a card reaches the wire intact even if it is not UTF-8. */
export function escapeXml(text: Buffer | string): string {
  return Buffer.from(text)
    .toString('latin1')
    .replaceAll('&', '&amp;')
    .replaceAll('<', '&lt;')
    .replaceAll('>', '&gt;')
    .replaceAll('\r', '&#13;');
}

export function tag(name: string, content = ''): string {
  return content === '' ? `<${name}/>` : `<${name}>${content}</${name}>`;
}

export function emptyTag({ name, namespace }: Element): string {
  if (PREFIXES.has(namespace)) return tag(escapeXml(name));
  return `<${escapeXml(name.slice('x:'.length))} xmlns="${escapeXml(namespace).replaceAll('"', '&quot;')}"/>`;
}

export function xmlDocument(root: string, children: readonly string[]): Buffer {
  const namespaces = [...PREFIXES].map(([uri, prefix]) => `xmlns:${prefix}="${uri}"`).join(' ');
  const parts = [`<?xml version="1.0" encoding="utf-8"?><${root} ${namespaces}>`, ...children, `</${root}>`];
  return Buffer.concat(parts.map((part) => Buffer.from(part, 'latin1')));
}
