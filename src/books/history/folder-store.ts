// The history under CARDDAV_STATE_DIR. An entry's files are written only by the process that made it, so
// processes share the folder without a lock.
import { open, readdir, readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { isKey, keyPrefix, type Part, type Store } from './entry.ts';
import { HISTORY_DAYS } from '../../limits.ts';
import { errorCode, unlessMissing, writePrivateFile } from '../../state/folder.ts';

const DAY_MS = 24 * 60 * 60_000;

export class FolderStore implements Store {
  readonly #findFolder: () => Promise<string>;
  #found: Promise<string> | undefined;

  constructor(findFolder: () => Promise<string>) {
    this.#findFolder = findFolder;
  }

  /** When this returns, the whole file would survive a power cut. */
  async write(key: string, part: Part, bytes: Buffer): Promise<void> {
    await writePrivateFile(await this.#path(key, part), bytes);
    await this.#flushNames();
  }

  async read(key: string, part: Part): Promise<Buffer | undefined> {
    return isExpired(key) ? undefined : unlessMissing(readFile(await this.#path(key, part)));
  }

  async remove(key: string, parts: readonly Part[]): Promise<void> {
    for (const part of parts) await rm(await this.#path(key, part), { force: true });
  }

  async keys(): Promise<string[]> {
    return (await this.#files()).flatMap(({ key, name }) =>
      name === `${key}.json` && !isExpired(key) ? key : [],
    );
  }

  /** Goes by a file's name alone, so that a damaged file is kept as long as a sound one. */
  async trim(): Promise<void> {
    for (const { key, name } of await this.#files())
      if (isExpired(key)) await rm(join(await this.#folder(), name), { force: true });
  }

  /** Finding it may take a request, so a failure is not kept. */
  #folder(): Promise<string> {
    return (this.#found ??= this.#findFolder().catch((error: unknown) => {
      this.#found = undefined;
      throw error;
    }));
  }

  async #path(key: string, part: Part): Promise<string> {
    return join(await this.#folder(), `${key}.${part}`);
  }

  async #files(): Promise<{ key: string; name: string }[]> {
    const names = (await unlessMissing(readdir(await this.#folder()))) ?? [];
    return names.map((name) => ({ key: name.split('.')[0] ?? '', name })).filter(({ key }) => isKey(key));
  }

  /** A new name is safe only once its folder is flushed. Windows and some network drives have no such call. */
  async #flushNames(): Promise<void> {
    if (process.platform === 'win32') return;
    const folder = await open(await this.#folder());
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
