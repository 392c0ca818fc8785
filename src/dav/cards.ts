import { MAX_CARD_BYTES } from '../limits.ts';
import { Failure } from '../messages/failure.ts';
import { say } from '../messages/message.ts';
import { readUpTo } from './http/body.ts';
import { statusFailure, webPage } from './http/failures.ts';
import type { HttpReader } from './http/client.ts';

export interface CardReply {
  bytes: Buffer;
  etag?: string;
}

/** Some servers call a card text/html, so the type alone decides nothing. */
function isWebPage(bytes: Buffer, type = ''): boolean {
  const start = bytes.toString('utf8', 0, 1024).trimStart();
  return start.startsWith('<') || (/html/i.test(type) && !/^BEGIN:/im.test(start));
}

/** One card's bytes, or undefined when it is gone. */
export function getCard(
  http: HttpReader,
  path: string,
  signal: AbortSignal | undefined,
  version?: '4.0',
): Promise<CardReply | undefined> {
  const headers = {
    accept: version ? `text/vcard; version=${version}, */*; q=0.1` : 'text/vcard, */*; q=0.1',
    'cache-control': 'no-cache',
  };
  return http.read({ method: 'GET', path, headers, signal }, async (reply) => {
    if (reply.status === 404 || reply.status === 410) return undefined;
    if (reply.status !== 200) throw statusFailure(reply.status);
    const bytes = await readUpTo(reply.body, MAX_CARD_BYTES);
    if (!bytes) {
      throw new Failure(
        'too_large',
        say`The card is larger than the limit of ${MAX_CARD_BYTES / 1024 / 1024} MB. Use a contacts app for it.`,
      );
    }
    if (isWebPage(bytes, reply.header('content-type'))) throw webPage();
    return { bytes, etag: reply.header('etag') };
  });
}
