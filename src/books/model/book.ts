import type { Resource } from '../../dav/xml/multistatus.ts';
import { namesWithin } from '../../dav/xml/elements.ts';
import { say, trusted, type Message } from '../../messages/message.ts';
import { bookId } from './ids.ts';
import { canonicalPath, readable } from './paths.ts';

/** Not the ctag or sync token: Radicale reads a whole book to give either. */
export const BOOK_PROPERTIES = [
  'd:resourcetype',
  'd:displayname',
  'd:current-user-privilege-set',
  'd:supported-report-set',
  'card:supported-address-data',
  'card:max-resource-size',
];

const WRITE_PRIVILEGES = new Set(['d:all', 'd:write', 'd:write-content', 'd:bind']);
/** Nextcloud makes these books from other data, whatever privileges it reports for them. */
const GENERATED = /^z-(?:server|app)-generated--/;

export interface Book {
  readonly id: string;
  /** On the configured origin, as the server spells it, with a trailing slash. */
  readonly url: URL;
  readonly canonicalPath: string;
  /** The last path segment, decoded. Foreign text, like the name. */
  readonly segment: string;
  readonly name?: string;
  readonly readOnly: boolean;
  /** Meant to be searched and not listed. */
  readonly directory: boolean;
  /** The vCard versions that it announces; often none. */
  readonly versions: readonly string[];
  /** False only where it lists its reports without sync-collection. */
  readonly maySync: boolean;
  readonly maxCardBytes?: number;
  /** The origins by which the server names this book. Requests go to the configured one regardless. */
  readonly origins: readonly string[];
}

export function isAddressBook({ properties }: Resource): boolean {
  return namesWithin(properties.get('d:resourcetype')).includes('card:addressbook');
}

export function bookAt(
  origin: string,
  named: URL,
  { properties }: Resource,
  aliases: readonly string[],
): Book {
  const url = new URL(origin);
  url.pathname = named.pathname.replace(/^\/+/, '/').replace(/\/?$/, '/');
  const path = canonicalPath(url.pathname);
  const segment = readable(path.split('/').at(-2) ?? '');
  const names = (property: string): string[] => namesWithin(properties.get(property));
  const privileges = names('d:current-user-privilege-set');
  const reports = names('d:supported-report-set');
  // SOGo claims every privilege on its directory.
  const directory = names('d:resourcetype').includes('card:directory');
  const mayWrite = privileges.length === 0 || privileges.some((name) => WRITE_PRIVILEGES.has(name));
  // Servers disagree on the name of these children, but all give them a version.
  const versions = properties.get('card:supported-address-data')?.children ?? [];
  return {
    id: bookId(path),
    url,
    canonicalPath: path,
    segment,
    name: properties.get('d:displayname')?.text,
    readOnly: directory || GENERATED.test(segment) || !mayWrite,
    directory,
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
  };
}

export function bookName({ id }: Book): Message {
  return say`address book ${trusted(id)}`;
}

/** For a person, who knows no ids: adds the last path segment when that is a short plain word. */
export function bookNameForDialog(book: Book): Message {
  const plain = /^[A-Za-z][A-Za-z\d]{0,15}$/.test(book.segment);
  return plain ? say`${bookName(book)} (${trusted(book.segment)})` : bookName(book);
}

export function versionForNewCards({ versions }: Book): '3.0' | '4.0' {
  return versions.includes('4.0') && !versions.includes('3.0') ? '4.0' : '3.0';
}
