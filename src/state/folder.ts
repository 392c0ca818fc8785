// The folder that CARDDAV_STATE_DIR names. Only its owner can read it, and several processes may share it.
import { createHash, randomBytes } from 'node:crypto';
import { chmod, mkdir, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { Connection } from '../config/connection.ts';

/** Tells accounts apart, and gives away no credential. */
export function accountKey({ url, credentials }: Connection, user = userOf(credentials)): string {
  return createHash('sha256')
    .update(`${url.origin}\n${credentials.kind}\n${user}`)
    .digest('hex')
    .slice(0, 16);
}

/** An account with a token has no user name to go by. */
function userOf(credentials: Connection['credentials']): string {
  if (credentials.kind === 'password') return credentials.username;
  if (credentials.kind !== 'token') return '';
  return typeof credentials.secret === 'string' ? credentials.secret : credentials.secret.command;
}

/** Where one account's files are, or undefined without a state folder. */
export function accountFolder(stateDir: string | undefined, connection: Connection): string | undefined {
  return stateDir && join(stateDir, accountKey(connection));
}

/**
 * Replaces a file atomically, making its folders as needed. The bytes are flushed before the rename.
 * `write-file-atomic` will not do: it takes a short write on a full disk for a whole one.
 */
export async function writePrivateFile(path: string, data: string | Buffer, mode = 0o600): Promise<void> {
  const draft = `${path}.${randomBytes(4).toString('hex')}.tmp`;
  await mkdir(dirname(path), { recursive: true, mode: 0o700 });
  try {
    await writeFile(draft, data, { mode, flush: true });
    await chmod(draft, mode);
    await rename(draft, path);
  } catch (error) {
    await rm(draft, { force: true });
    // Node's error names the draft, or no file at all.
    throw error instanceof Error ? Object.assign(error, { path }) : error;
  }
}

export function errorCode(error: unknown): unknown {
  return error instanceof Error && 'code' in error ? error.code : undefined;
}

export function unlessMissing<T>(reading: Promise<T>): Promise<T | undefined> {
  return reading.catch((error: unknown) =>
    errorCode(error) === 'ENOENT' ? undefined : Promise.reject(error),
  );
}
