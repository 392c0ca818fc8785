// The review page's server: when it listens, and when it opens a tab.
import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { PAGE_LOAD_MS, PAGE_RELOAD_MS } from '../limits.ts';
import { traceException } from '../messages/diagnostics.ts';
import { Failure } from '../messages/failure.ts';
import { type Message, say } from '../messages/message.ts';
import { LOOPBACK, Secrets } from './access.ts';
import { canOpenBrowser, openBrowser } from './browser.ts';
import type { Desk } from './desk.ts';
import { respond } from './routes.ts';
import { Tabs } from './tabs.ts';

/** How long a question waits for a tab that has just left, in case it is reloading. */
const RETURN_MS = 1000;

interface Listener {
  server: Server;
  secrets: Secrets;
}

export class ReviewPage {
  readonly #desk: Desk;
  readonly #tabs: Tabs;
  #listener: Listener | undefined;
  #opening: Promise<void> | undefined;
  #idleTimer: NodeJS.Timeout | undefined;
  #tabLeftAt = -Infinity;
  /** Whether the person has been shown the list since it was last empty. */
  #wasShown = false;

  constructor(desk: Desk) {
    this.#desk = desk;
    this.#tabs = new Tabs(desk);
    this.#tabs.on('left', () => {
      this.#tabLeftAt = performance.now();
      this.#stopWhenIdle();
    });
    desk.onChange(() => {
      if (desk.hasWaiting()) return;
      this.#wasShown = false;
      this.#stopWhenIdle();
    });
  }

  /**
   * Resolves once the list is in front of the person, in a new tab unless one is visible. A `queued` change joins
   * a list that they have already been shown without that, so that a long job does not keep interrupting them.
   */
  async show({ queued = false } = {}): Promise<void> {
    const hasTab = (): boolean => this.#tabs.anyVisible || (queued && this.#wasShown && this.#tabs.anyOpen);
    if (!hasTab() && performance.now() - this.#tabLeftAt < RETURN_MS) await sleep(RETURN_MS);
    if (!hasTab()) {
      this.#opening ??= this.#openTab().finally(() => {
        this.#opening = undefined;
        this.#stopWhenIdle();
      });
      await this.#opening;
    }
    this.#wasShown = this.#desk.hasWaiting();
  }

  /** Resolves when the last tab has gone and nothing waits. */
  async untilClosed(): Promise<void> {
    if (this.#listener) await once(this.#listener.server, 'close');
  }

  async close(): Promise<void> {
    const closed = this.untilClosed();
    this.#listener?.server.close().closeAllConnections();
    this.#listener = undefined;
    await closed;
  }

  async #openTab(): Promise<void> {
    if (!canOpenBrowser()) throw notShown(say`There is no desktop on which to open the review page.`);
    const { server, secrets } = (this.#listener ??= this.#createListener());
    const port = await portOf(server);
    const settled = new AbortController();
    const { signal } = settled;
    try {
      await new Promise((resolve, reject) => {
        once(this.#tabs, 'joined', { signal }).then(resolve, reject);
        const seconds = PAGE_LOAD_MS / 1000;
        const late = notShown(say`The review page did not load in a browser within ${seconds} seconds.`);
        sleep(PAGE_LOAD_MS, late, { signal }).then(reject, reject);
        // A browser sends the fragment to no server or proxy.
        openBrowser(`http://${LOOPBACK}:${port}/#${secrets.issueOneTime()}`).catch(() =>
          reject(notShown(say`The browser could not be started for the review page.`)),
        );
      });
    } catch (error) {
      secrets.revokeOneTime();
      throw error;
    } finally {
      settled.abort();
    }
  }

  #createListener(): Listener {
    const site = { desk: this.#desk, tabs: this.#tabs, secrets: new Secrets() };
    const server = createServer((request, response) => {
      respond(site, request, response).catch((error: unknown) => {
        if (!(error instanceof Failure)) traceException(error);
        response.writeHead(500).end();
      });
    });
    return { server, secrets: site.secrets };
  }

  #stopWhenIdle(): void {
    clearTimeout(this.#idleTimer);
    this.#idleTimer = setTimeout(() => {
      if (!this.#tabs.anyOpen && !this.#opening && !this.#desk.hasWaiting()) void this.close();
    }, PAGE_RELOAD_MS).unref();
  }
}

/** Starts to listen if need be. */
async function portOf(server: Server): Promise<number> {
  if (!server.listening) await once(server.listen(0, LOOPBACK), 'listening').catch(() => undefined);
  const address = server.address();
  if (!address || typeof address === 'string')
    throw notShown(say`The review page could not listen on this machine's loopback address.`);
  return address.port;
}

function notShown(cause: Message): Failure {
  return new Failure('not_approved', cause);
}
