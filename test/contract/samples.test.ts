import { expect, test } from 'vitest';
import { z } from 'zod';
import { vcard } from '../support/account.ts';
import { sample } from './cards.ts';
import { namesOf, onEachServer } from './rig.ts';

const HOME = { address_books: ['home'] };
const strings = z.array(z.string());
const Sample = z.object({
  file: z.string(),
  must_show: strings,
  must_not_show: strings,
  finds: strings,
  group: z.object({}).optional(),
  may_skip: z.boolean().optional(),
});
const SAMPLES = z.array(Sample).parse(JSON.parse(sample('expected.json').toString()));

function textsIn(value: unknown): string[] {
  if (typeof value !== 'object' || value === null) return [String(value)];
  return Object.entries(value).flatMap(([key, each]) =>
    /^(?:u?id|address_book)$/.test(key) ? [] : textsIn(each),
  );
}

onEachServer('odd cards', (rig, { quirks }) => {
  test('a control character in one card costs no card', async () => {
    const { fill, open } = rig();
    await fill({
      'a.vcf': vcard('Ada Lovelace'),
      'b.vcf': vcard('Bo Diddley', 'NOTE:gate\u000bcode'),
      'c.vcf': vcard('Cy Young'),
    });
    const listing = await (await open()).call('list_contacts', HOME);
    expect(namesOf(listing.contacts)).toEqual(['Ada Lovelace', 'Bo Diddley', 'Cy Young']);
    expect(listing.unreadable).toBe(0);
  });

  test.runIf(quirks.storesVlist)(
    'a VLIST is counted as unreadable, and its members are no contacts',
    async () => {
      const { fill, session } = rig();
      await fill({ 'a.vcf': vcard('Ada Lovelace'), 'team.vlf': sample('sogo-list.vcf') });
      const listing = await session.call('list_contacts', HOME);
      expect(namesOf(listing.contacts)).toEqual(['Ada Lovelace']);
      expect(listing.unreadable).toBe(1);
    },
  );

  test('every sample card that the server takes is found and reads as it should', async () => {
    const { fill, home, open } = rig();
    await fill();
    const taken = [];
    const refused: string[] = [];
    for (const each of SAMPLES.filter(({ may_skip }) => !may_skip)) {
      await home.put(each.file, sample(each.file)).catch(() => refused.push(each.file));
      if (!refused.includes(each.file) && !quirks.damagedSamples.includes(each.file)) taken.push(each);
    }
    expect(refused).toEqual(quirks.refusedSamples);

    const session = await open();
    const faults = [];
    const { groups } = await session.call('list_groups', HOME);
    for (const { file, finds, must_show, must_not_show, group } of taken) {
      const hits = [];
      for (const query of group ? [] : finds) {
        const [hit] = (await session.call('search_contacts', { ...HOME, query })).contacts ?? [];
        if (!hit || hit.approximate) faults.push(`${file} is not found by ${query}`);
        else hits.push(hit.id);
      }
      if (new Set(hits).size > 1) faults.push(`${file} is not the best hit for all its queries`);
      const shown = textsIn(
        group ? groups : hits[0] && (await session.call('get_contact', { id: hits[0] })),
      ).join('\n');
      for (const text of must_show) if (!shown.includes(text)) faults.push(`${file} lacks ${text}`);
      for (const text of must_not_show) if (shown.includes(text)) faults.push(`${file} shows ${text}`);
    }
    expect(faults).toEqual([]);
  }, 180_000);
});
