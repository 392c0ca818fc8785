import type { ServerResponse } from 'node:http';
import { answer } from '../../src/demo/server/answer.ts';
import { bookPath, ROOT_PATH, USERNAME } from '../../src/demo/server/layout.ts';
import { challenge, listen, send } from '../../src/demo/server/listen.ts';
import { type DavReply, type DavRequest } from '../../src/demo/server/replies.ts';
import type { MemoryBook } from '../../src/demo/server/store.ts';
import { answerAsSabre, answerInTime, type Product } from '../imitations/sabre.ts';

const PASSWORD = 'memory-password';

/** A reply to send, `undefined` to pass, or `'handled'` after driving the raw response. */
type Outcome = DavReply | 'handled' | undefined;

export type Handler = (
  request: DavRequest,
  context: {
    /** Answers this request, or the one given, with no sign-in check. */
    answer: (request?: DavRequest) => DavReply;
    response: ServerResponse;
  },
) => Outcome | Promise<Outcome>;

export interface MemoryServer {
  readonly url: string;
  readonly origin: string;
  readonly username: string;
  readonly password: string;
  readonly requests: DavRequest[];
  bookPath(book: MemoryBook): string;
  /** Handlers run in the order added, before the sign-in check. Returns a function that removes this one. */
  intercept(handler: Handler): () => void;
  /** Throws what a handler threw, which the client saw only as a lost connection. */
  stop(): Promise<void>;
}

/** `books` is read on every request, so a test may add and remove books. */
export async function startMemoryServer(
  books: MemoryBook[],
  { auth, imitate }: { auth?: 'basic' | 'none'; imitate?: Product } = {},
): Promise<MemoryServer> {
  const requests: DavRequest[] = [];
  const thrown: unknown[] = [];
  let handlers: readonly Handler[] = [];

  const answerNow = (request: DavRequest): DavReply =>
    imitate ? answerAsSabre(imitate, books, request) : answer(books, request);

  async function decide(request: DavRequest, response: ServerResponse) {
    for (const handler of handlers) {
      const outcome = await handler(request, { answer: (other = request) => answerNow(other), response });
      if (outcome) return outcome;
    }
    const refusal = auth === 'none' ? undefined : challenge(request, PASSWORD);
    return refusal ?? (imitate ? answerInTime(imitate, books, request) : answer(books, request));
  }

  const { origin, close } = await listen(async (request, response) => {
    requests.push(request);
    try {
      const outcome = await decide(request, response);
      if (outcome !== 'handled') send(response, outcome);
    } catch (error) {
      thrown.push(error);
      response.destroy();
    }
  });

  return {
    url: origin + ROOT_PATH,
    origin,
    username: USERNAME,
    password: PASSWORD,
    requests,
    bookPath,
    intercept(handler) {
      handlers = [...handlers, handler];
      return () => {
        handlers = handlers.filter((other) => other !== handler);
      };
    },
    async stop() {
      await close();
      if (thrown.length > 0) throw thrown[0];
    },
  };
}
