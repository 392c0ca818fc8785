// The open tabs. Each holds one response open, which carries its news and tells us that it is still there.
import { EventEmitter, once } from 'node:events';
import type { ServerResponse } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { traceException } from '../messages/diagnostics.ts';
import type { Desk } from './desk.ts';
import type { Choices, News } from './view.ts';

/** Each piece of news is the whole view, so a burst of changes is sent as a few. */
const NEWS_INTERVAL_MS = 100;

interface Tab {
  response: ServerResponse;
  isVisible: boolean;
}

/** Emits `joined` once a tab has the list, and `left` when one has gone. */
export class Tabs extends EventEmitter {
  choices: Choices = { unticked: [], alone: [] };
  readonly #desk: Desk;
  readonly #open = new Set<Tab>();
  #version = 0;

  constructor(desk: Desk) {
    super();
    this.#desk = desk;
    desk.onChange(() => {
      this.#version++;
      this.emit('changed');
    });
  }

  get anyOpen(): boolean {
    return this.#open.size > 0;
  }

  get anyVisible(): boolean {
    return [...this.#open].some((tab) => tab.isVisible);
  }

  /** Sends a tab the view, now and after each change, until it goes. */
  async follow(response: ServerResponse, isVisible: boolean): Promise<void> {
    const tab = { response, isVisible };
    const gone = new AbortController();
    const { signal } = gone;
    response.on('close', () => gone.abort());
    response.writeHead(200, { 'content-type': 'application/x-ndjson' });
    try {
      for (;;) {
        const version = this.#version;
        const view = await this.#desk.view();
        if (signal.aborted || response.writableEnded) return;
        response.write(lineOf({ view, choices: this.choices }));
        if (!this.#open.has(tab)) this.#join(tab);
        await sleep(NEWS_INTERVAL_MS, undefined, { signal });
        if (response.writableNeedDrain) await once(response, 'drain', { signal });
        if (version === this.#version) await once(this, 'changed', { signal });
      }
    } catch (error) {
      if (!signal.aborted) traceException(error);
      response.destroy();
    } finally {
      this.#open.delete(tab);
      this.emit('left');
    }
  }

  /** Hidden tabs must not pile up: a browser allows six connections to an origin, and each tab holds one. */
  #join(tab: Tab): void {
    for (const { response, isVisible } of this.#open)
      if (!isVisible && !response.writableEnded) response.end(lineOf('replaced'));
    this.#open.add(tab);
    this.emit('joined');
  }
}

function lineOf(news: News): string {
  return `${JSON.stringify(news)}\n`;
}
