// Which folder under CARDDAV_STATE_DIR holds an account's history.
import { mkdir, readdir, rename } from 'node:fs/promises';
import { join } from 'node:path';
import type { Connection } from '../../config/connection.ts';
import type { HttpReader } from '../../dav/http/client.ts';
import { unlessRefused } from '../../dav/http/failures.ts';
import { propfind, streamResources } from '../../dav/reports.ts';
import { childNamed } from '../../dav/xml/elements.ts';
import { accountKey, unlessMissing } from '../../state/folder.ts';
import { PRINCIPAL } from '../registry/homes.ts';

/**
 * A user name tells whose history it is. A token does not, since it rotates, so the server is asked whose it is.
 * What was filed under the token itself then moves there. Where the server names nobody, the token has to do.
 */
export async function historyFolder(
  stateDir: string,
  connection: Connection,
  http: HttpReader,
): Promise<string> {
  const byCredentials = join(stateDir, accountKey(connection), 'history');
  if (connection.credentials.kind !== 'token') return byCredentials;
  const principal = await unlessRefused(readPrincipal(http, connection.url.pathname));
  if (!principal) return byCredentials;

  const folder = join(stateDir, accountKey(connection, principal), 'history');
  // Backwards, so that an entry's record (.json) moves after its cards (.sent, .vcf).
  for (const name of ((await unlessMissing(readdir(byCredentials))) ?? []).toSorted().toReversed()) {
    await mkdir(folder, { recursive: true, mode: 0o700 });
    await unlessMissing(rename(join(byCredentials, name), join(folder, name)));
  }
  return folder;
}

async function readPrincipal(http: HttpReader, path: string): Promise<string | undefined> {
  let href: string | undefined;
  await streamResources(http, path, propfind(0, [PRINCIPAL]), undefined, ({ properties }) => {
    href ??= childNamed(properties.get(PRINCIPAL), 'd:href')?.text;
  });
  return href;
}
