// The page's side of the server's routes.
import type { Answer, CardView, Choices, News, Side } from '../view.ts';

/** Why a tab has no server: its address was not valid, a newer tab took over, or the process went. */
export type Ending = 'refused' | 'replaced' | 'gone';

interface Commands {
  choices: Choices;
  answer: Answer;
  reopen: string;
  undo: string[];
}

const SESSION = 'session';
const RETRY_MS = 300;

function request(
  path: string,
  init?: RequestInit,
  secret = sessionStorage.getItem(SESSION),
): Promise<Response> {
  return fetch(path, { ...init, headers: { authorization: `Bearer ${secret}` } });
}

/** Trades the address's one-time secret for one that lasts as long as the tab, reloads included. */
async function signIn(): Promise<void> {
  const oneTime = location.hash.slice(1);
  if (!oneTime) return;
  const response = await request('/session', { method: 'POST' }, oneTime);
  if (response.ok) sessionStorage.setItem(SESSION, await response.json());
  history.replaceState(null, '', '/');
}

/** Passes on the news for as long as there is any. The stream starts again to say that the tab is hidden or shown. */
export async function followNews(onNews: (news: Exclude<News, string>) => void): Promise<Ending> {
  await signIn().catch(() => undefined);
  for (let failures = 0; failures < 2;) {
    const stream = new AbortController();
    const { signal } = stream;
    document.addEventListener('visibilitychange', () => stream.abort(), { signal });
    try {
      const { status, body } = await request(document.hidden ? '/news?hidden' : '/news', { signal });
      if (status === 403 || !body) return 'refused';
      for await (const line of linesOf(body)) {
        const news: News = JSON.parse(line);
        if (news === 'replaced') return news;
        failures = 0;
        onNews(news);
      }
    } catch {
      // The next attempt tells a broken stream from a server that has gone.
    }
    if (signal.aborted) continue;
    stream.abort();
    failures++;
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
  return 'gone';
}

async function* linesOf(body: ReadableStream<BufferSource>): AsyncGenerator<string> {
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = '';
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = (rest + chunk.value).split('\n');
    rest = lines.pop() ?? '';
    yield* lines;
  }
}

export type Send = <Name extends keyof Commands>(name: Name, body: Commands[Name]) => void;

/** Gives whether the server took the command. */
export async function post<Name extends keyof Commands>(name: Name, body: Commands[Name]): Promise<boolean> {
  // `keepalive` lets a tick that is set just before a reload arrive.
  const init = { method: 'POST', body: JSON.stringify(body), keepalive: name === 'choices' };
  return (await request(`/${name}`, init).catch(() => undefined))?.ok ?? false;
}

export async function fetchCard(key: string): Promise<CardView | undefined> {
  const response = await request(`/card?${new URLSearchParams({ key })}`);
  return response.ok ? response.json() : undefined;
}

/** An `img` cannot send the secret, so it gets an object URL. */
export async function fetchPhoto(key: string, side: Side): Promise<string | undefined> {
  const response = await request(`/photo?${new URLSearchParams({ key, side })}`);
  return response.ok ? URL.createObjectURL(await response.blob()) : undefined;
}
