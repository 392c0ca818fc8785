// Checks that an installed program has all that the review page needs.
import { mkdirSync, symlinkSync } from 'node:fs';
import { expect, onTestFinished } from 'vitest';
import { callThrough, type Launch, makeHome, valueIn } from '../cli/setup/home.ts';
import { launchChromium } from '../review/chromium.ts';
import { ownBrowser } from '../review/rig.ts';

/** Updates the card that `query` finds, and approves that in Chromium. The page opens the system's way, without BROWSER. */
export async function expectReviewPageToWork(installed: Launch, query: string) {
  const browser = ownBrowser();
  const chromium = await launchChromium();
  onTestFinished(() => chromium.close());
  const page = await chromium.newPage();
  const faults: string[] = [];
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('response', (response) => response.status() >= 400 && faults.push(response.url()));

  // With no desktop's settings to go by, xdg-open runs the x-www-browser on PATH.
  const home = makeHome();
  mkdirSync(home.at('bin'));
  symlinkSync(browser.variables.BROWSER, home.at('bin/x-www-browser'));
  const desktop = {
    PATH: `${home.at('bin')}:${process.env.PATH}`,
    HOME: home.path,
    WAYLAND_DISPLAY: home.at('no-screen'),
    XDG_CURRENT_DESKTOP: 'X-Generic',
    XDG_CONFIG_DIRS: home.path,
    XDG_DATA_DIRS: home.path,
  };
  const launch = { ...installed, env: { ...installed.env, ...desktop } };

  const id = valueIn(await callThrough(launch, 'search_contacts', { query }), 'id');
  const result = callThrough(launch, 'update_contact', { id, title: 'Reviewed' });
  await page.goto(await Promise.race([browser.address(), result.then((text) => expect.fail(text))]));
  await page.getByRole('listitem').getByText('Reviewed').waitFor();
  await page.getByRole('button', { name: /^Make/ }).click();
  expect(await result).toContain('undo_token');
  expect(faults).toEqual([]);
}
