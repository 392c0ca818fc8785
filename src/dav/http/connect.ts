// Opens one connection to a host that may have several addresses.
import dns, { type LookupAddress } from 'node:dns';
import { once } from 'node:events';
import { connect, type Socket } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { MAX_STALL_MS } from '../../limits.ts';
import { connectFailure } from './failures.ts';

export type Connect = () => Promise<Socket>;

const HEAD_START_MS = 250;
/** TCP probes keep routers from forgetting an idle connection, and end one that they have forgotten. */
const PROBE_AFTER_MS = 20_000;

/**
 * Each address gets a head start on the next, and the first to answer wins (RFC 8305). Node would give up on
 * an address when its head start ends, which fails on a slow link where the other family does not work.
 */
export async function connectToHost(url: URL): Promise<Socket> {
  const hostname = url.hostname.replace(/^\[|\]$/g, '');
  const port = Number(url.port) || (url.protocol === 'https:' ? 443 : 80);
  const signal = AbortSignal.timeout(MAX_STALL_MS);
  const sockets: Socket[] = [];
  const attempts: Promise<Socket>[] = [];
  let winner: Socket | undefined;
  try {
    for (const { address } of alternating(await promisify(dns.lookup)(hostname, { all: true }))) {
      const socket = connect({ host: address, port, noDelay: true });
      sockets.push(socket);
      attempts.push(once(socket, 'connect', { signal }).then(() => socket));
      const connected = Promise.any(attempts).catch(() => undefined);
      if (await Promise.race([connected, sleep(HEAD_START_MS)])) break;
    }
    winner = await Promise.any(attempts);
    return winner.setKeepAlive(true, PROBE_AFTER_MS);
  } catch (error) {
    throw connectFailure(error instanceof AggregateError ? error.errors : [error]);
  } finally {
    for (const socket of sockets) if (socket !== winner) socket.destroy();
  }
}

/** IPv6 and IPv4 in turn, and otherwise in the resolver's order. */
function alternating(addresses: readonly LookupAddress[]): LookupAddress[] {
  const rank = (entry: LookupAddress): number =>
    addresses.filter(({ family }) => family === entry.family).indexOf(entry);
  return addresses.toSorted((a, b) => rank(a) - rank(b));
}
