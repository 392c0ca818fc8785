// The one way to make a Book. It is for discovery, and the linter keeps it from the handlers.
import { bookId } from './ids.ts';
import { canonicalPath, lastSegment } from './paths.ts';

type Facts = Omit<Book, 'id' | 'canonicalPath' | 'segment' | 'url'>;

/** An address book that the server has named. The private field keeps a look-alike or a copy from being one. */
export class Book {
  readonly #url: URL;
  readonly id: string;
  readonly canonicalPath: string;
  /** The last path segment, decoded. Foreign text, like the name. */
  readonly segment: string;
  readonly name?: string;
  readonly readOnly: boolean;
  /** Meant to be searched and not listed. */
  readonly directory: boolean;
  /** Made by the server from other data, such as its list of users, and so not the person's contacts. */
  readonly generated: boolean;
  /** The vCard versions that it announces; often none. */
  readonly versions: readonly string[];
  /** False only where it lists its reports without sync-collection. */
  readonly maySync: boolean;
  readonly maxCardBytes?: number;
  /** The origins by which the server names this book. Requests go to the configured one regardless. */
  readonly origins: readonly string[];

  constructor(url: URL, facts: Facts) {
    this.#url = url;
    this.canonicalPath = canonicalPath(url.pathname);
    this.id = bookId(this.canonicalPath);
    this.segment = lastSegment(url.pathname);
    this.name = facts.name;
    this.readOnly = facts.readOnly;
    this.directory = facts.directory;
    this.generated = facts.generated;
    this.versions = facts.versions;
    this.maySync = facts.maySync;
    this.maxCardBytes = facts.maxCardBytes;
    this.origins = facts.origins;
  }

  /** On the configured origin, as the server spells it, with a trailing slash. */
  get url(): URL {
    return this.#url;
  }
}
