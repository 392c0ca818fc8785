import { setTimeout as sleep } from 'node:timers/promises';
import { gunzipSync } from 'node:zlib';
import { beforeEach, describe, expect, test } from 'vitest';
import { type RecordedRequest, startRecorder } from '../servers/recorder.ts';
import { vcard } from '../support/account.ts';
import { namesOf, onEachServer } from './rig.ts';

const HOME = { address_books: ['home'] };
const BOOK = { address_book: 'home' };
const PEOPLE = ['Ada Lovelace', 'Bo Diddley', 'Cy Young', 'Di Prima', 'Ed Hopper'];

function bodyOf({ responseHeaders, responseBody }: RecordedRequest) {
  return (
    responseHeaders['content-encoding'] === 'gzip' ? gunzipSync(responseBody) : responseBody
  ).toString();
}

onEachServer("another client's changes", (rig, { root, quirks }) => {
  const settle = () => sleep(quirks.syncsBySecond ? 2100 : 0);
  beforeEach(() => rig().fill(Object.fromEntries(PEOPLE.map((name, at) => [`${at}.vcf`, vcard(name)]))));

  test('show at the next call: an add, two quick edits, a delete, a new card under an old name', async () => {
    const { home, open } = rig();
    const session = await open();
    const shown = async () =>
      (await session.call('list_contacts', HOME)).contacts.map(
        ({ name, title }: { name: string; title?: string }) => title ?? name,
      );
    expect(await shown()).toEqual(PEOPLE);

    await home.put('new.vcf', vcard('Zoe Newton'));
    expect(await shown()).toEqual([...PEOPLE, 'Zoe Newton']);
    await home.delete('new.vcf');
    await home.put('new.vcf', vcard('Zia Nelson'));
    expect(await shown()).toEqual([...PEOPLE, 'Zia Nelson']);
    for (const title of ['One', 'Two', 'Six']) {
      await home.put('0.vcf', vcard('Ada Lovelace', `TITLE:${title}`));
      expect((await shown())[0]).toBe(title);
    }
    await home.delete('0.vcf');
    expect(await shown()).toEqual([...PEOPLE.slice(1), 'Zia Nelson']);
  });

  test('show when they take back a write of ours', async () => {
    const { home, open } = rig();
    const session = await open();
    const before = await home.names();
    for (let round = 0; round < 2; round++) await session.call('list_contacts', HOME);
    await session.call('create_contact', { ...BOOK, formatted_name: 'Zoe Newton' });
    for (const name of await home.names()) if (!before.includes(name)) await home.delete(name);
    expect(namesOf((await session.call('list_contacts', HOME)).contacts)).toEqual(PEOPLE);
  });

  test("show when a card's name looks like an escape", async () => {
    const { home, open } = rig();
    const session = await open();
    const total = async () => (await session.call('list_contacts', HOME)).total;
    await total();
    await home.put('a%40b.vcf', vcard('Zoe Newton'));
    await settle();
    expect(await total()).toBe(PEOPLE.length + 1);
    await home.delete('a%40b.vcf');
    await settle();
    expect(await total()).toBe(PEOPLE.length);
  });

  test('show when made in the same second as the first load', async () => {
    const { home, open } = rig();
    const session = await open();
    await session.call('list_address_books');
    await sleep(quirks.syncsBySecond ? 1000 - (Date.now() % 1000) : 0);
    await home.put('early.vcf', vcard('Yan Early'));
    await session.call('list_contacts', HOME);
    await home.put('late.vcf', vcard('Zoe Late'));
    expect((await session.call('list_contacts', HOME)).total).toBe(PEOPLE.length + 2);
  });

  test('cost a fetch of the one card that changed', async ({ onTestFinished }) => {
    const { home, open, running } = rig();
    const recorder = await startRecorder(running.origin);
    onTestFinished(() => recorder.stop());
    const session = await open({ CARDDAV_URL: recorder.origin + root });
    const fetchedBySearch = async () => {
      await session.call('search_contacts', { ...HOME, query: 'young' });
      const replies = recorder.requests.splice(0).map(bodyOf).join('');
      return PEOPLE.filter((name) => replies.includes(name));
    };
    await settle();
    expect(await fetchedBySearch()).toEqual(PEOPLE);
    if (quirks.syncsBySecond) await fetchedBySearch();
    expect(await fetchedBySearch()).toEqual([]);
    await home.put('2.vcf', vcard('Cy Young', 'TITLE:Pitcher'));
    await settle();
    expect(await fetchedBySearch()).toEqual(['Cy Young']);
    expect(await fetchedBySearch()).toEqual([]);
  });

  describe.runIf(quirks.syncCollection)('list_changes', () => {
    test('gives every id, then nothing, then what was added, edited and deleted', async () => {
      const { session, home, idOf } = rig();
      const ids = [];
      for (const name of PEOPLE) ids.push(await idOf(name));
      await settle();
      const initial = await session.call('list_changes', BOOK);
      expect(new Set(initial.changed)).toEqual(new Set(ids));
      expect(initial.removed).toBeUndefined();
      const quiet = await session.call('list_changes', { ...BOOK, sync_token: initial.sync_token });
      expect(quiet).toEqual({ count: 0, total: 0, sync_token: expect.any(String) });

      await home.put('new.vcf', vcard('Zoe Newton'));
      await home.put('0.vcf', vcard('Ada Lovelace', 'TITLE:Countess'));
      await home.delete('1.vcf');
      const later = await session.call('list_changes', { ...BOOK, sync_token: quiet.sync_token });
      expect(new Set(later.changed)).toEqual(new Set([ids[0], await idOf('Zoe Newton')]));
      expect(later.removed).toEqual([ids[1]]);
    });

    test('gives the token on the last page only', async () => {
      const pages = await rig().session.pages('list_changes', { ...BOOK, limit: 2 });
      expect(pages.map((page) => 'sync_token' in page)).toEqual([false, false, true]);
      expect(new Set(pages.flatMap(({ changed }) => changed)).size).toBe(5);
    });

    test("refuses a forged token and another book's, with advice", async () => {
      const { session } = rig();
      const { sync_token: other } = await session.call('list_changes', { address_book: 'away' });
      for (const sync_token of ['data:,1', '9999999999', other]) {
        expect(await session.fail('list_changes', { ...BOOK, sync_token })).toMatch(
          /sync_token.*start again/,
        );
      }
    });
  });

  test.skipIf(quirks.syncCollection)('list_changes says that the server lacks the report', async () => {
    expect(await rig().session.fail('list_changes', BOOK)).toMatch(/sync-collection.*list_contacts/);
  });
});
