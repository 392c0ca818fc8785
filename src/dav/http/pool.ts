import type { Socket } from 'node:net';
import { buildConnector, Client, type Dispatcher } from 'undici';
import { MAX_STALL_MS } from '../../limits.ts';
import { isFailure } from '../../messages/failure.ts';
import { type Connect, connectToHost } from './connect.ts';
import { networkFailure } from './failures.ts';

const KEEP_MS = 30 * 60_000;
/** A connection that has been idle for longer may have died unnoticed. */
const FRESH_MS = 1000;
/** How long such a connection may stay silent after a read, before it is taken for dead. */
const SILENCE_MS = 5000;
/** What is left of a reply is read, within these bounds, so that its connection can be used again. */
const LEFTOVER_BYTES = 64 * 1024;
const LEFTOVER_MS = 500;

/** `read` may meet a dead connection, `write` avoids those that might be, and `retry` gets a new one. */
export type Purpose = 'read' | 'write' | 'retry';

type Request = Dispatcher.RequestOptions & { signal?: AbortSignal; patienceMs?: number };

export interface Response extends Pick<Dispatcher.ResponseData, 'statusCode' | 'headers' | 'body'> {
  /** Gives the connection back. */
  finish(): Promise<void>;
}

interface Connection {
  client: Client;
  socket?: Socket;
  idleSince?: number;
}

/** Keeps connections to one origin. Unlike undici's pool, it knows which one a request got, and how old that is. */
export class Pool {
  readonly #url: URL;
  readonly #connect: Connect;
  readonly #startTls: buildConnector.connector;
  /** The most recently used is last. */
  #idle: Connection[] = [];
  #metDeadConnection = false;

  constructor(url: URL, insecureTls: boolean, connect: Connect = () => connectToHost(url)) {
    this.#url = url;
    this.#connect = connect;
    this.#startTls = buildConnector({
      // Stated either way, so that NODE_TLS_REJECT_UNAUTHORIZED has no say.
      rejectUnauthorized: !insecureTls,
      // The bundle leaves out undici's code for it.
      allowH2: false,
      timeout: MAX_STALL_MS,
    });
  }

  /** Gives undefined for a read whose kept connection was dead. */
  async request(
    { patienceMs = MAX_STALL_MS, ...options }: Request,
    purpose: Purpose,
  ): Promise<Response | undefined> {
    const connection = this.#take(purpose) ?? this.#open();
    const kept = connection.idleSince !== undefined;
    const doubtful = kept && purpose === 'read' && !isFresh(connection);
    try {
      const { statusCode, headers, body } = await connection.client.request({
        ...options,
        // Without this, undici closes the connection after a REPORT.
        reset: false,
        idempotent: false,
        headersTimeout: doubtful ? SILENCE_MS : patienceMs,
        bodyTimeout: MAX_STALL_MS,
      });
      return { statusCode, headers, body, finish: () => this.#giveBack(connection, body) };
    } catch (error) {
      void connection.client.destroy();
      const failure = networkFailure(error);
      const dead = isFailure(failure, 'connection_lost') || (doubtful && isFailure(failure, 'stalled'));
      if (!kept || !dead || options.signal?.aborted) throw failure;
      // Whatever ended this one has probably ended the others.
      this.#metDeadConnection = true;
      for (const { client } of this.#idle.splice(0)) void client.destroy();
      if (purpose === 'write') throw failure;
      return undefined;
    }
  }

  #take(purpose: Purpose): Connection | undefined {
    this.#idle = this.#idle.filter(({ socket }) => !socket?.destroyed);
    const connection = this.#idle.pop();
    if (!connection || purpose === 'read') return connection;
    // A write cannot be sent twice, so it needs a connection that has just worked, to a server that keeps them.
    if (purpose === 'write' && isFresh(connection) && !this.#metDeadConnection) return connection;
    void connection.client.destroy();
    return undefined;
  }

  #open(): Connection {
    const connect: buildConnector.connector = (target, callback) => {
      const secure = target.protocol === 'https:';
      this.#connect().then(
        (socket) => {
          connection.socket = socket;
          if (secure) this.#startTls({ ...target, httpSocket: socket }, callback);
          else callback(null, socket);
        },
        (error: unknown) => callback(networkFailure(error), null),
      );
    };
    const options = { connect, keepAliveTimeout: KEEP_MS, keepAliveMaxTimeout: KEEP_MS };
    const connection: Connection = { client: new Client(this.#url.origin, options) };
    return connection;
  }

  async #giveBack(connection: Connection, body: Response['body']): Promise<void> {
    if (!body.destroyed)
      await body.dump({ limit: LEFTOVER_BYTES, signal: AbortSignal.timeout(LEFTOVER_MS) }).catch(() => {});
    if (!body.readableEnded) return void connection.client.destroy();
    connection.idleSince = Date.now();
    this.#idle.push(connection);
  }
}

/** By the wall clock, which also runs while a laptop sleeps. */
function isFresh({ idleSince = 0 }: Connection): boolean {
  return Date.now() - idleSince < FRESH_MS;
}
