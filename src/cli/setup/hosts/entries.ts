// Our entries in the hosts' lists of servers: one for each account, named `contacts`, `contacts-work` and so on.
import { readConfig } from './config-file.ts';
import { listOf, type Table, tableOf, valueAt } from './format.ts';
import type { Host } from './host.ts';

/** The account that was set up without `--name`. */
export const DEFAULT_ACCOUNT = 'default';

export interface Entry {
  host: Host;
  file: string;
  /** The keys that lead to the list which holds it. */
  section: string[];
  key: string;
  account: string;
  /** The program and its arguments. */
  command: string[];
  /** As the server receives them. */
  variables: Readonly<Record<string, string | undefined>>;
}

/** Adds the account's name to the name of an entry, a file or a keychain item. */
export function withAccount(base: string, account: string): string {
  return account === DEFAULT_ACCOUNT ? base : `${base}-${account}`;
}

/** The second is for a host in which another program's server has the first. */
export function entryKeys(account: string): string[] {
  return [withAccount('contacts', account), withAccount('carddav-contacts', account)];
}

/** From the user's own files, never a project's. A file that cannot be read has none. */
export async function readEntries(hosts: readonly Host[]): Promise<Entry[]> {
  const entries: Entry[] = [];
  for (const host of hosts) {
    for (const file of new Set([host.file, host.otherFile ?? host.file])) {
      const read = await readConfig(file).catch(() => undefined);
      entries.push(...entriesIn(host, file, read?.config ?? {}));
    }
  }
  return entries;
}

export function entriesIn(host: Host, file: string, config: Table): Entry[] {
  return host.sections(config).flatMap((section) =>
    Object.entries(tableOf(valueAt(config, section))).flatMap(([key, server]) => {
      const [isOurKey, account = DEFAULT_ACCOUNT] =
        /^(?:carddav-)?contacts(?:-([a-z\d-]+))?$/.exec(key) ?? [];
      if (!isOurKey || !/CARDDAV_URL|carddav-(?:contacts-)?mcp/.test(JSON.stringify(server))) return [];
      const { command, args, [host.environmentKey]: environment } = tableOf(server);
      const variables = Object.entries(tableOf(environment)).map(([name, value]) => [
        name,
        host.unescape?.(String(value)) ?? String(value),
      ]);
      return {
        host,
        file,
        section,
        key,
        account,
        command: [command, ...listOf(args)].flat().filter((word) => typeof word === 'string'),
        variables: Object.fromEntries(variables),
      };
    }),
  );
}

/** Whether two sets of variables sign the same user in to the same host. */
export function isSameSignIn(a: Entry['variables'], b: Entry['variables']): boolean {
  const hostOf = (url = ''): string | undefined =>
    URL.parse(url.includes('://') ? url : `https://${url}`)?.host;
  return hostOf(a.CARDDAV_URL) === hostOf(b.CARDDAV_URL) && a.CARDDAV_USERNAME === b.CARDDAV_USERNAME;
}
