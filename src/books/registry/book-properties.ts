// What a PROPFIND says about an address book.
import { namesWithin } from '../../dav/xml/elements.ts';
import { isCollection, type Resource } from '../../dav/xml/multistatus.ts';
import { isGeneratedBook } from '../fetch/quirks.ts';
import { Book } from '../model/discovered-book.ts';
import { lastSegment } from '../model/paths.ts';

/** Not the ctag or sync token: Radicale reads a whole book to give either. */
export const BOOK_PROPERTIES = [
  'd:resourcetype',
  'd:getcontenttype',
  'd:displayname',
  'd:current-user-privilege-set',
  'd:supported-report-set',
  'card:supported-address-data',
  'card:max-resource-size',
];

const WRITE_PRIVILEGES = new Set(['d:all', 'd:write', 'd:write-content', 'd:bind']);

export function isAddressBook({ properties }: Resource): boolean {
  return namesWithin(properties.get('d:resourcetype')).includes('card:addressbook');
}

/** Some servers give a book the content type of its cards, and Google gives it no resource type. */
export function isCard(resource: Resource): boolean {
  return hasVcardType(resource) && !isCollection(resource) && !resource.href.endsWith('/');
}

export function hasVcardType({ properties }: Resource): boolean {
  return /vcard/i.test(properties.get('d:getcontenttype')?.text ?? '');
}

export function isPrincipal({ properties }: Resource): boolean {
  return namesWithin(properties.get('d:resourcetype')).includes('d:principal');
}

/** `named` is the book's address as the server gave it, and `aliases` are other origins that the server has used. */
export function bookAt(
  origin: string,
  named: URL,
  { properties }: Resource,
  aliases: readonly string[],
): Book {
  const url = new URL(origin);
  url.pathname = named.pathname.replace(/^\/+/, '/').replace(/\/?$/, '/');
  const generated = isGeneratedBook(lastSegment(url.pathname));
  const names = (property: string): string[] => namesWithin(properties.get(property));
  const privileges = names('d:current-user-privilege-set');
  const reports = names('d:supported-report-set');
  // SOGo claims every privilege on its directory.
  const directory = names('d:resourcetype').includes('card:directory');
  const mayWrite = privileges.length === 0 || privileges.some((name) => WRITE_PRIVILEGES.has(name));
  // Servers disagree on the name of these children, but all give them a version.
  const versions = properties.get('card:supported-address-data')?.children ?? [];
  return new Book(url, {
    name: properties.get('d:displayname')?.text,
    readOnly: directory || generated || !mayWrite,
    directory,
    generated,
    versions: [
      ...new Set(
        versions.flatMap(({ attributes }) =>
          /json|xml/.test(attributes['content-type'] ?? '') ? [] : (attributes.version ?? []),
        ),
      ),
    ],
    maySync: reports.length === 0 || reports.includes('d:sync-collection'),
    maxCardBytes: Number(properties.get('card:max-resource-size')?.text) || undefined,
    origins: [origin, named.origin, ...aliases],
  });
}
