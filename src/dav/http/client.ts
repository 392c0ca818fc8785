import { type Connection, isLoopback } from '../../config/connection.ts';
import { debug } from '../../messages/diagnostics.ts';
import { Failure } from '../../messages/failure.ts';
import { type Message, say } from '../../messages/message.ts';
import { decodedChunks, readUpTo } from './body.ts';
import type { Connect } from './connect.ts';
import { possibleLockOut, statusFailure } from './failures.ts';
import { Limiter } from './limiter.ts';
import { Pool, type Purpose, type Response } from './pool.ts';
import { type OnWait, parseRetryAfter, RetryPolicy } from './retry.ts';
import { SignIn } from './sign-in.ts';

/** A first load starts with three requests, and six books are to share one trip. */
const CONNECTIONS = 18;
const MAX_ERROR_BYTES = 16 * 1024;

interface Request<Method> {
  method: Method;
  /** An absolute, percent-encoded path on the configured origin. */
  path: string;
  headers?: Record<string, string>;
  body?: string | Buffer;
  signal?: AbortSignal;
  /** How long its reply may take to begin, where that is more than the usual limit. */
  patienceMs?: number;
}
type ReadRequest = Request<'OPTIONS' | 'PROPFIND' | 'REPORT' | 'GET'>;
type WriteRequest = Request<'PUT' | 'DELETE'>;
type AnyRequest = ReadRequest | WriteRequest;

export interface Reply {
  status: number;
  header(name: string): string | undefined;
  body: AsyncIterable<Buffer>;
}
type Consumer<T> = (reply: Reply) => Promise<T>;

export interface WriteReply {
  status: number;
  etag?: string;
  location?: string;
  retryAfterMs?: number;
}

/** The part of the client that cannot change anything on the server. */
export type HttpReader = Pick<Http, 'url' | 'scheme' | 'read' | 'pauseIfForbidden'>;

/** The only network client. Its pool can connect to one origin, and it follows no redirect. */
export class Http {
  readonly url: URL;
  readonly #pool: Pool;
  readonly #signIn: SignIn;
  readonly #retries: RetryPolicy;
  /** Requests wait here unsigned, so that none carries a password which was rejected meanwhile. */
  readonly #limiter = new Limiter(() => (this.#signIn.proven ? CONNECTIONS : 1));

  constructor(
    { url, credentials, insecureTls }: Connection,
    { onWait, connect }: { onWait?: OnWait; connect?: Connect } = {},
  ) {
    this.url = url;
    this.#pool = new Pool(url, insecureTls, connect);
    this.#signIn = new SignIn(credentials);
    this.#retries = new RetryPolicy(onWait);
  }

  get scheme(): SignIn['scheme'] {
    return this.#signIn.scheme;
  }

  /** For when discovery has failed: see `SignIn.pauseIfForbidden`. */
  pauseIfForbidden(): void {
    this.#signIn.pauseIfForbidden();
  }

  /** Repeats the request on resets, 429 and 503, so `consume` may run more than once. */
  read<T>(request: ReadRequest, consume: Consumer<T>): Promise<T> {
    const unlessBusy: Consumer<T> = async (reply) => {
      if (isBusy(reply)) throw await this.#busyFailure(reply);
      return consume(reply);
    };
    return this.#retries.repeat(() => this.#send(request, 'read', unlessBusy), request.signal);
  }

  /**
   * Never repeated, except after a 401, which shows that the server did nothing. A `busy` failure means that
   * it was not sent, because of an earlier Retry-After.
   */
  write(request: WriteRequest): Promise<WriteReply> {
    return this.#send(request, 'write', async (reply) => ({
      status: reply.status,
      etag: reply.header('etag'),
      location: reply.header('location'),
      retryAfterMs: retryAfterMs(reply),
    }));
  }

  async #send<T>(request: AnyRequest, purpose: Purpose, consume: Consumer<T>): Promise<T> {
    if (!request.path.startsWith('/') || URL.parse(request.path, this.url.href)?.origin !== this.url.origin) {
      throw new Failure('other_origin', say`A request outside the origin of CARDDAV_URL was stopped.`);
    }
    return this.#limiter.pass(() => this.#sendSigned(request, purpose, consume));
  }

  /** Sends again for a new challenge or token, and where a read has met a dead connection. */
  async #sendSigned<T>(request: AnyRequest, purpose: Purpose, consume: Consumer<T>): Promise<T> {
    for (let challenges = 0; ;) {
      await this.#retries.awaitTurn(request.signal);
      const signature = await this.#signIn.sign(request);
      const outcome = await this.#exchange(request, signature.header, purpose, async (reply) => {
        if (reply.status === 401) {
          this.#signIn.rejected(signature, reply.header('www-authenticate') ?? '', challenges++);
          return 'challenged';
        }
        if (isBusy(reply)) this.#retries.hold(reply.status, retryAfterMs(reply) ?? 0);
        this.#signIn.answered(signature, reply.status, reply.header('content-type'));
        this.#limiter.admit();
        return { result: await consume(reply) };
      });
      if (!outcome) purpose = 'retry';
      else if (outcome !== 'challenged') return outcome.result;
    }
  }

  /** One request on the wire, and its line for CARDDAV_DEBUG. Undefined where its connection was dead. */
  async #exchange<T>(
    request: AnyRequest,
    authorization: string | undefined,
    purpose: Purpose,
    consume: Consumer<T>,
  ): Promise<T | undefined> {
    const headers = {
      'user-agent': 'carddav-mcp',
      'accept-encoding': this.#encodingFor(request.method),
      ...request.headers,
      authorization,
    };
    const started = performance.now();
    let response: Response | undefined;
    let bytes = 0;
    try {
      response = await this.#pool.request({ ...request, headers }, purpose);
      if (!response) return undefined;
      const received = response.headers;
      const header = (name: string): string | undefined => received[name]?.toString();
      const body = decodedChunks(response.body, header('content-encoding'), (total) => (bytes = total));
      return await consume({ status: response.statusCode, header, body });
    } finally {
      await response?.finish();
      const status: Message = response ? say`${response.statusCode}` : say`no reply`;
      debug(say`${request.method} ${status}, ${Math.round(performance.now() - started)} ms, ${bytes} bytes`);
    }
  }

  /** A 429 without Retry-After can also be a lock-out after wrong passwords, which asking again does not end. */
  async #busyFailure(reply: Reply): Promise<Failure> {
    const waitMs = retryAfterMs(reply);
    if (reply.status !== 429 || waitMs || this.scheme === 'none') return statusFailure(reply.status, waitMs);
    const body = await readUpTo(reply.body, MAX_ERROR_BYTES).catch(() => undefined);
    return (
      this.#signIn.pauseIfLockedOut(body?.toString() ?? '') ??
      (this.#signIn.proven ? statusFailure(reply.status) : possibleLockOut())
    );
  }

  /** Apache and nginx alter the ETag of what they compress, and on loopback compression only costs time. */
  #encodingFor(method: string): string {
    const local = this.url.protocol === 'http:' && isLoopback(this.url);
    return (method === 'REPORT' || method === 'PROPFIND') && !local ? 'gzip' : 'identity';
  }
}

function isBusy({ status }: Reply): boolean {
  return status === 429 || status === 503;
}

function retryAfterMs(reply: Reply): number | undefined {
  return parseRetryAfter(reply.header('retry-after'));
}
