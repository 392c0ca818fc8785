// What each request to the review page's server gets.
import { readFile } from 'node:fs/promises';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { json } from 'node:stream/consumers';
import { z } from 'zod/v3';
import { isSameOrigin, type Secrets, SECURITY_HEADERS } from './access.ts';
import type { Desk } from './desk.ts';
import type { Tabs } from './tabs.ts';

interface Site {
  desk: Desk;
  tabs: Tabs;
  secrets: Secrets;
}

interface Reply {
  status: number;
  mediaType?: string;
  data?: string | Buffer;
}

/** The build puts these beside the program. They hold no data, and load before the page can send its secret. */
const STATIC_FILES = new Map([
  ['GET /', { file: 'index.html', mediaType: 'text/html; charset=utf-8' }],
  ['GET /main.js', { file: 'main.js', mediaType: 'text/javascript; charset=utf-8' }],
  ['GET /style.css', { file: 'style.css', mediaType: 'text/css; charset=utf-8' }],
  ['GET /icon.svg', { file: 'icon.svg', mediaType: 'image/svg+xml' }],
]);

const DONE = { status: 204 };
const BAD_REQUEST = { status: 400 };
const FORBIDDEN = { status: 403 };
const NOT_FOUND = { status: 404 };

const keys = z.array(z.string());
const answerSchema = z.object({ approve: keys, alone: keys, decline: keys });
const choicesSchema = z.object({ unticked: keys, alone: keys, showsNames: z.boolean().optional() });

export async function respond(site: Site, request: IncomingMessage, response: ServerResponse): Promise<void> {
  for (const [name, value] of Object.entries(SECURITY_HEADERS)) response.setHeader(name, value);
  const reply = await replyTo(site, request, response);
  if (!reply) return;
  if (reply.mediaType) response.setHeader('content-type', reply.mediaType);
  response.writeHead(reply.status).end(reply.data);
}

/** Gives nothing where the response is a stream. */
async function replyTo(
  { desk, tabs, secrets }: Site,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<Reply | void> {
  if (!isSameOrigin(request)) return FORBIDDEN;
  const [path, search] = (request.url ?? '').split('?');
  const route = `${request.method} ${path}`;

  const asset = STATIC_FILES.get(route);
  if (asset) {
    const data = await readFile(new URL(`page/${asset.file}`, import.meta.url));
    return { status: 200, mediaType: asset.mediaType, data };
  }
  if (route === 'POST /session') return asJson(secrets.startSession(request)) ?? FORBIDDEN;
  if (!secrets.hasSession(request)) return FORBIDDEN;

  const query = new URLSearchParams(search);
  const key = query.get('key') ?? '';
  switch (route) {
    case 'GET /news':
      return tabs.follow(response, !query.has('hidden'));
    case 'GET /card':
      return asJson(await desk.card(key)) ?? NOT_FOUND;
    case 'GET /photo': {
      const photo = await desk.photo(key, query.get('side') === 'after' ? 'after' : 'before');
      return photo ? { status: 200, ...photo } : NOT_FOUND;
    }
    case 'POST /choices':
      return withBody(request, choicesSchema, (choices) => (tabs.choices = choices));
    case 'POST /answer':
      return withBody(request, answerSchema, (answer) => desk.answer(answer));
    case 'POST /reopen':
      return withBody(request, z.string(), (held) => desk.reopen(held));
    case 'POST /undo':
      return withBody(request, keys, (made) => desk.undo(made));
    default:
      return NOT_FOUND;
  }
}

function asJson(value: unknown): Reply | undefined {
  return value ? { status: 200, mediaType: 'application/json', data: JSON.stringify(value) } : undefined;
}

async function withBody<Body>(
  request: IncomingMessage,
  schema: z.ZodType<Body>,
  act: (body: Body) => void,
): Promise<Reply> {
  const body = schema.safeParse(await json(request).catch(() => undefined));
  if (!body.success) return BAD_REQUEST;
  act(body.data);
  return DONE;
}
