import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { connect } from 'node:tls';
import { PASSWORD, type Requester, signedIn, USERNAME } from './http.ts';
import { runLauncher } from './launcher.ts';
import { createBook, listPaths, type RealBook } from './real-book.ts';
import { modulesOf, type RealServer } from './table.ts';

export interface RunningServer {
  readonly origin: string;
  /** The DAV root. */
  readonly url: string;
  readonly username: string;
  readonly password: string;
  readonly dataDir: string;
  /** Signs in, unless the headers hold their own `authorization`. */
  readonly request: Requester;
  createBook(segment: string, displayName?: string): Promise<RealBook>;
  stop(): Promise<void>;
}

export interface RunningNginx {
  /** The upstream's DAV root, over TLS. */
  readonly url: string;
  readonly certificatePath: string;
  stop(): Promise<void>;
}

export async function startServer(
  server: RealServer,
  options: { digest?: boolean } = {},
): Promise<RunningServer> {
  if (options.digest && server.name !== 'sabre') throw new Error('Only the sabre launcher offers Digest.');
  const scheme = options.digest ? 'digest' : 'basic';
  const args = [scheme, server.release ? modulesOf(server.release) : ''];
  const originAt = (port: number) => `http://127.0.0.1:${port}`;
  const { port, dataDir, stop } = await runLauncher(server.launcher, args, (launched) =>
    listPaths(signedIn(originAt(launched.port), scheme), server.home),
  );

  const origin = originAt(port);
  const request = signedIn(origin, scheme);
  return {
    origin,
    url: origin + server.root,
    username: USERNAME,
    password: PASSWORD,
    dataDir,
    request,
    createBook: (segment, displayName) => createBook(request, origin + server.home, segment, displayName),
    stop,
  };
}

/** `directives` go into its `server` block. */
export async function startNginx(upstream: RunningServer, directives = ''): Promise<RunningNginx> {
  const { port: upstreamPort, pathname } = new URL(upstream.url);
  const certificateIn = (dataDir: string) => join(dataDir, 'certificate.pem');
  const { port, dataDir, stop } = await runLauncher(
    'start-nginx.sh',
    [upstreamPort, directives],
    async (launched) => {
      const ca = await readFile(certificateIn(launched.dataDir));
      const socket = connect({ host: '127.0.0.1', port: launched.port, ca });
      await once(socket, 'secureConnect');
      socket.destroy();
    },
  );
  return { url: `https://127.0.0.1:${port}${pathname}`, certificatePath: certificateIn(dataDir), stop };
}
