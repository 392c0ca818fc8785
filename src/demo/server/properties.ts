import { HOME_PATH, pathOf, PRINCIPAL_PATH, type Resource } from './layout.ts';
import type { MemoryBook, StoredCard } from './store.ts';
import { childrenNamed, type Element, emptyTag, escapeXml, tag } from './xml.ts';

export const VCARD_TYPE = 'text/vcard; charset=utf-8';

const FOUND = '<d:status>HTTP/1.1 200 OK</d:status>';
const NOT_FOUND = '<d:status>HTTP/1.1 404 Not Found</d:status>';
const REPORTS = ['card:addressbook-query', 'card:addressbook-multiget', 'd:sync-collection'];
const PRIVILEGES = ['d:read', 'd:write', 'd:write-content', 'd:bind', 'd:unbind'];
const VERSIONS = ['3.0', '4.0'];

/** A property's name, and a function that gives its content as markup. */
type Property = readonly [string, () => string];

/** Gives each resource a `response` with the properties that the request names, or all if it names none. */
export function describer(request: Element | undefined): (resource: Resource) => string {
  const asked = childrenNamed(request, 'd:prop')[0]?.children;
  return (resource) => describe(resource, asked);
}

function describe(resource: Resource, asked: readonly Element[] | undefined): string {
  const own = propertiesOf(resource);
  if (!own) return missing(pathOf(resource));
  const properties = new Map([...own, ['d:current-user-principal', () => tag('d:href', PRINCIPAL_PATH)]]);

  const names =
    asked?.map(({ name }) => name) ?? [...properties.keys()].filter((name) => name !== 'card:address-data');
  const found = names
    .filter((name) => properties.has(name))
    .map((name) => tag(name, properties.get(name)?.()));
  const unknown = asked?.filter(({ name }) => !properties.has(name)).map(emptyTag) ?? [];
  return tag(
    'd:response',
    tag('d:href', pathOf(resource)) + propstat(found, FOUND) + propstat(unknown, NOT_FOUND),
  );
}

export function missing(href: string): string {
  return tag('d:response', tag('d:href', escapeXml(href)) + NOT_FOUND);
}

function propstat(properties: readonly string[], status: string): string {
  return properties.length === 0 ? '' : tag('d:propstat', tag('d:prop', properties.join('')) + status);
}

function propertiesOf(resource: Resource): Property[] | undefined {
  switch (resource.kind) {
    case 'folder':
    case 'home':
      return [['d:resourcetype', () => tag('d:collection')]];
    case 'principal':
      return [
        ['d:resourcetype', () => tag('d:collection') + tag('d:principal')],
        ['d:displayname', () => 'Demo'],
        ['card:addressbook-home-set', () => tag('d:href', HOME_PATH)],
      ];
    case 'book':
      return bookProperties(resource.book);
    case 'card': {
      const card = resource.book.get(resource.name);
      return card && cardProperties(card);
    }
  }
}

function bookProperties({ name, readOnly, ctag, syncToken }: MemoryBook): Property[] {
  const privileges = readOnly ? ['d:read'] : PRIVILEGES;
  const properties: Property[] = [
    ['d:resourcetype', () => tag('d:collection') + tag('card:addressbook')],
    ['d:current-user-privilege-set', () => privileges.map((each) => tag('d:privilege', tag(each))).join('')],
    ['d:supported-report-set', () => REPORTS.map(supportedReport).join('')],
    ['card:supported-address-data', () => VERSIONS.map(addressDataType).join('')],
    ['cs:getctag', () => String(ctag)],
    ['d:sync-token', () => syncToken],
  ];
  return name === undefined ? properties : [...properties, ['d:displayname', () => escapeXml(name)]];
}

function supportedReport(name: string): string {
  return tag('d:supported-report', tag('d:report', tag(name)));
}

function addressDataType(version: string): string {
  return `<card:address-data-type content-type="text/vcard" version="${version}"/>`;
}

function cardProperties({ bytes, etag }: StoredCard): Property[] {
  return [
    ['d:resourcetype', () => ''],
    ['d:getetag', () => etag],
    ['d:getcontentlength', () => String(bytes.length)],
    ['d:getcontenttype', () => VCARD_TYPE],
    ['card:address-data', () => escapeXml(bytes)],
  ];
}
