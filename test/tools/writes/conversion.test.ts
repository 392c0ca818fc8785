import { describe, expect, test } from 'vitest';
import { reply } from '../../../src/demo/server/replies.ts';
import type { Handler } from '../../servers/memory.ts';
import { vcard } from '../../support/account.ts';
import { on, textsOf, useAccount } from './rig.ts';

const NAME = 'Ada Lovelace';
const THREE = vcard(NAME, 'TITLE:Countess', 'LABEL:Ockham Park');
const FOUR = vcard(NAME, 'TITLE:Countess', 'EMAIL;PREF=2:ada@example.org', 'BDAY:--1210').replace(
  '3.0',
  '4.0',
);

const { home, away, add, call, fail, inject, writes, questions } = useAccount();

/** Current sabre/dav serves 3.0 unless 4.0 is asked for, under one ETag, and loses something either way. */
const converting = on('GET', ({ headers }, { answer }) => {
  const stored = answer();
  const text = String(stored.body);
  const served = headers.accept?.includes('version=4.0')
    ? text.replace('VERSION:3.0', 'VERSION:4.0').replace(/LABEL:.*\r\n/, '')
    : text.replace('VERSION:4.0', 'VERSION:3.0').replace(';PREF=2', '').replace('--1210', '1604-12-10');
  return { ...stored, body: Buffer.from(served) };
});

const withholding =
  (property: RegExp): Handler =>
  ({ path, body }) =>
    path.endsWith('.vcf') && property.test(String(body)) ? reply(403) : undefined;

describe.for([
  ['a 3.0 card', THREE, undefined],
  ['a 4.0 card', FOUR, undefined],
  [
    'a 4.0 card whose readings have one length',
    vcard(NAME, 'TITLE:Countess').replace('3.0', '4.0'),
    undefined,
  ],
  ['a 4.0 card of unknown length', FOUR, /getcontentlength/],
] as const)('on a server that converts on read, %s', ([, card, withheld]) => {
  async function start() {
    const id = await add(card);
    inject(converting);
    if (withheld) inject(withholding(withheld));
    return { id, expected_name: NAME };
  }

  test('is edited in its stored version', async () => {
    const result = await call('update_contact', { ...(await start()), title: 'Analyst' });
    expect(result.server_changed).toBeUndefined();
    expect(textsOf(home).map((text) => text.replace(/REV:.*\r\n/, ''))).toEqual([
      card.replace('Countess', 'Analyst'),
    ]);
  });

  test('is moved, and handed back on deletion, as stored', async () => {
    const { contact } = await call('move_contact', { ...(await start()), destination: 'away' });
    expect(textsOf(away)).toEqual([card]);
    expect((await call('delete_contact', { id: contact.id, expected_name: NAME })).vcard).toBe(card);
  });
});

describe('where the stored version cannot be told', () => {
  async function start() {
    const id = await add(FOUR);
    inject(converting);
    inject(withholding(/./));
    return { id, expected_name: NAME };
  }

  test('an edit and a move are refused', async () => {
    const args = await start();
    expect(await fail('update_contact', { ...args, title: 'Analyst' })).toMatch(/converts/);
    expect(await fail('move_contact', { ...args, destination: 'away' })).toMatch(/converts/);
    expect([questions(), writes()]).toEqual([[], []]);
  });

  test('the question before a deletion warns that the vcard may be a conversion', async () => {
    await call('delete_contact', await start());
    expect(questions()).toEqual([expect.stringMatching(/converts/)]);
  });
});
