import assert from 'node:assert/strict';
import { ElicitRequestSchema, type ElicitResult } from '@modelcontextprotocol/sdk/types.js';
import { describe, expect, test } from 'vitest';
import { reply } from '../../../src/demo/server/replies.ts';
import { vcard } from '../../support/account.ts';
import { YES } from '../../support/client.ts';
import { eventually, startClock } from '../../support/clock.ts';
import { groupCard, NO_DIALOGS, open, openWith, PHOTO, STOPPED_CLOCK, TOKENS } from './rig.ts';

describe('the dialog', () => {
  test('every guarded tool asks once, names the operation and book, and quotes nothing from the card', async () => {
    const { session, calls, writes } = await open();
    for (const [name, args] of calls) {
      const before = writes();
      session.answerWith(() => (writes() === before ? YES : { action: 'cancel' }));
      await session.call(name, args);
      expect(writes()).toBeGreaterThan(before);
    }
    expect(session.questions).toEqual([
      expect.stringMatching(/^Update one contact.*\(home\).*title.*No name was checked/s),
      expect.stringMatching(/^Move one contact.*\(home\).*\(work\).*card's name was checked/s),
      expect.stringMatching(/^Delete one contact.*\(home\).*card's name was checked/s),
      expect.stringMatching(/^Update one group.*\(home\).*note.*No name was checked/s),
      expect.stringMatching(/^Delete one group.*\(home\).*card's name was checked/s),
    ]);
    expect(session.questions.join()).not.toMatch(/Zo|Müller|Ben|Pilot|Choir/);
  });

  test.each<[string, () => ElicitResult]>([
    ['decline', () => ({ action: 'decline' })],
    ['decline with confirm true', () => ({ ...YES, action: 'decline' })],
    ['cancel', () => ({ action: 'cancel' })],
    ['accept without content', () => ({ action: 'accept' })],
    ['accept with confirm false', () => ({ action: 'accept', content: { confirm: false } })],
    ['accept with confirm as text', () => ({ action: 'accept', content: { confirm: 'true' } })],
    ['a failed dialog', () => assert.fail('words of the client')],
  ])('%s writes nothing and yields no token', async (_, answer) => {
    const { session, calls, writes } = await open();
    session.answerWith(answer);
    for (const [name, args] of calls) {
      const text = await session.fail(name, args);
      expect(text).toMatch(/Nothing was written\.$/);
      expect(text).not.toMatch(/confirm_token|words of the client/);
    }
    expect([session.questions.length, writes()]).toEqual([5, 0]);
  });

  test.each<[string, ElicitResult, RegExp]>([
    ['decline', { action: 'decline' }, /^The person declined/],
    ['cancel', { action: 'cancel' }, /^The person cancelled/],
    ['unticked box', { action: 'accept', content: { confirm: false } }, /^The dialog .*unticked.*tick "Make/],
  ])("a person's %s has its own message", async (_, answer, words) => {
    const clock = await startClock();
    const { session, named } = await open({}, clock.variables);
    session.answerWith(async () => (await clock.skip(1), answer));
    const text = await session.fail('delete_contact', named);
    expect(text).toMatch(words);
    expect(text).not.toMatch(/host|ELICITATION/);
  });

  test('a refusal within a second is put down to the host, with the ways out and no token', async () => {
    const { session, named, writes } = await open(STOPPED_CLOCK);
    for (const action of ['decline', 'cancel', 'accept'] as const) {
      session.answerWith(() => ({ action }));
      const text = await session.fail('delete_contact', named);
      expect(text).toMatch(/host may have shown nothing.*CARDDAV_CONFIRM_COMMAND.*ELICITATION=false/);
      expect(text).not.toMatch(/person (declined|cancelled)|confirm_token/);
    }
    expect(writes()).toBe(0);
  });

  test('a dialog lasts five minutes, then writes nothing and yields no token', async () => {
    const clock = await startClock();
    const { session, id, named, writes } = await open({}, clock.variables);
    session.answerWith(async () => (await clock.skip(270), YES));
    await session.call('update_contact', { id, title: 'Captain' });
    session.answerWith(async () => (await clock.skip(301), YES));
    const text = await session.fail('delete_contact', named);
    expect(text).toMatch(/timed out.*Nothing was written/);
    expect(text).not.toContain('confirm_token');
    await clock.skip(0);
    await session.call('get_contact', { id });
    expect(writes()).toBe(1);
  });

  test("a process's first dialog closes when its call is cancelled", async () => {
    const { session, named } = await open();
    const call = new AbortController();
    let dialog: AbortSignal | undefined;
    session.client.setRequestHandler(ElicitRequestSchema, (_request, { signal }) => {
      dialog = signal;
      call.abort();
      return new Promise<never>(() => {});
    });
    await session.raw('delete_contact', named, { signal: call.signal }).catch(() => {});
    await eventually(() => dialog?.aborted).toBe(true);
  });

  test('a made-up token does not get round the dialog', async () => {
    const { session, named, writes } = await open();
    await session.fail('delete_contact', { ...named, confirm_token: '0'.repeat(32) });
    expect(writes()).toBe(0);
  });
});

test('with no dialog and no browser, nothing is written and no token is issued', async () => {
  const { session, calls, writes } = await open(NO_DIALOGS);
  for (const [name, args] of calls) {
    const text = await session.fail(name, args);
    expect(text).toMatch(
      /^Nobody could be asked.*BROWSER.*CARDDAV_CONFIRM_COMMAND.*ELICITATION=false.*Nothing was written/,
    );
    expect(text).not.toContain('confirm_token');
    expect(await session.fail(name, { ...args, queue: true })).toMatch(
      /no browser.*Send each change without it/,
    );
    await session.fail(name, { ...args, confirm_token: '0'.repeat(32) });
  }
  expect(writes()).toBe(0);
});

describe('the token', () => {
  test.each([
    ['ELICITATION=false without dialogs', NO_DIALOGS, TOKENS, /ELICITATION is false/, /ELICITATION=false/],
    ['ELICITATION=false', {}, { ELICITATION: 'FALSE' }, /ELICITATION is false/, /^.*ELICITATION=false.*\n$/],
  ])(
    'under %s, every guarded tool writes only on the second call',
    async (_, options, variables, why, line) => {
      const { session, calls, writes, withToken } = await open({ ...options, ownProcess: true }, variables);
      for (const [name, args] of calls) {
        const before = writes();
        const text = await session.fail(name, args);
        expect(text).toMatch(/The plan: \w+ one (contact|group)/);
        expect(text).toMatch(why);
        const confirmed = await withToken(name, args);
        expect(text).not.toContain(confirmed.confirm_token);
        expect(writes()).toBe(before);
        await session.call(name, confirmed);
        expect(writes()).toBeGreaterThan(before);
      }
      expect(session.questions).toEqual([]);
      expect(session.stderr()).toMatch(line);
    },
  );

  test('a token works once, also when sent twice at once or after a failed write', async () => {
    const { server, session, id, writes, withToken } = await open({}, TOKENS);
    const append = await withToken('update_contact', { id, append_note: 'Hello' });
    const results = await Promise.all([append, append].map((args) => session.raw('update_contact', args)));
    expect(results.filter(({ isError }) => isError)).toHaveLength(1);

    const refused = await withToken('update_contact', { id, title: 'Captain' });
    const release = server.intercept(({ method }) => (method === 'PUT' ? reply(403) : undefined));
    await session.fail('update_contact', refused);
    release();
    expect(await session.fail('update_contact', refused)).toMatch(/confirm_token.*used/);
    expect(writes()).toBe(2);
  });

  test('a token lasts five minutes', async () => {
    const clock = await startClock();
    const { session, id, ben, writes, withToken } = await open({}, { ...TOKENS, ...clock.variables });
    const early = await withToken('update_contact', { id, title: 'Captain' });
    const late = await withToken('update_contact', { id: ben, title: 'Captain' });
    await clock.skip(270);
    await session.call('update_contact', early);
    await clock.skip(31);
    expect(await session.fail('update_contact', late)).toMatch(/expired.*Nothing was written/);
    expect(writes()).toBe(1);
  });

  test('a token is bound to the tool and the exact arguments', async () => {
    const { session, id, ben, named, writes, withToken } = await open({}, TOKENS);
    const edit = { id, title: 'A', role: 'B' };
    const emails = [{ value: 'a@example.org' }, { value: 'b@example.org' }];
    for (const [first, second] of [
      [edit, { id, title: 'B', role: 'A' }],
      [edit, { ...edit, id: ben }],
      [edit, { ...edit, clear: ['note'] }],
      [edit, { id, title: 'A' }],
      [
        { id, add: { emails } },
        { id, add: { emails: emails.toReversed() } },
      ],
    ] as const) {
      const { confirm_token } = await withToken('update_contact', first);
      expect(await session.fail('update_contact', { ...second, confirm_token })).toMatch(/other arguments/);
    }
    expect(await session.fail('delete_group', await withToken('delete_contact', named))).toMatch(
      /another tool/,
    );
    expect(writes()).toBe(0);

    const { confirm_token } = await withToken('update_contact', edit);
    await session.call('update_contact', { confirm_token, role: 'B', note: null, title: 'A', id });
  });

  test.each([
    ['new bytes under the old ETag', vcard('Zoë Müller', 'TITLE:Other'), true],
    ['the old bytes under a new ETag', vcard('Zoë Müller', 'TITLE:Pilot'), false],
  ])('a token is bound to the card as read: %s', async (_, card, sameEtag) => {
    const { book, server, session, named, writes, withToken } = await open({}, TOKENS);
    const confirmed = await withToken('delete_contact', named);
    const etag = book.get('zoe')?.etag;
    book.put('zoe', card);
    server.intercept(({ method }, { answer }) =>
      method === 'GET' && sameEtag ? { ...answer(), headers: { ...answer().headers, etag } } : undefined,
    );
    expect(await session.fail('delete_contact', confirmed)).toMatch(/Conflict.*Nothing was written/);
    expect(writes()).toBe(0);
  });
});

describe('a token is bound to its plan', () => {
  const people = ['Ann Roe', 'Ben Roe', 'Cy Roe'];
  const cards = {
    ann: vcard('Ann Roe', 'TEL:+44 7700 900123'),
    ben: vcard('Ben Roe', 'TEL:07700 900123', PHOTO),
    cy: vcard('Cy Roe'),
    club: groupCard('Club', ...people, 'Long Gone'),
  };
  const CHANGED = /^The plan has changed.*Nothing was written/;

  test.each([
    ['more members', []],
    ['as many, but others', [vcard('Long Gone')]],
  ])('prune_missing would now remove %s', async (_, arrived) => {
    const { book, session, idOf, writes, withToken } = await openWith(cards, {}, TOKENS);
    const args = { id: idOf('club'), prune_missing: true };
    expect(await session.fail('update_group', args)).toContain('members (1 removed)');
    const confirmed = await withToken('update_group', args);
    book.delete('ann');
    for (const card of arrived) book.put('back', card);
    expect(await session.fail('update_group', confirmed)).toMatch(CHANGED);
    expect(writes()).toBe(0);
  });

  test('photo_from now has another photo', async () => {
    const { book, session, idOf, writes, withToken } = await openWith(cards, {}, TOKENS);
    const confirmed = await withToken('update_contact', { id: idOf('ann'), photo_from: idOf('ben') });
    book.put('ben', cards.ben.replace('AQAB', 'AgAC'));
    expect(await session.fail('update_contact', confirmed)).toMatch(CHANGED);
    expect(writes()).toBe(0);
  });

  test('the other card that held its numbers is gone', async () => {
    const { session, idOf, writes, withToken } = await openWith(cards, {}, TOKENS);
    const ann = await withToken('delete_contact', { id: idOf('ann'), expected_name: 'Ann Roe' });
    const ben = await withToken('delete_contact', { id: idOf('ben'), expected_name: 'Ben Roe' });
    await session.call('delete_contact', ann);
    expect(await session.fail('delete_contact', ben)).toMatch(CHANGED);
    expect(writes()).toBe(1);
  });

  test('a change elsewhere that makes a deletion safer spoils no token', async () => {
    const { book, session, idOf, withToken } = await openWith(cards, {}, TOKENS);
    const confirmed = await withToken('delete_contact', { id: idOf('cy'), expected_name: 'Cy Roe' });
    book.delete('club');
    expect((await session.call('delete_contact', confirmed)).deleted).toBe(true);
  });
});

describe('expected_name', () => {
  test('a wrong name stops every guarded tool before anybody is asked, and the right one is not told', async () => {
    const { session, calls, writes } = await open();
    for (const [name, args] of calls) {
      for (const expected_name of ['Ann Other', 'Zoë', 'Zoë Müller Jr', '?', ' ']) {
        const text = await session.fail(name, { ...args, expected_name });
        expect(text).toMatch(/^expected_name does not match/);
        expect(text).not.toMatch(/Müller|Roe|Choir/);
      }
    }
    expect([session.questions, writes()]).toEqual([[], 0]);
  });

  test('case and accents are ignored, and a card without a name can be deleted', async () => {
    const { book, session, id } = await open();
    for (const expected_name of ['zoe muller', 'ZOË MÜLLER', ' Zoe\u0308  Mueller '])
      await session.call('update_contact', { id, expected_name, append_note: expected_name.trim() });
    book.put('zoe', 'BEGIN:VCARD\r\nVERSION:3.0\r\nEND:VCARD\r\n');
    expect(await session.fail('delete_contact', { id, expected_name: 'Zoë' })).toContain('(no name)');
    await session.call('delete_contact', { id, expected_name: '(no name)' });
  });
});
