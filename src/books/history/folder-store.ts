// The history under CARDDAV_STATE_DIR. An entry's files are written only by the process that made it, so
// processes share the folder without a lock.
import { open, readdir, readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { isKey, keyPrefix } from './entry.ts';
import { HISTORY_DAYS } from '../../limits.ts';
import { writePrivateFile } from '../../state/folder.ts';
import type { Part, Store } from './store.ts';

const DAY_MS = 24 * 60 * 60_000;

export class FolderStore implements Store {
  readonly #folder: string;

  constructor(folder: string) {
    this.#folder = folder;
  }

  /** When this returns, the whole file would survive a power cut. */
  async write(key: string, part: Part, bytes: Buffer): Promise<void> {
    await writePrivateFile(this.#path(key, part), bytes);
    await this.#flushNames();
  }

  async read(key: string, part: Part): Promise<Buffer | undefined> {
    return isExpired(key) ? undefined : unlessMissing(readFile(this.#path(key, part)));
  }

  async remove(key: string, parts: readonly Part[]): Promise<void> {
    for (const part of parts) await rm(this.#path(key, part), { force: true });
  }

  async keys(): Promise<string[]> {
    return (await this.#files()).flatMap(({ key, name }) => (name === `${key}.json` ? key : []));
  }

  /** Goes by a file's name alone, so that a damaged file is kept as long as a sound one. */
  async trim(): Promise<void> {
    for (const { key, name } of await this.#files())
      if (isExpired(key)) await rm(join(this.#folder, name), { force: true });
  }

  #path(key: string, part: Part): string {
    return join(this.#folder, `${key}.${part}`);
  }

  async #files(): Promise<{ key: string; name: string }[]> {
    const names = (await unlessMissing(readdir(this.#folder))) ?? [];
    return names.map((name) => ({ key: name.split('.')[0] ?? '', name })).filter(({ key }) => isKey(key));
  }

  /** A new name is safe only once its folder is flushed. Windows and some network drives have no such call. */
  async #flushNames(): Promise<void> {
    if (process.platform === 'win32') return;
    const folder = await open(this.#folder);
    try {
      await folder.sync();
    } catch (error) {
      if (errorCode(error) !== 'EINVAL' && errorCode(error) !== 'ENOTSUP') throw error;
    } finally {
      await folder.close();
    }
  }
}

function isExpired(key: string): boolean {
  return key < keyPrefix(new Date(Date.now() - HISTORY_DAYS * DAY_MS));
}

export function errorCode(error: unknown): unknown {
  return error instanceof Error && 'code' in error ? error.code : undefined;
}

function unlessMissing<T>(reading: Promise<T>): Promise<T | undefined> {
  return reading.catch((error: unknown) =>
    errorCode(error) === 'ENOENT' ? undefined : Promise.reject(error),
  );
}
