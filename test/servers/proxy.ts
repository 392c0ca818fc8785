// A real HTTP proxy, through which the reserved name dav.test leads to loopback, and no other name anywhere.
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { connect } from 'node:net';
import { join } from 'node:path';
import { runLauncher } from './launcher.ts';

export async function startProxy(directives = '') {
  const tunnelled: Buffer[] = [];
  // tinyproxy has no table of host names, so it passes each tunnel on to this relay.
  const relay = createServer((_, response) => response.writeHead(502).end());
  relay.on('connect', ({ url = '' }, client) => {
    const [host, port] = url.split(':');
    client.on('error', () => {});
    if (host !== 'dav.test') return void client.end('HTTP/1.1 502 Bad Gateway\r\n\r\n');
    const server = connect(Number(port), '127.0.0.1', () => {
      client.write('HTTP/1.1 200 OK\r\n\r\n');
      client.pipe(server).pipe(client);
      for (const side of [client, server]) side.on('data', (bytes: Buffer) => tunnelled.push(bytes));
    });
    server.on('error', () => client.destroy());
    client.on('close', () => server.destroy());
  });
  await once(relay.listen(0, '127.0.0.1'), 'listening');

  const args = [String(Object(relay.address()).port), directives];
  const { port, dataDir, stop } = await runLauncher('start-tinyproxy.sh', args, async (launched) => {
    const socket = connect(launched.port, '127.0.0.1');
    await once(socket, 'connect');
    socket.destroy();
  });
  return {
    host: `127.0.0.1:${port}`,
    /** The method and target of each request, from tinyproxy's log. */
    requests: () =>
      readFileSync(join(dataDir, 'requests.log'), 'utf8').match(/(?<=Request \(.*\): )\S+ \S+/g) ?? [],
    /** All that has passed through the tunnels. */
    tunnelled: () => Buffer.concat(tunnelled).toString('latin1'),
    stop: () => stop().finally(() => relay.close()),
  };
}
