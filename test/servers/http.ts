import { createHash, randomUUID } from 'node:crypto';
import { type IncomingHttpHeaders, type IncomingMessage, request } from 'node:http';
import { buffer } from 'node:stream/consumers';

export const USERNAME = 'alice';
export const PASSWORD = 'secret';

const HOP_BY_HOP = new Set(['connection', 'keep-alive', 'transfer-encoding', 'expect', 'upgrade']);

export interface RequestOptions {
  readonly headers?: IncomingHttpHeaders;
  readonly body?: Uint8Array | string;
}

export interface Reply {
  readonly status: number;
  readonly headers: IncomingHttpHeaders;
  readonly body: Buffer;
}

export type Requester = (method: string, path: string, options?: RequestOptions) => Promise<Reply>;

/** Neither redirects nor decompresses. Each request has its own connection, as SOGo drops them unannounced. */
export function requester(origin: string): Requester {
  return async (method, path, { headers, body = '' } = {}) => {
    const sized = { ...headers, 'content-length': Buffer.byteLength(body) };
    const response = await new Promise<IncomingMessage>((resolve, reject) => {
      request(origin, { method, path, headers: sized, agent: false }, resolve).on('error', reject).end(body);
    });
    return { status: response.statusCode ?? 0, headers: response.headers, body: await buffer(response) };
  };
}

export function signedIn(origin: string, scheme: 'basic' | 'digest'): Requester {
  const send = requester(origin);
  return async (method, path, { headers, body } = {}) => {
    const authorization =
      scheme === 'digest'
        ? digest(await send('OPTIONS', path), method, path)
        : `Basic ${btoa(`${USERNAME}:${PASSWORD}`)}`;
    return send(method, path, {
      headers: { authorization, 'user-agent': 'carddav-mcp-tests', ...headers },
      body,
    });
  };
}

/** RFC 2617, with MD5 and `qop=auth`. */
function digest({ headers }: Reply, method: string, uri: string): string {
  const field = (name: string) =>
    new RegExp(`${name}="([^"]*)"`).exec(headers['www-authenticate'] ?? '')?.[1] ?? '';
  const md5 = (...parts: string[]) => createHash('md5').update(parts.join(':')).digest('hex');
  const [realm, nonce, cnonce, nc] = [field('realm'), field('nonce'), randomUUID(), '00000001'];
  const response = md5(md5(USERNAME, realm, PASSWORD), nonce, nc, cnonce, 'auth', md5(method, uri));
  const quoted = Object.entries({
    username: USERNAME,
    realm,
    nonce,
    uri,
    cnonce,
    response,
    opaque: field('opaque'),
  });
  return `Digest ${quoted.map(([name, value]) => `${name}="${value}"`).join(', ')}, qop=auth, nc=${nc}`;
}

/** The headers that a proxy passes on. */
export function endToEnd(headers: IncomingHttpHeaders): IncomingHttpHeaders {
  return Object.fromEntries(Object.entries(headers).filter(([name]) => !HOP_BY_HOP.has(name)));
}

export function expectStatus(reply: Reply, statuses: readonly number[], action: string): Reply {
  if (statuses.includes(reply.status)) return reply;
  throw new Error(`${action} was answered with ${reply.status}: ${reply.body.toString('utf8', 0, 1000)}`);
}
