import { setTimeout as sleep } from 'node:timers/promises';
import { Pool } from 'undici';
import { type Connection, isLoopback } from '../../config/connection.ts';
import { MAX_STALL_MS } from '../../limits.ts';
import { Failure, isFailure } from '../../messages/failure.ts';
import { say } from '../../messages/message.ts';
import { decodedChunks } from './body.ts';
import { cancelled, networkFailure, statusFailure } from './failures.ts';
import { SignIn } from './sign-in.ts';
import { Limiter } from './limiter.ts';

const CONNECTIONS = 16;
const READ_ATTEMPTS = 4;
const FIRST_RETRY_MS = 200;
const MAX_RETRY_WAIT_MS = 10_000;

interface Request<Method> {
  method: Method;
  /** An absolute, percent-encoded path on the configured origin. */
  path: string;
  headers?: Record<string, string>;
  body?: string | Buffer;
  signal?: AbortSignal;
}
type ReadRequest = Request<'OPTIONS' | 'PROPFIND' | 'REPORT' | 'GET'>;
type WriteRequest = Request<'PUT' | 'DELETE'>;

export interface Reply {
  status: number;
  header(name: string): string | undefined;
  body: AsyncIterable<Buffer>;
}

/** The part of the client that cannot change anything. */
export type HttpReader = Pick<Http, 'url' | 'scheme' | 'read'>;

/** The only network client. Its pool can connect to one origin, and it follows no redirect. */
export class Http {
  readonly url: URL;
  readonly #pool: Pool;
  readonly #signIn: SignIn;
  /** Requests wait here unsigned, so that none carries a password which was rejected meanwhile. */
  readonly #limiter = new Limiter(() => (this.#signIn.proven ? CONNECTIONS : 1));

  constructor({ url, credentials, insecureTls }: Connection) {
    this.url = url;
    this.#signIn = new SignIn(credentials);
    this.#pool = new Pool(url.origin, {
      connections: CONNECTIONS,
      headersTimeout: MAX_STALL_MS,
      bodyTimeout: MAX_STALL_MS,
      // Stated either way, so that NODE_TLS_REJECT_UNAUTHORIZED has no say.
      connect: { rejectUnauthorized: !insecureTls, timeout: MAX_STALL_MS },
    });
  }

  get scheme(): SignIn['scheme'] {
    return this.#signIn.scheme;
  }

  /** Repeats the request on resets, 429 and 503, so `consume` may run more than once. */
  async read<T>(request: ReadRequest, consume: (reply: Reply) => Promise<T>): Promise<T> {
    for (let attempt = 1; ; attempt++) {
      let waitMs = FIRST_RETRY_MS * 2 ** (attempt - 1);
      try {
        return await this.#send(request, (reply) => {
          if (reply.status !== 429 && reply.status !== 503) return consume(reply);
          const askedMs = retryAfterMs(reply);
          waitMs = Math.max(waitMs, askedMs ?? 0);
          throw statusFailure(reply.status, askedMs);
        });
      } catch (error) {
        if (request.signal?.aborted) throw cancelled();
        const passing = isFailure(error, 'busy', 'connection_lost');
        if (!passing || attempt === READ_ATTEMPTS || waitMs > MAX_RETRY_WAIT_MS) throw error;
      }
      await sleep(waitMs, undefined, { signal: request.signal }).catch(() => Promise.reject(cancelled()));
    }
  }

  /** Never repeated, except after a 401, which shows that the server did nothing. */
  write(
    request: WriteRequest,
  ): Promise<{ status: number; etag?: string; location?: string; retryAfterMs?: number }> {
    return this.#send(request, async (reply) => ({
      status: reply.status,
      etag: reply.header('etag'),
      location: reply.header('location'),
      retryAfterMs: retryAfterMs(reply),
    }));
  }

  async #send<T>(request: ReadRequest | WriteRequest, consume: (reply: Reply) => Promise<T>): Promise<T> {
    if (!request.path.startsWith('/') || URL.parse(request.path, this.url.href)?.origin !== this.url.origin) {
      throw new Failure('other_origin', say`A request outside the origin of CARDDAV_URL was stopped.`);
    }
    return this.#limiter.pass(() => this.#exchange(request, consume));
  }

  async #exchange<T>(request: ReadRequest | WriteRequest, consume: (reply: Reply) => Promise<T>): Promise<T> {
    for (let repeats = 0; ; repeats++) {
      const signature = await this.#signIn.sign(request);
      const headers = {
        'user-agent': 'carddav-mcp',
        'accept-encoding': this.#encodingFor(request.method),
        ...request.headers,
        authorization: signature.header,
      };
      const response = await this.#pool
        .request({ ...request, headers, idempotent: false })
        .catch((error: unknown) => Promise.reject(networkFailure(error)));
      const header = (name: string): string | undefined => response.headers[name]?.toString();
      try {
        if (response.statusCode === 401) {
          this.#signIn.rejected(signature, header('www-authenticate') ?? '', repeats);
          continue;
        }
        this.#signIn.accepted(signature, response.statusCode);
        this.#limiter.admit();
        const body = decodedChunks(response.body, header('content-encoding'));
        return await consume({ status: response.statusCode, header, body });
      } finally {
        response.body.on('error', () => {}).destroy();
      }
    }
  }

  /** Apache and nginx alter the ETag of what they compress, and on loopback compression only costs time. */
  #encodingFor(method: string): string {
    const local = this.url.protocol === 'http:' && isLoopback(this.url);
    return (method === 'REPORT' || method === 'PROPFIND') && !local ? 'gzip' : 'identity';
  }
}

function retryAfterMs(reply: Reply): number | undefined {
  const value = reply.header('retry-after')?.trim() ?? '';
  const waitMs = /^\d{1,9}$/.test(value) ? Number(value) * 1000 : Date.parse(value) - Date.now();
  return waitMs > 0 ? waitMs : undefined;
}
