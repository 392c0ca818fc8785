import { randomBytes } from 'node:crypto';
import { sampleBooks } from './people/sample-books.ts';
import { answer } from './server/answer.ts';
import { ROOT_PATH, USERNAME } from './server/layout.ts';
import { challenge, listen, send } from './server/listen.ts';

export interface DemoServer {
  readonly url: string;
  readonly username: string;
  readonly password: string;
  close(): Promise<void>;
}

export async function startDemoServer(): Promise<DemoServer> {
  const books = sampleBooks();
  const password = randomBytes(18).toString('base64url');
  const { server, origin, close } = await listen((request, response) => {
    send(response, challenge(request, password) ?? answer(books, request));
  });
  server.unref().on('connection', (socket) => socket.unref());
  return { url: origin + ROOT_PATH, username: USERNAME, password, close };
}
