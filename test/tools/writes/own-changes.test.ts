// Which changes to a card count as this process's own. What a question covers is tested with the questions.
import { expect, test } from 'vitest';
import { vcard } from '../../support/account.ts';
import { YES } from '../../support/client.ts';
import { idIn, startAccount } from '../undo/rig.ts';
import { on } from './rig.ts';

/** `runWith` makes the call, and runs `between` while its question is open. */
async function interleaved(tool: string, args: object) {
  const account = await startAccount();
  const session = await account.open();
  const text = () => String(account.home.get('ada.vcf')?.bytes);
  return {
    ...account,
    text,
    ours: (change: object) => session.call('update_contact', { id: account.ada.id, ...change }),
    theirs: () => account.home.put('ada.vcf', text().replace('END:', 'URL:https://theirs.example\r\nEND:')),
    runWith: async (between: () => Promise<unknown>) => {
      session.answerWith(async () => {
        session.answerWith(() => YES);
        await between();
        return YES;
      });
      return session.raw(tool, { ...account.ada, ...args });
    },
  };
}

test('eight parallel additions to one group all succeed, and are undone one by one', async () => {
  const { home, choir, open } = await startAccount();
  const names = Array.from({ length: 8 }, (_, index) => `Singer ${index}`);
  for (const name of names) home.put(name, vcard(name));
  const before = home.get('choir.vcf')?.bytes;
  const { call, questions } = await open();
  await Promise.all(
    names.map((name) => call('update_group', { id: choir.id, add_members: [idIn(home, name)] })),
  );
  expect((await call('get_group', { id: choir.id })).group.member_count).toBe(10);
  expect(questions).toHaveLength(8);

  for (const { id, undo_token: undo } of (await call('list_changes', { own_writes: true })).writes)
    await call('update_group', { id, undo });
  expect(home.get('choir.vcf')?.bytes).toEqual(before);
});

test('an update goes ahead after several of our own writes', async () => {
  const { runWith, ours, text } = await interleaved('update_contact', { title: 'Analyst' });
  const { isError } = await runWith(() => ours({ note: 'Poet' }).then(() => ours({ role: 'Muse' })));
  expect(isError).toBeFalsy();
  for (const line of ['TITLE:Analyst', 'NOTE:Poet', 'ROLE:Muse']) expect(text()).toContain(line);
});

test.for(['before ours', 'before our read-back', 'between two of ours', 'after ours'] as const)(
  "another client's write %s is a conflict",
  async (when) => {
    const { server, runWith, ours, theirs, text } = await interleaved('update_contact', { title: 'Analyst' });
    server.intercept(
      on('PUT', (_request, { answer }) => {
        const reply = answer();
        if (when === 'before our read-back') theirs();
        return reply;
      }),
    );
    const result = await runWith(async () => {
      if (when === 'before ours') theirs();
      await ours({ note: 'Poet' });
      if (when === 'after ours' || when === 'between two of ours') theirs();
      if (when === 'between two of ours') await ours({ role: 'Muse' });
    });
    expect(result.text).toMatch(/Conflict: another client/);
    expect(text()).toContain('TITLE:Countess');
  },
);

test.for([
  ['delete_contact', {}],
  ['move_contact', { destination: 'away' }],
] as const)('our own write stops %s, and no other client is blamed', async ([tool, args]) => {
  const { runWith, ours, text, away } = await interleaved(tool, args);
  expect((await runWith(() => ours({ note: 'Poet' }))).text).toMatch(/Conflict: an earlier change through/);
  expect([text(), away.names()]).toEqual([expect.stringContaining('NOTE:Poet'), []]);
});
