import { randomBytes } from 'node:crypto';
import { PERSONAL } from './people/personal-cards.ts';
import { WORK } from './people/work-cards.ts';
import { answer } from './server/answer.ts';
import { ROOT_PATH, USERNAME } from './server/layout.ts';
import { challenge, listen, send } from './server/listen.ts';
import { MemoryBook } from './server/store.ts';

export interface DemoServer {
  readonly url: string;
  readonly username: string;
  readonly password: string;
  close(): Promise<void>;
}

export async function startDemoServer(): Promise<DemoServer> {
  // Everyone is invented. Domains are reserved for examples (RFC 2606), and each phone number is in a range
  // that its country's regulator keeps for fiction.
  const books = [sampleBook('personal', 'Personal', PERSONAL), sampleBook('work', 'Work', WORK)];
  const password = randomBytes(18).toString('base64url');
  const { server, origin, close } = await listen((request, response) => {
    send(response, challenge(request, password) ?? answer(books, request));
  });
  server.unref().on('connection', (socket) => socket.unref());
  return { url: origin + ROOT_PATH, username: USERNAME, password, close };
}

/** Blank lines separate the cards, which are written without BEGIN and END. */
function sampleBook(segment: string, name: string, cards: string): MemoryBook {
  const book = new MemoryBook(segment, { name });
  for (const [index, card] of cards.trim().split('\n\n').entries()) {
    book.put(`${segment}-${index + 1}.vcf`, `BEGIN:VCARD\n${card}\nEND:VCARD\n`.replaceAll('\n', '\r\n'));
  }
  return book;
}
