// The connections to the configured origin: undici's pool, directly or through the user's proxy.
import { unescape } from 'node:querystring';
import { setImmediate } from 'node:timers/promises';
import { type Dispatcher, Pool, ProxyAgent } from 'undici';
import type { Connection } from '../../config/connection.ts';
import { MAX_STALL_MS } from '../../limits.ts';
import { isFailure } from '../../messages/failure.ts';
import { connectionFailure } from './network-failures.ts';

const KEEP_MS = 10 * 60_000;
/** After a longer pause, a kept connection may have died unnoticed. */
const PAUSE_MS = 1000;
/** What is left of a reply is read, within these bounds, so that its connection can be used again. */
const LEFTOVER_BYTES = 64 * 1024;
const LEFTOVER_MS = 500;

const SOCKET_OPTIONS = {
  timeout: MAX_STALL_MS,
  // TCP probes keep routers from forgetting an idle connection, and end one that they have forgotten.
  keepAlive: true,
  keepAliveInitialDelay: 20_000,
  // Node gives up on an address when it tries the host's next one. Its 250 ms are too few for a slow link.
  autoSelectFamily: true,
  autoSelectFamilyAttemptTimeout: 2000,
  // Stated, so that NODE_TLS_REJECT_UNAUTHORIZED has no say.
  rejectUnauthorized: true,
};

type Request = Dispatcher.RequestOptions & { signal?: AbortSignal };
export type Response = Dispatcher.ResponseData;

export class ConnectionPool {
  readonly #connection: Connection;
  readonly #singleUse: Dispatcher;
  #kept: Dispatcher;
  /** By the wall clock, which also runs while a laptop sleeps. */
  #lastReplyAt?: number;

  constructor(connection: Connection) {
    this.#connection = connection;
    this.#singleUse = createDispatcher(connection);
    this.#kept = createDispatcher(connection);
  }

  /** On a kept connection, and once more on a new one if that proves dead. A slow reply is no sign of death. */
  async read(request: Request): Promise<Response> {
    const quietMs = Date.now() - (this.#lastReplyAt ?? Date.now());
    // No connection outlives a laptop's sleep, and during it neither undici's timer nor the TCP probes run.
    if (quietMs > KEEP_MS) this.#renew();
    const kept = this.#kept;
    try {
      // Without `reset: false`, undici closes the connection after a REPORT.
      return await this.#send(kept, { ...request, reset: false });
    } catch (error) {
      const dead = isFailure(error, 'connection_lost') || (isFailure(error, 'stalled') && quietMs > PAUSE_MS);
      if (!dead || this.#lastReplyAt === undefined || request.signal?.aborted) throw error;
      // Whatever ended this connection has probably ended the others.
      if (kept === this.#kept) this.#renew();
      return this.onNewConnection(request);
    }
  }

  /** For a write, which cannot be sent twice, and so must not meet a dead connection. */
  onNewConnection(request: Request): Promise<Response> {
    return this.#send(this.#singleUse, { ...request, reset: true });
  }

  /** To be called when the reply is no longer needed. */
  async release({ body }: Response): Promise<void> {
    if (!body.destroyed)
      await body.dump({ limit: LEFTOVER_BYTES, signal: AbortSignal.timeout(LEFTOVER_MS) }).catch(() => {});
    // undici frees the connection one turn of the event loop later. A request before that would open another.
    await setImmediate();
  }

  /** Requests that are under way end on their connections. */
  #renew(): void {
    void this.#kept.close();
    this.#kept = createDispatcher(this.#connection);
  }

  async #send(dispatcher: Dispatcher, request: Request): Promise<Response> {
    try {
      const response = await dispatcher.request({ ...request, origin: this.#connection.url.origin });
      this.#lastReplyAt = Date.now();
      return response;
    } catch (error) {
      throw connectionFailure(error, this.#connection, this.#lastReplyAt !== undefined);
    }
  }
}

function createDispatcher({ url, proxy, insecureTls, clientCertificate }: Connection): Dispatcher {
  const timeouts = {
    headersTimeout: MAX_STALL_MS,
    bodyTimeout: MAX_STALL_MS,
    keepAliveTimeout: KEEP_MS,
    keepAliveMaxTimeout: KEEP_MS,
  };
  // The client certificate and CARDDAV_INSECURE_TLS are for the server alone, never for a proxy.
  const toServer = { ...SOCKET_OPTIONS, ...clientCertificate, rejectUnauthorized: !insecureTls };
  if (!proxy) return new Pool(url.origin, { ...timeouts, connect: toServer });

  const login = Buffer.from(unescape(`${proxy.username}:${proxy.password}`)).toString('base64');
  return new ProxyAgent({
    ...timeouts,
    uri: proxy.origin,
    token: proxy.username ? `Basic ${login}` : undefined,
    requestTls: toServer,
    proxyTls: SOCKET_OPTIONS,
    clientFactory: (origin, options) => new Pool(origin, { ...options, ...timeouts }),
  });
}
