import { once } from 'node:events';
import { createServer, type Server, type ServerResponse } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { USERNAME } from './layout.ts';
import { type DavReply, type DavRequest, reply } from './replies.ts';

/** The 401 for a request that does not carry the password. */
export function challenge({ headers }: DavRequest, password: string): DavReply | undefined {
  if (headers.authorization === `Basic ${Buffer.from(`${USERNAME}:${password}`).toString('base64')}`)
    return undefined;
  return reply(401, { 'www-authenticate': 'Basic realm="Demo"' });
}

export function send(response: ServerResponse, { status, headers, body }: DavReply): void {
  response.statusCode = status;
  for (const [name, value] of Object.entries(headers))
    if (value !== undefined) response.setHeader(name, value);
  response.end(body);
}

/** Serves on a free loopback port. A request that the handler throws on loses its connection. */
export async function listen(
  handle: (request: DavRequest, response: ServerResponse) => void | Promise<void>,
): Promise<{ server: Server; origin: string; close: () => Promise<void> }> {
  const server = createServer((incoming, response) => {
    const { method = '', url: path = '', headers } = incoming;
    buffer(incoming)
      .then((body) => handle({ method, path, headers, body }, response))
      .catch(() => response.destroy());
  });
  // Without a timeout, an idle connection is never closed just as the client reuses it.
  server.keepAliveTimeout = 0;
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const address = server.address();
  const close = (): Promise<void> =>
    new Promise((resolve) => server.close(() => resolve()).closeAllConnections());
  return {
    server,
    origin: `http://127.0.0.1:${typeof address === 'object' ? address?.port : address}`,
    close,
  };
}
