import { pipeline, type Readable } from 'node:stream';
import { createUnzip } from 'node:zlib';
import { Failure } from '../../messages/failure.ts';
import { say } from '../../messages/message.ts';
import { transferFailure } from './network-failures.ts';

// Cards compress about fivefold. Past this size, a far higher ratio marks a compression bomb.
const BOMB_BYTES = 64 * 1024 * 1024;
const BOMB_RATIO = 100;

/**
 * A reply's bytes after decompression. Whoever reads them enforces its own limit as they come. `onReceived` is
 * told how many have come over the wire so far.
 */
export async function* decodedChunks(
  body: Readable,
  encoding: string | undefined,
  onReceived: (bytes: number) => void,
): AsyncGenerator<Buffer> {
  const unzip = /gzip|deflate/i.test(encoding ?? '') ? createUnzip({ chunkSize: 64 * 1024 }) : undefined;
  let bytes = 0;
  try {
    for await (const chunk of unzip ? pipeline(body, unzip, () => {}) : body) {
      bytes += chunk.length;
      onReceived(unzip?.bytesWritten ?? bytes);
      if (unzip && bytes > BOMB_BYTES && bytes > unzip.bytesWritten * BOMB_RATIO) {
        throw new Failure('too_large', say`The server's reply expands beyond reason, so it was not read.`);
      }
      yield chunk;
    }
  } catch (error) {
    throw transferFailure(error);
  }
}

/** The whole body, or undefined as soon as it passes `maxBytes`. */
export async function readUpTo(chunks: AsyncIterable<Buffer>, maxBytes: number): Promise<Buffer | undefined> {
  const kept: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of chunks) {
    bytes += chunk.length;
    if (bytes > maxBytes) return undefined;
    kept.push(chunk);
  }
  return Buffer.concat(kept);
}
