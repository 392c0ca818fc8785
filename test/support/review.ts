// A stand-in for the person at the review page. It needs no browser: it speaks the page's routes.
import assert from 'node:assert/strict';
import { EventEmitter, once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, watch, writeFileSync } from 'node:fs';
import { get } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import type { Answer, CardView, News, Side, View } from '../../src/review/view.ts';

/** A program for BROWSER that opens nothing, and hands over each address that it is given. */
export function fakeBrowser(onAddress: (address: string) => void = () => {}) {
  const folder = mkdtempSync(join(tmpdir(), 'carddav-mcp-browser-'));
  const program = join(folder, 'browser');
  const log = join(folder, 'addresses');
  writeFileSync(log, '');
  writeFileSync(program, `#!/bin/sh\necho "$1" >> '${log}'\n`, { mode: 0o755 });
  const addresses: string[] = [];
  const watcher = watch(log, () => {
    for (const address of readFileSync(log, 'utf8').split('\n').slice(addresses.length, -1)) {
      addresses.push(address);
      onAddress(address);
    }
  }).unref();
  return {
    variables: { BROWSER: program },
    /** Every address so far. */
    addresses,
    /** The address of the tab with this index, once it has been opened. */
    async address(index = 0) {
      while (addresses.length <= index) await once(watcher, 'change');
      return String(addresses[index]);
    },
    close() {
      watcher.removeAllListeners().close();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}

/** Does what the page does when it loads. */
export async function openTab(address: string, { hidden = false } = {}) {
  const { origin, hash } = new URL(address);
  const login = await fetch(`${origin}/session`, {
    method: 'POST',
    headers: { authorization: `Bearer ${hash.slice(1)}` },
  });
  assert.equal(login.status, 200);
  const headers = { authorization: `Bearer ${await login.json()}` };
  const events = new EventEmitter().setMaxListeners(0);
  let view: View | undefined;
  let stream: { destroy(): void } | undefined;
  let isOpen = true;

  async function follow(isHidden: boolean) {
    const [next] = await once(get(`${origin}/news${isHidden ? '?hidden' : ''}`, { headers }), 'response');
    const previous = stream;
    stream = next;
    previous?.destroy();
    next.on('close', () => {
      if (stream === next) isOpen = false;
      events.emit('news');
    });
    createInterface(next)
      .on('error', () => {})
      .on('line', (line) => {
        const news: News = JSON.parse(line);
        if (news !== 'replaced') view = news.view;
        events.emit('news');
      });
  }

  async function post(path: string, body: unknown) {
    const response = await fetch(origin + path, { method: 'POST', headers, body: JSON.stringify(body) });
    assert.equal(response.status, 204);
  }

  await follow(hidden);
  return {
    origin,
    /** What proves to the server that a request is this tab's. */
    headers,
    post,
    get: (path: string) => fetch(origin + path, { headers }),
    isOpen: () => isOpen,
    hide: () => follow(true),
    /** The first view, from the latest on, that passes the test. */
    async until(test: (view: View) => unknown) {
      while (!view || !test(view)) {
        assert.ok(isOpen, `The page lost its server while it showed ${JSON.stringify(view)}`);
        await once(events, 'news');
      }
      return view;
    },
    close: () => stream?.destroy(),
  };
}

export type Reviewer = ReturnType<typeof startReviewer>;

/** Pass `variables` to the program. Each method waits for a tab to open, and acts in the newest. */
export function startReviewer() {
  const tabs: ReturnType<typeof openTab>[] = [];
  const browser = fakeBrowser((address) => tabs.push(openTab(address)));

  async function tab() {
    await browser.address();
    const newest = tabs.at(-1);
    assert.ok(newest);
    return newest;
  }
  const until = async (test: (view: View) => unknown) => (await tab()).until(test);
  const keysIn = (view: View, state: string) =>
    view.changes.filter((change) => change.state === state).map(({ key }) => key);

  /** The keys of the waiting changes, once there are at least so many. */
  async function waiting(count = 1) {
    return keysIn(await until((view) => keysIn(view, 'waiting').length >= count), 'waiting');
  }

  /** Presses the button, and gives the view once each of these changes has its outcome. */
  async function answer({ approve = [], alone = [], decline = [] }: Partial<Answer>) {
    await (await tab()).post('/answer', { approve, alone, decline });
    const answered = new Set([...approve, ...decline]);
    return until((view) =>
      [...keysIn(view, 'waiting'), ...keysIn(view, 'approved')].every((key) => !answered.has(key)),
    );
  }

  return {
    variables: browser.variables,
    addresses: browser.addresses,
    tab,
    until,
    waiting,
    answer,
    /** News takes a moment to arrive, so use `until` or `waiting(count)` right after a call. */
    view: () => until(() => true),
    /** Without keys, these two answer whatever the page shows as waiting, once there is something. */
    approve: async (keys?: string[]) => answer({ approve: keys ?? (await waiting()) }),
    decline: async (keys?: string[]) => answer({ decline: keys ?? (await waiting()) }),
    reopen: async (key: string) => (await tab()).post('/reopen', key),
    /** Gives the view once none of these is still to be undone. */
    async undo(keys: string[]) {
      await (await tab()).post('/undo', keys);
      return until(({ changes, earlier }) =>
        [...changes, ...earlier].every(
          ({ key, undo }) => !keys.includes(key) || (undo?.state !== 'possible' && undo?.state !== 'running'),
        ),
      );
    },
    async card(key: string): Promise<CardView> {
      return JSON.parse(await (await (await tab()).get(`/card?${new URLSearchParams({ key })}`)).text());
    },
    photo: async (key: string, side: Side) =>
      (await tab()).get(`/photo?${new URLSearchParams({ key, side })}`),
    async close() {
      browser.close();
      for (const opened of await Promise.allSettled(tabs))
        if (opened.status === 'fulfilled') opened.value.close();
    },
  };
}
