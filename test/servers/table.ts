export type ServerName = 'radicale' | 'xandikos' | 'sabre' | 'cyrus' | 'davical' | 'sogo';
export type ProgramName = ServerName | 'nginx' | 'vdirsyncer' | 'khard';

export interface Program {
  readonly name: ProgramName;
  /** The program counts as installed when dpkg has all of these. */
  readonly packages: readonly string[];
  /** Its launcher switches to service users. */
  readonly needsRoot: boolean;
}

/** What a well-behaved server does. Each server below lists only where its Debian 12 version differs. */
const USUAL = {
  checksPassword: true,
  /** `/.well-known/carddav` redirects towards the DAV root. */
  wellKnownRedirects: true,
  /** If not, the DAV root answers 207 to a request with no credentials. */
  rootAsksForPassword: true,
  syncCollection: true,
  /** An invalid token gets a 403 with `valid-sync-token`. */
  refusesInvalidSyncToken: true,
  ctagChangesOnEveryEdit: true,
  /** `text-match` on FN finds any part of the name. */
  matchesFullName: true,
  /** A query returns only the properties that `address-data` names. */
  partialAddressData: false,
  multigetNeedsVcfSuffix: false,
  multigetReportsMissingCard: true,
  etagOnPut: true,
  weakEtagWhenGzipped: false,
  /** A card that is deleted and made again gets an ETag that an earlier text had. */
  reusesEtags: false,
  honoursIfNoneMatch: true,
  honoursIfMatchOnDelete: true,
  storesBytesAsSent: true,
  /** Serves 3.0 unless 4.0 is asked for, whichever is stored. */
  convertsOnRead: false,
  keepsVersion4: true,
  acceptsVersion21: true,
  /** A value ends at its first unescaped comma, which destroys a `data:` photo. */
  cutsAtComma: false,
  /** A `data:` photo comes back with backslashes in it. */
  escapesDataUri: false,
  needsUidAndFn: false,
  needsN: false,
  refusesDuplicateUid: false,
  storesNonVcard: false,
  /** A control character in one card makes the XML for its whole book ill-formed. */
  controlCharactersBreakXml: false,
};

export type Quirks = Readonly<typeof USUAL>;

export interface RealServer extends Program {
  readonly name: ServerName;
  readonly launcher: string;
  readonly root: string;
  readonly principal: string;
  readonly home: string;
  /** The segments of the collections typed as address books that a new account has. */
  readonly initialBooks: readonly string[];
  readonly quirks: Quirks;
}

// Named first, php-cgi satisfies a dependency that would otherwise bring in Apache.
const PHP = ['php-cgi', 'php-cli'];

export const SERVERS: readonly RealServer[] = [
  {
    name: 'radicale',
    launcher: 'start-radicale.sh',
    packages: ['radicale'],
    needsRoot: false,
    root: '/',
    principal: '/alice/',
    home: '/alice/',
    initialBooks: [],
    quirks: {
      ...USUAL,
      storesBytesAsSent: false,
      cutsAtComma: true,
      escapesDataUri: true,
      needsUidAndFn: true,
      refusesDuplicateUid: true,
      controlCharactersBreakXml: true,
    },
  },
  {
    name: 'xandikos',
    launcher: 'start-xandikos.sh',
    packages: ['xandikos'],
    needsRoot: false,
    root: '/',
    principal: '/alice/',
    home: '/alice/contacts/',
    initialBooks: ['addressbook'],
    quirks: {
      ...USUAL,
      checksPassword: false,
      rootAsksForPassword: false,
      refusesInvalidSyncToken: false,
      matchesFullName: false,
      multigetNeedsVcfSuffix: true,
      controlCharactersBreakXml: true,
    },
  },
  {
    name: 'sabre',
    launcher: 'start-sabre.sh',
    packages: [...PHP, 'php-sabre-dav', 'php-sqlite3', 'php-xml', 'php-mbstring'],
    needsRoot: false,
    root: '/',
    principal: '/principals/alice/',
    home: '/addressbooks/alice/',
    initialBooks: [],
    quirks: {
      ...USUAL,
      wellKnownRedirects: false,
      syncCollection: false,
      refusesInvalidSyncToken: false,
      multigetReportsMissingCard: false,
      controlCharactersBreakXml: true,
    },
  },
  {
    name: 'cyrus',
    launcher: 'start-cyrus.sh',
    packages: ['cyrus-caldav', 'cyrus-imapd', 'sasl2-bin', 'libsasl2-modules'],
    needsRoot: true,
    root: '/dav/',
    principal: '/dav/principals/user/alice/',
    home: '/dav/addressbooks/user/alice/',
    initialBooks: ['Default'],
    quirks: {
      ...USUAL,
      rootAsksForPassword: false,
      partialAddressData: true,
      weakEtagWhenGzipped: true,
      storesBytesAsSent: false,
      convertsOnRead: true,
      acceptsVersion21: false,
      needsUidAndFn: true,
      needsN: true,
    },
  },
  {
    name: 'davical',
    launcher: 'start-davical.sh',
    packages: [...PHP, 'davical', 'php-pgsql', 'php-xml', 'postgresql'],
    needsRoot: true,
    root: '/caldav.php/',
    principal: '/caldav.php/alice/',
    home: '/caldav.php/alice/',
    initialBooks: [],
    quirks: {
      ...USUAL,
      refusesInvalidSyncToken: false,
      partialAddressData: true,
      multigetReportsMissingCard: false,
      etagOnPut: false,
      storesBytesAsSent: false,
      escapesDataUri: true,
      storesNonVcard: true,
    },
  },
  {
    name: 'sogo',
    launcher: 'start-sogo.sh',
    packages: ['sogo', 'postgresql', 'memcached', 'procps'],
    needsRoot: true,
    root: '/SOGo/dav/',
    principal: '/SOGo/dav/alice/',
    home: '/SOGo/dav/alice/Contacts/',
    // `users` is the directory of accounts, listed only to a client that sends a User-Agent.
    initialBooks: ['personal', 'users'],
    quirks: {
      ...USUAL,
      wellKnownRedirects: false,
      refusesInvalidSyncToken: false,
      ctagChangesOnEveryEdit: false,
      matchesFullName: false,
      reusesEtags: true,
      honoursIfNoneMatch: false,
      honoursIfMatchOnDelete: false,
      storesBytesAsSent: false,
      keepsVersion4: false,
      escapesDataUri: true,
    },
  },
];

export const PROGRAMS: readonly Program[] = [
  ...SERVERS,
  { name: 'nginx', packages: ['nginx', 'openssl'], needsRoot: false },
  { name: 'vdirsyncer', packages: ['vdirsyncer'], needsRoot: false },
  { name: 'khard', packages: ['khard'], needsRoot: false },
];

export function packagesOf(programs: readonly Program[]): string[] {
  return [...new Set(programs.flatMap(({ packages }) => packages))];
}
