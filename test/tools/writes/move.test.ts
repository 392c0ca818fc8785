import { describe, expect, test } from 'vitest';
import type { Handler } from '../../servers/memory.ts';
import { vcard } from '../../support/account.ts';
import { YES } from '../../support/client.ts';
import { readFrame } from '../../support/frame.ts';
import { afterEffect, meanwhile, on, reset, status, textsOf, useAccount } from './rig.ts';

const NAME = 'Ada Lovelace';
const ADA = vcard(NAME, 'EMAIL:ada@example.org', 'NOTE:first');
const THEIRS = ADA.replace('first', 'theirs');

const { home, away, add, call, fail, inject, heal, clear, writes, session, questions } = useAccount();
const argsFor = (id: string) => ({ id, destination: 'away', expected_name: NAME });
const storing = (text: string): Handler =>
  on('PUT', (request, { answer }) => answer({ ...request, body: Buffer.from(text) }));

async function idsOf(card: string) {
  const ids: string[] = [];
  for (const address_book of ['home', 'away']) {
    const { vcards = [] } = await call('export_contacts', { address_book });
    for (const each of vcards) if (each.vcard === card) ids.push(each.id);
  }
  return ids;
}

/** Moves the card once for each request that follows the approval, with the fault at that request. */
async function* atEachStep(card: string, fault: Handler, { lasting = false } = {}) {
  for (let step = 0; ; step++) {
    clear();
    const args = argsFor(await add(card));
    let seen = 0;
    session().answerWith(() => {
      inject((request, context) => {
        const at = seen++;
        return at === step || (lasting && at > step) ? fault(request, context) : undefined;
      });
      return YES;
    });
    const { isError, text } = await session().raw('move_contact', args);
    heal();
    session().answerWith(() => YES);
    if (seen <= step) {
      expect(step).toBeGreaterThan(6);
      return;
    }
    yield { args, isError, text, where: `at request ${step}: ${text}` };
  }
}

describe.for([
  ['with a UID', ADA],
  ['without a UID', ADA.replace(/UID:.*\r\n/, '')],
] as const)('a card %s', ([, card]) => {
  test.for([
    ['a refusal', status(403), false],
    ['a 500', status(500), false],
    ['a 502 after the effect', afterEffect(status(502)), false],
    ['a reset before the effect', reset, false],
    ['a reset after the effect', afterEffect(reset), false],
    ['an outage', status(500), true],
    ['an outage in which writes take effect', afterEffect(status(500)), true],
  ] as const)(
    '%s at any step leaves a whole copy, says where, and a repeat makes no second copy',
    { timeout: 180_000 },
    async ([, fault, lasting]) => {
      for await (const { args, isError, text, where } of atEachStep(card, fault, { lasting })) {
        const ids = await idsOf(card);
        expect(ids.length, where).toBeGreaterThan(0);
        if (!isError) expect(ids, where).toEqual([readFrame('move_contact', text).data.contact.id]);
        else if (text.includes('Nothing was written')) expect(ids, where).toEqual([args.id]);
        else for (const id of ids) expect(text, where).toContain(id);

        if (ids.includes(args.id)) await call('move_contact', args);
        expect([textsOf(home), textsOf(away)], where).toEqual([[], [card]]);
      }
    },
  );
});

describe('another client', () => {
  test('that edits the original at any step keeps its edit, and the copy is taken back', async () => {
    let edited = false;
    const edit = meanwhile(() => {
      edited = home.names().length > 0;
      if (edited) home.put('0.vcf', THEIRS);
    });
    for await (const { isError = false, text, where } of atEachStep(ADA, edit)) {
      expect([textsOf(home), textsOf(away)], where).toEqual(edited ? [[THEIRS], []] : [[], [ADA]]);
      expect(isError && text.includes('Conflict'), where).toBe(edited);
    }
  });

  test('that edits the copy at any step never loses the contact', async () => {
    const edit = meanwhile(() => away.names().forEach((name) => away.put(name, THEIRS)));
    for await (const { isError, where } of atEachStep(ADA, edit)) {
      if (isError) expect(textsOf(home), where).toEqual([ADA]);
      else expect(away.names(), where).toHaveLength(1);
    }
  });

  test('that deletes the original at any step never makes us delete the copy too', async () => {
    for await (const { isError, where } of atEachStep(
      ADA,
      meanwhile(() => home.delete('0.vcf')),
    )) {
      if (isError) expect(writes(), where).toEqual([]);
      else expect(textsOf(away), where).toEqual([ADA]);
    }
  });

  test('that deletes the copy at any step before the original is gone leaves a whole card', async () => {
    const deleteCopy = meanwhile(() => {
      if (home.names().length > 0) for (const name of away.names()) away.delete(name);
    });
    for await (const { text, where } of atEachStep(ADA, deleteCopy)) {
      const ids = await idsOf(ADA);
      expect(ids, where).toHaveLength(1);
      expect(text).toContain(ids[0]);
    }
  });
});

describe('a bad copy', () => {
  test.for([
    ['lacks a property', ADA.replace('NOTE:first\r\n', '')],
    ['has an altered value', ADA.replace('ada@', 'ad@')],
    ['is no vCard', 'garbage'],
  ] as const)('that %s is taken back, and the original stays', async ([, copy]) => {
    const id = await add(ADA);
    inject(storing(copy));
    expect(await fail('move_contact', argsFor(id))).toMatch(
      new RegExp(`not moved.*stays at ${id}.*taken back`),
    );
    expect([textsOf(home), textsOf(away)]).toEqual([[ADA], []]);
  });

  test('that cannot be taken back is named, and never passes for a whole one', async () => {
    const id = await add(ADA);
    inject(storing(THEIRS));
    inject(on('DELETE', status(403)));
    const text = await fail('move_contact', argsFor(id));
    heal();
    const [copyId = ''] = await idsOf(THEIRS);
    expect(text).toMatch(new RegExp(`stays at ${id}.*could not be taken back.*${copyId}`));
    expect(await fail('move_contact', argsFor(id))).toMatch(/content differs/);
    expect([textsOf(home), textsOf(away)]).toEqual([[ADA], [THEIRS]]);
  });

  test('is kept when another client has removed the original', async () => {
    const id = await add(ADA);
    inject(
      on(
        'PUT',
        meanwhile(() => home.delete('0.vcf')),
      ),
    );
    inject(storing(THEIRS));
    const text = await fail('move_contact', argsFor(id));
    expect(textsOf(away)).toEqual([THEIRS]);
    expect(text).toContain(`kept at ${(await idsOf(THEIRS)).join()}`);
    expect(text).not.toContain('stays');
  });
});

test('a different card with the same UID in the destination stops the move before anyone is asked', async () => {
  const [id, twin] = [await add(ADA), await add(THEIRS, away)];
  expect(await fail('move_contact', argsFor(id))).toContain(twin);
  expect([questions(), writes()]).toEqual([[], []]);
});

test('a move names the groups that the contact leaves behind', async () => {
  const id = await add(ADA);
  const { group } = await call('create_group', { name: 'Chess', members: [id] });
  expect((await call('move_contact', argsFor(id))).still_in_groups).toEqual([group.id]);
  expect(questions()).toEqual([expect.stringContaining('1 group')]);
});
