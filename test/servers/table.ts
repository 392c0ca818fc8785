// The real servers and other programs that tests run, and how each server differs from the usual.
import assert from 'node:assert/strict';
import { fileURLToPath } from 'node:url';

export type ServerName =
  | 'radicale'
  | 'xandikos'
  | 'sabre'
  | 'cyrus'
  | 'davical'
  | 'sogo'
  | 'radicale-3.5'
  | 'radicale-newest'
  | 'xandikos-newest';
export type ProgramName =
  | ServerName
  | 'nginx'
  | 'tinyproxy'
  | 'chromium'
  | 'vdirsyncer'
  | 'khard'
  | 'tmux'
  | 'ip'
  | 'keyring';

export interface Program {
  readonly name: ProgramName;
  /** The program counts as installed when dpkg has all of these. */
  readonly packages: readonly string[];
  /** Its launcher switches to service users. */
  readonly needsRoot: boolean;
  /** It comes from this newer Debian release, by way of unpack-newer.sh. */
  readonly release?: 'trixie' | 'sid';
}

const NO_SAMPLES: readonly string[] = [];

/** What a well-behaved server does. Each server below lists only where its Debian 12 version differs. */
const USUAL = {
  checksPassword: true,
  syncCollection: true,
  /** The token counts seconds, and a change is reported again until its second has passed. */
  syncsBySecond: false,
  /** A `text-match` on FN gets an answer. */
  textFilter: true,
  /** So does one on each of the properties that a search covers. */
  filtersEveryField: true,
  /** An account has a book that is meant to be searched and not listed. */
  hasDirectory: false,
  storesVlist: false,
  storesBytesAsSent: true,
  /** Serves 3.0 unless 4.0 is asked for, whichever is stored. */
  convertsOnRead: false,
  /** A 4.0 card comes back as 3.0, with its syntax unchanged. */
  relabelsVersion4: false,
  announcesOnlyVersion3: false,
  /** The two in `NICKNAME:Al,Bert` become one, with an escaped comma. */
  joinsNicknames: false,
  /** The files in test/cards that a PUT cannot store. */
  refusedSamples: NO_SAMPLES,
  /** Those that lose text on being stored. */
  damagedSamples: NO_SAMPLES,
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

const RADICALE: RealServer = {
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
    storesVlist: true,
    filtersEveryField: false,
    storesBytesAsSent: false,
    refusedSamples: ['quoted-printable.vcf', 'no-fn.vcf', 'no-uid.vcf', 'junk-lines.vcf'],
    damagedSamples: ['bday-malformed.vcf', 'google-escapes.vcf', 'fold-inside-character.vcf'],
  },
};

const RADICALE_3_5: RealServer = {
  ...RADICALE,
  name: 'radicale-3.5',
  release: 'trixie',
  quirks: { ...RADICALE.quirks, refusedSamples: ['no-fn.vcf', 'no-uid.vcf', 'junk-lines.vcf'] },
};

const XANDIKOS: RealServer = {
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
    textFilter: false,
    filtersEveryField: false,
    announcesOnlyVersion3: true,
    refusedSamples: ['junk-lines.vcf'],
  },
};

/** These change from week to week, so they run only when asked for. */
const NEWEST: readonly RealServer[] = [
  {
    ...RADICALE_3_5,
    name: 'radicale-newest',
    release: 'sid',
    quirks: { ...RADICALE_3_5.quirks, filtersEveryField: true, announcesOnlyVersion3: true },
  },
  {
    ...XANDIKOS,
    name: 'xandikos-newest',
    release: 'sid',
    quirks: {
      ...XANDIKOS.quirks,
      refusedSamples: ['fold-inside-character.vcf', 'quoted-printable.vcf', 'no-fn.vcf', 'junk-lines.vcf'],
    },
  },
];

const ALL_SERVERS: readonly RealServer[] = [
  RADICALE,
  RADICALE_3_5,
  XANDIKOS,
  ...(process.env.NEWEST_SERVERS === 'true' ? NEWEST : []),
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
      syncCollection: false,
      announcesOnlyVersion3: true,
      refusedSamples: ['quoted-printable.vcf', 'junk-lines.vcf'],
      damagedSamples: ['fold-inside-character.vcf'],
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
      storesBytesAsSent: false,
      convertsOnRead: true,
      refusedSamples: ['quoted-printable.vcf', 'no-fn.vcf', 'no-uid.vcf', 'junk-lines.vcf'],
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
      storesVlist: true,
      storesBytesAsSent: false,
      announcesOnlyVersion3: true,
      joinsNicknames: true,
      damagedSamples: ['escapes.vcf', 'categories.vcf'],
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
      syncsBySecond: true,
      hasDirectory: true,
      storesVlist: true,
      storesBytesAsSent: false,
      relabelsVersion4: true,
      refusedSamples: ['fold-inside-character.vcf'],
      damagedSamples: ['quoted-printable.vcf'],
    },
  },
];

/** The servers of this run, which vitest.config.ts names: Radicale, or for test/contract also each of the others. */
export const SERVERS = ALL_SERVERS.filter(
  ({ name }) => process.env.TEST_SERVERS?.split(',').includes(name) ?? true,
);

export function serverNamed(name: ServerName): RealServer {
  return ALL_SERVERS.find((server) => server.name === name) ?? assert.fail(`No server is called ${name}.`);
}

export const PROGRAMS: readonly Program[] = [
  ...ALL_SERVERS,
  { name: 'tinyproxy', packages: ['tinyproxy-bin'], needsRoot: false },
  { name: 'chromium', packages: ['chromium', 'fonts-dejavu-core'], needsRoot: false },
  { name: 'nginx', packages: ['nginx', 'openssl'], needsRoot: false },
  { name: 'vdirsyncer', packages: ['vdirsyncer'], needsRoot: false },
  { name: 'khard', packages: ['khard'], needsRoot: false },
  { name: 'tmux', packages: ['tmux'], needsRoot: false },
  { name: 'ip', packages: ['iproute2', 'util-linux'], needsRoot: true },
  { name: 'keyring', packages: ['gnome-keyring', 'libsecret-tools', 'dbus'], needsRoot: false },
];

/** Where unpack-newer.sh puts a release's Python modules. */
export function modulesOf(release: string): string {
  return fileURLToPath(new URL(`../../node_modules/.cache/debian/${release}`, import.meta.url));
}
