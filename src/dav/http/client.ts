import { setMaxListeners } from 'node:events';
import pLimit from 'p-limit';
import { type Connection, isLoopback } from '../../config/connection.ts';
import { debug } from '../../messages/diagnostics.ts';
import { Failure } from '../../messages/failure.ts';
import { type Message, say } from '../../messages/message.ts';
import { decodedChunks, readUpTo } from './body.ts';
import { possibleLockOut, statusFailure } from './failures.ts';
import { clientCertificateFailure } from './network-failures.ts';
import { ConnectionPool, type Response } from './pool.ts';
import { type OnWait, parseRetryAfter, RetryPolicy } from './retry.ts';
import { SignIn } from './sign-in.ts';

/** Enough for three requests to each of six books at once. */
const MAX_PARALLEL_REQUESTS = 18;
const MAX_ERROR_BYTES = 16 * 1024;
/** nginx completes the TLS handshake whatever the client's certificate, and then sends a page with status 400. */
const NGINX_CERTIFICATE_PAGE = /No required SSL certificate|The SSL certificate error/;

interface Request<Method> {
  method: Method;
  /** An absolute, percent-encoded path on the configured origin. */
  path: string;
  headers?: Record<string, string>;
  body?: string | Buffer;
  signal?: AbortSignal;
  /** How long its reply may take to begin, in place of the usual limit. */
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
export type HttpReader = Pick<Http, 'url' | 'scheme' | 'signedIn' | 'read' | 'pauseIfForbidden'>;

/** The only network client. Its pool can connect to one origin, and it follows no redirect. */
export class Http {
  readonly url: URL;
  readonly #connection: Connection;
  readonly #pool: ConnectionPool;
  readonly #signIn: SignIn;
  readonly #retries: RetryPolicy;
  /**
   * Until a sign-in has worked, one request goes at a time. The others wait here unsigned, so that none carries
   * a password which was rejected meanwhile.
   */
  readonly #limit = pLimit(1);

  constructor(connection: Connection, { onWait }: { onWait?: OnWait } = {}) {
    this.url = connection.url;
    this.#connection = connection;
    this.#pool = new ConnectionPool(connection);
    this.#signIn = new SignIn(connection.credentials, (proven) => {
      this.#limit.concurrency = proven ? MAX_PARALLEL_REQUESTS : 1;
    });
    this.#retries = new RetryPolicy(onWait);
  }

  get scheme(): SignIn['scheme'] {
    return this.#signIn.scheme;
  }

  get signedIn(): boolean {
    return this.#signIn.proven;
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
    // Many reads share a signal, and past ten listeners Node warns of a leak.
    if (request.signal) setMaxListeners(0, request.signal);
    return this.#retries.repeat(() => this.#send(request, unlessBusy), request.signal);
  }

  /**
   * Never repeated, except after a 401, which shows that the server did nothing. A `busy` failure means that
   * it was not sent, because of an earlier Retry-After.
   */
  write(request: WriteRequest): Promise<WriteReply> {
    return this.#send(request, async (reply) => ({
      status: reply.status,
      etag: reply.header('etag'),
      location: reply.header('location'),
      retryAfterMs: retryAfterMs(reply),
    }));
  }

  async #send<T>(request: AnyRequest, consume: Consumer<T>): Promise<T> {
    if (!request.path.startsWith('/') || URL.parse(request.path, this.url.href)?.origin !== this.url.origin) {
      throw new Failure('other_origin', say`A request outside the origin of CARDDAV_URL was stopped.`);
    }
    return this.#limit(() => this.#sendSigned(request, consume));
  }

  /** Sends again where a 401 brings a new Digest challenge, or calls for a new token. */
  async #sendSigned<T>(request: AnyRequest, consume: Consumer<T>): Promise<T> {
    for (let challenges = 0; ; challenges++) {
      await this.#retries.awaitTurn(request.signal);
      const signature = await this.#signIn.sign(request);
      const outcome = await this.#exchange(request, signature.header, async (reply) => {
        if (reply.status === 401) {
          this.#signIn.rejected(signature, reply.header('www-authenticate') ?? '', challenges);
          return 'challenged';
        }
        if (await isCertificatePage(reply)) throw clientCertificateFailure(this.#connection);
        if (isBusy(reply)) this.#retries.hold(reply.status, retryAfterMs(reply) ?? 0);
        this.#signIn.answered(signature, reply.status, reply.header('content-type'));
        return { result: await consume(reply) };
      });
      if (outcome !== 'challenged') return outcome.result;
    }
  }

  /** One request and its reply, and their line for CARDDAV_DEBUG. */
  async #exchange<T>(
    { patienceMs, ...request }: AnyRequest,
    authorization: string | undefined,
    consume: Consumer<T>,
  ): Promise<T> {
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
      const sent = { ...request, headers, headersTimeout: patienceMs };
      const writes = request.method === 'PUT' || request.method === 'DELETE';
      response = await (writes ? this.#pool.onNewConnection(sent) : this.#pool.read(sent));
      const received = response.headers;
      const header = (name: string): string | undefined => received[name]?.toString();
      const body = decodedChunks(response.body, header('content-encoding'), (total) => (bytes = total));
      return await consume({ status: response.statusCode, header, body });
    } finally {
      if (response) await this.#pool.release(response);
      const status: Message = response ? say`${response.statusCode}` : say`no reply`;
      debug(say`${request.method} ${status}, ${Math.round(performance.now() - started)} ms, ${bytes} bytes`);
    }
  }

  /** A 429 without Retry-After can also be a lock-out after wrong passwords, which asking again does not end. */
  async #busyFailure(reply: Reply): Promise<Failure> {
    const waitMs = retryAfterMs(reply);
    if (reply.status !== 429 || waitMs || this.scheme === 'none') return statusFailure(reply.status, waitMs);
    return (
      this.#signIn.pauseIfLockedOut(await errorText(reply)) ??
      (this.#signIn.proven ? statusFailure(reply.status) : possibleLockOut())
    );
  }

  /** Apache and nginx alter the ETag of what they compress, and on loopback compression only costs time. */
  #encodingFor(method: string): string {
    const local = this.url.protocol === 'http:' && isLoopback(this.url);
    return (method === 'REPORT' || method === 'PROPFIND') && !local ? 'gzip' : 'identity';
  }
}

async function errorText({ body }: Reply): Promise<string> {
  const bytes = await readUpTo(body, MAX_ERROR_BYTES).catch(() => undefined);
  return bytes?.toString() ?? '';
}

async function isCertificatePage(reply: Reply): Promise<boolean> {
  if (reply.status !== 400 || !/html/i.test(reply.header('content-type') ?? '')) return false;
  return NGINX_CERTIFICATE_PAGE.test(await errorText(reply));
}

function isBusy({ status }: Reply): boolean {
  return status === 429 || status === 503;
}

function retryAfterMs(reply: Reply): number | undefined {
  return parseRetryAfter(reply.header('retry-after'));
}
