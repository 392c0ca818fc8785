import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { vcard } from '../support/account.ts';
import { loginOf, runProgram } from '../support/program.ts';
import { onEachServer } from './rig.ts';

const FOUR = [vcard('Bob M', 'PHOTO:data:image/png;base64,iVBORw0KGgo='), vcard('Cy N')].map((card) =>
  card.replace('VERSION:3.0', 'VERSION:4.0'),
);

onEachServer('the export command', (rig, { quirks }) => {
  test('gives what a GET of each card in its stored version gives', async () => {
    const { fill, home, running } = rig();
    const samples = readdirSync('test/cards')
      .filter((name) => name.endsWith('.vcf') && !quirks.refusedSamples.includes(name))
      .filter((name) => !name.startsWith('sogo') || quirks.storesVlist)
      .map((name) => [name, readFileSync(`test/cards/${name}`)] as const);
    const cards = [...samples, ...FOUR.map((card, at) => [`four-${at}.vcf`, Buffer.from(card)] as const)];
    await fill(Object.fromEntries(cards));

    const { status, bytes } = await runProgram(['export', 'home'], loginOf(running));
    expect(status).toBe(0);
    let rest = bytes.toString('latin1');
    for (const [name, card] of cards) {
      const stored = await home.get(name, card.includes('VERSION:4.0') ? '4.0' : '3.0');
      const text = stored?.bytes.toString('latin1') ?? 'missing';
      expect(rest, name).toContain(text);
      rest = rest.replace(text, '');
    }
    expect(rest.trim()).toBe('');
  });
});
