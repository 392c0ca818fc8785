import { onTestFinished } from 'vitest';
import { bookOf, openAccount, vcard } from '../support/account.ts';
import { startClock } from '../support/clock.ts';
import type { Variables } from '../support/program.ts';
import { fakeBrowser } from '../support/review.ts';

/** A `fakeBrowser`, closed with the test. */
export function ownBrowser() {
  const browser = fakeBrowser();
  onTestFinished(() => browser.close());
  return browser;
}

/** The program on a host without a dialog, with one card, and a browser in which the test opens each tab itself. */
export async function openRig(variables: Variables = {}) {
  const browser = ownBrowser();
  const clock = await startClock();
  const book = bookOf('home', { 'ada.vcf': vcard('Ada Byron', 'TEL:+44 7700 900001') });
  const { session } = await openAccount(
    [book],
    { ...browser.variables, ...clock.variables, ...variables },
    { dialogs: false },
  );
  const id = await session.idOf('Ada Byron');
  return {
    browser,
    clock,
    session,
    id,
    /** Asks to set the card's note. */
    ask: (note: string, more = {}) => session.raw('update_contact', { id, note, ...more }),
    note: async () => (await session.call('get_contact', { id })).contact.note,
  };
}
