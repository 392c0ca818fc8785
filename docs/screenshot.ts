// `npm run screenshot`: queues a few changes to the demo book, and saves the review page as the README's picture.
import { fileURLToPath } from 'node:url';
import { launchChromium } from '../test/review/chromium.ts';
import { connect } from '../test/support/client.ts';
import { fakeBrowser } from '../test/support/review.ts';

const JOB: [tool: string, name: string, args?: object][] = [
  ['update_contact', 'Jürgen Müller', { add: { emails: [{ value: 'jm@choir.example', label: 'Choir' }] } }],
  ['update_contact', 'Katrin Weiß', { title: 'Head of Sales' }],
  ['update_contact', 'Daniel Whitfield', { append_note: 'Imported from the old phone.' }],
  ['delete_contact', 'Dan Whitfield'],
];

const chromium = await launchChromium();
const page = await chromium.newPage({ viewport: { width: 832, height: 672 } });
const browser = fakeBrowser((address) => void page.goto(address));
const session = await connect({ ...browser.variables, CARDDAV_SHOW_NAMES: 'true' }, { args: ['--demo'] });
try {
  for (const [tool, name, args] of JOB) {
    await session.call(tool, { id: await session.idOf(name), expected_name: name, ...args, queue: true });
    await page.getByRole('checkbox', { name }).waitFor();
  }
  await page.getByRole('button', { name: `Make ${JOB.length}`, disabled: false }).waitFor();
  const path = fileURLToPath(new URL('review-page.png', import.meta.url));
  await page.screenshot({ path, animations: 'disabled' });
} finally {
  await session.close();
  await chromium.close();
  browser.close();
}
