// A loopback proxy that stands for the network between the program and its server.
import { once } from 'node:events';
import { createServer, type IncomingMessage, request, type ServerResponse } from 'node:http';
import type { Socket } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { endToEnd } from './http.ts';
import { untilIdle } from './idle.ts';

export interface LinkOptions {
  /** Each request takes this much longer, and a new connection carries none until this much has passed. */
  roundTripMs?: number;
}

export interface Traffic {
  requests: number;
  /** Newly opened. */
  connections: number;
  /** In both directions, with headers. */
  bytes: number;
}

export interface Counted<T> extends Traffic {
  result: T;
  /** The length of the longest chain of requests in which each waits for the reply to the one before. */
  trips: number;
  /** The method and path of each trip's requests, which explains a count that is off. */
  log: string[][];
}

export interface Link {
  readonly origin: string;
  /** The upstream's URL, by way of the link. */
  readonly url: string;
  /** Since the start. */
  traffic(): Traffic;
  /**
   * Counts what `action` causes. Replies are held until all have come and the program has nothing more to send,
   * and then go out together as one trip. So the count owes nothing to timing, but the action is slower: do not
   * time it, and do not count against a server that leaves a request unanswered.
   */
  count<T>(action: () => Promise<T>): Promise<Counted<T>>;
  stop(): Promise<void>;
}

interface HeldReply {
  label: string;
  arrived: Promise<unknown>;
  release: () => void;
}

export async function startLink(upstreamUrl: string, options: LinkOptions = {}): Promise<Link> {
  const { roundTripMs = 0 } = options;
  const upstream = new URL(upstreamUrl);
  const sockets: Socket[] = [];
  const openAt = new WeakMap<Socket, number>();
  const held: HeldReply[] = [];
  let log: string[][] | undefined;
  let requests = 0;

  const traffic = (): Traffic => ({
    requests,
    connections: sockets.length,
    bytes: sockets.reduce((sum, socket) => sum + socket.bytesRead + socket.bytesWritten, 0),
  });

  async function releaseTogether(trips: string[][]): Promise<void> {
    for (let known = 0; known < held.length;) {
      known = held.length;
      await Promise.allSettled(held.map(({ arrived }) => arrived));
      await untilIdle(() => traffic().bytes + sockets.length);
    }
    const trip = held.splice(0);
    trips.push(trip.map(({ label }) => label));
    for (const { release } of trip) release();
  }

  function hold(trips: string[][], label: string, arrived: Promise<unknown>): Promise<void> {
    return new Promise((release) => {
      if (held.push({ label, arrived, release }) === 1) void releaseTogether(trips);
    });
  }

  async function forward(incoming: IncomingMessage, signal: AbortSignal): Promise<IncomingMessage> {
    const body = await buffer(incoming);
    const delayMs = Math.max(0, (openAt.get(incoming.socket) ?? 0) - performance.now()) + roundTripMs;
    if (delayMs > 0) await sleep(delayMs);
    // Host goes on unchanged, so that the upstream takes a full URL in an href as its own.
    const headers = { ...endToEnd(incoming.headers), 'content-length': body.length };
    const sent = { method: incoming.method, path: incoming.url, headers, agent: false, signal };
    return new Promise((resolve, reject) => request(upstream, sent, resolve).on('error', reject).end(body));
  }

  async function relay(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    const gone = new AbortController();
    response.on('close', () => gone.abort());
    const replied = forward(incoming, gone.signal);
    const whole = log && replied.then(buffer);
    if (log && whole) await hold(log, `${incoming.method} ${incoming.url}`, whole);

    const reply = await replied;
    const headers = endToEnd(reply.headers);
    if (headers.location) headers.location = headers.location.replace(upstream.origin, origin);
    response.writeHead(reply.statusCode ?? 502, headers);
    await pipeline(whole ? [await whole] : reply, response);
  }

  const server = createServer((incoming, response) => {
    requests++;
    relay(incoming, response).catch(() => response.destroy());
  }).on('connection', (socket) => {
    sockets.push(socket);
    openAt.set(socket, performance.now() + roundTripMs);
  });
  server.keepAliveTimeout = 0;
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const address = server.address();
  const origin = `http://127.0.0.1:${typeof address === 'object' ? address?.port : address}`;

  return {
    origin,
    url: origin + upstream.pathname,
    traffic,
    async count(action) {
      const before = traffic();
      const trips: string[][] = (log = []);
      const result = await action().finally(() => (log = undefined));
      const after = traffic();
      return {
        result,
        trips: trips.length,
        log: [...trips],
        requests: after.requests - before.requests,
        connections: after.connections - before.connections,
        bytes: after.bytes - before.bytes,
      };
    },
    stop: () => new Promise((resolve) => server.close(() => resolve()).closeAllConnections()),
  };
}
