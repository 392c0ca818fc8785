// Standard input, a whole message at a time.
import { Transform } from 'node:stream';
import { MAX_REQUEST_BYTES } from '../limits.ts';

const NEWLINE = 0x0a;

/**
 * The SDK's reader copies all that it has for each chunk, and ends the connection at its limit. This gives it
 * whole lines, and drops one that is too long, so that the server goes on.
 */
export function wholeLines(): Transform {
  let pieces: Buffer[] = [];
  let bytes = 0;
  return new Transform({
    readableObjectMode: true,
    transform(chunk: Buffer, _encoding, done): void {
      for (let start = 0, end = 0; start < chunk.length; start = end) {
        end = chunk.indexOf(NEWLINE, start) + 1 || chunk.length;
        bytes += end - start;
        if (bytes <= MAX_REQUEST_BYTES) pieces.push(chunk.subarray(start, end));
        if (chunk[end - 1] !== NEWLINE) continue;
        if (bytes <= MAX_REQUEST_BYTES) this.push(Buffer.concat(pieces));
        else
          process.stderr.write(
            `carddav-mcp: a request of more than ${MAX_REQUEST_BYTES / 2 ** 20} MB was dropped unanswered.\n`,
          );
        [pieces, bytes] = [[], 0];
      }
      done();
    },
  });
}
