/** @module-tag slow */
import { readFileSync, writeFileSync } from 'node:fs';
import { release } from 'node:os';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { eventually } from '../support/clock.ts';
import { tempFolder } from '../support/folder.ts';
import { openTab } from '../support/review.ts';
import { openRig, ownBrowser } from './rig.ts';

const QUEUED = { queue: true };
const isPlainLinux = process.platform === 'linux' && !/microsoft/i.test(release());

function script(body: string, name = 'my browser') {
  const folder = tempFolder();
  writeFileSync(join(folder, name), `#!/bin/sh\ncd '${folder}'\n${body}\n`, { mode: 0o755 });
  return { folder, path: join(folder, name) };
}

describe('tabs', () => {
  it('shares one among questions that come together, and those that come while it is visible', async () => {
    const { browser, ask } = await openRig();
    const calls = Promise.all(['one', 'two', 'three'].map((note) => ask(note, QUEUED)));
    const tab = await openTab(await browser.address());
    await calls;
    ask('four').catch(() => {});
    await tab.until(({ changes }) => changes.length === 4);
    await ask('five', QUEUED);
    expect(browser.addresses).toHaveLength(1);
  });

  it('opens a new one for a question when the old one is hidden, but not for more of a queue', async () => {
    const { browser, ask } = await openRig();
    const first = ask('one', QUEUED);
    const old = await openTab(await browser.address());
    await first;
    await old.hide();
    for (const note of ['two', 'three']) expect((await ask(note, QUEUED)).isError).toBeFalsy();
    expect(browser.addresses).toHaveLength(1);

    ask('four').catch(() => {});
    const tab = await openTab(await browser.address(1));
    await tab.until(({ changes }) => changes.length === 4);
    expect(browser.addresses[1]).not.toBe(browser.addresses[0]);
    await eventually(old.isOpen).toBe(false);
  });

  it('opens a new one for the start of a queue when the old one is hidden', async () => {
    const { browser, ask } = await openRig();
    const first = ask('one');
    const old = await openTab(await browser.address());
    const { changes } = await old.until((view) => view.changes.length === 1);
    await old.post('/answer', { approve: [changes[0].key], alone: [], decline: [] });
    await first;
    await old.hide();

    const second = ask('two', QUEUED);
    await openTab(await browser.address(1));
    expect((await second).isError).toBeFalsy();
  });
});

describe('the opener', () => {
  it('gets no credentials and none of our streams, and is not waited for', async () => {
    const browser = ownBrowser();
    const { folder, path } = script(
      `echo noise; echo noise >&2; cat > input; env > variables\n'${browser.variables.BROWSER}' "$1"\nwhile [ -f "$0" ]; do sleep 0.1; done`,
    );
    const { ask, session } = await openRig({ BROWSER: path });
    const errors: unknown[] = [];
    session.client.onerror = (error) => errors.push(error);
    const call = ask('one', QUEUED);
    await openTab(await browser.address());
    expect((await call).isError).toBeFalsy();
    expect(errors).toEqual([]);
    expect(session.stderr()).toBe('');
    expect(readFileSync(join(folder, 'input'), 'utf8')).toBe('');
    expect(readFileSync(join(folder, 'variables'), 'utf8')).not.toContain('CARDDAV_PASSWORD');
  });

  it.for(['sh PROGRAM', 'sh PROGRAM %s --new-tab'])('may be a command with options: %s', async (command) => {
    const browser = ownBrowser();
    const { ask } = await openRig({ BROWSER: command.replace('PROGRAM', browser.variables.BROWSER) });
    const call = ask('one', QUEUED);
    await openTab(await browser.address());
    expect((await call).isError).toBeFalsy();
  });

  it.runIf(isPlainLinux)(
    "is the desktop's own without BROWSER, even where xdg-utils is missing",
    async () => {
      const browser = ownBrowser();
      const { folder } = script(
        `[ "$1" = --help ] || '${browser.variables.BROWSER}' "$1"`,
        'enlightenment_open',
      );
      writeFileSync(join(folder, 'xdg-open'), '#!/bin/sh\nexit 127\n', { mode: 0o755 });
      const desktop = { WAYLAND_DISPLAY: 'test', XDG_CURRENT_DESKTOP: 'ENLIGHTENMENT', HOME: folder };
      const { ask } = await openRig({ ...desktop, BROWSER: '', PATH: `${folder}:${process.env.PATH}` });
      const call = ask('one', QUEUED);
      await openTab(await browser.address());
      expect((await call).isError).toBeFalsy();
    },
  );
});

describe('nothing is written, and the error names the cause,', () => {
  it.for([
    ['is missing', '/no/such/browser'],
    ['fails', 'false'],
  ])('at once where the opener %s', async ([, BROWSER]) => {
    const { ask, note } = await openRig({ BROWSER });
    expect(await ask('one')).toMatchObject({
      isError: true,
      text: expect.stringContaining('The browser could not be started'),
    });
    expect(await note()).toBeUndefined();
  });

  it('where no page has loaded after 20 seconds', async () => {
    const { ask, note, browser, clock } = await openRig();
    const call = ask('one');
    const { port } = new URL(await browser.address());
    await clock.skip(20);
    const { isError, text } = await call;
    expect(isError).toBe(true);
    expect(text).toContain('did not load in a browser within 20 seconds');
    expect(text).not.toContain(port);
    expect(await note()).toBeUndefined();
  });
});
