// Files of the state folder that can be made again from the server, and so are ignored at any doubt.
import { createHash } from 'node:crypto';
import { readFile, rm } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { debug } from '../messages/diagnostics.ts';
import { say } from '../messages/message.ts';
import { writePrivateFile } from './folder.ts';

const NEWLINE = 0x0a;

/**
 * A checksum on the first line, and then a JSON value on each. The checksum also covers the account and the
 * format, so a file that is damaged, outdated or somebody else's reads as none. No method throws.
 */
export class CacheFile {
  readonly #path: string;
  readonly #key: string;

  /** `format` is whatever must be the same for the file to be of use. */
  constructor(accountFolder: string, name: string, format: string) {
    this.#path = join(accountFolder, 'cache', `${name}.jsonl`);
    this.#key = JSON.stringify([basename(accountFolder), name, format]);
  }

  /** The JSON text of each value. */
  async read(): Promise<Generator<string> | undefined> {
    const bytes = await readFile(this.#path).catch(() => undefined);
    if (!bytes) return undefined;
    const start = bytes.indexOf(NEWLINE) + 1;
    const body = bytes.subarray(start);
    if (bytes.subarray(0, start).equals(this.#checksumLine([body]))) return linesOf(body);
    debug(say`A cache file is damaged or outdated, and is not used.`);
    return undefined;
  }

  /** Takes all the values before it first waits, so they are of one moment. */
  async write(values: Iterable<unknown>): Promise<void> {
    const lines = Array.from(values, (value) => Buffer.from(`${JSON.stringify(value)}\n`));
    await writePrivateFile(this.#path, Buffer.concat([this.#checksumLine(lines), ...lines])).catch(() =>
      debug(say`A cache file could not be written. Check CARDDAV_STATE_DIR.`),
    );
  }

  async remove(): Promise<void> {
    await rm(this.#path, { force: true }).catch(() => {});
  }

  #checksumLine(parts: readonly Buffer[]): Buffer {
    const hash = createHash('sha256').update(this.#key);
    for (const part of parts) hash.update(part);
    return Buffer.from(`"${hash.digest('hex')}"\n`);
  }
}

function* linesOf(bytes: Buffer): Generator<string> {
  for (let start = 0, end; (end = bytes.indexOf(NEWLINE, start)) >= 0; start = end + 1)
    yield bytes.toString('utf8', start, end);
}
