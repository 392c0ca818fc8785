import { beforeAll, describe, expect, test } from 'vitest';
import { vcard } from '../support/account.ts';
import { type Session, YES } from '../support/client.ts';
import { onEachServer, onlyCard } from './rig.ts';

const NAME = 'Ada Lovelace';
const THEIRS = vcard(NAME, 'NOTE:theirs');

onEachServer("another client's edit", (rig) => {
  let withTokens: Session;
  beforeAll(async () => {
    withTokens = await rig().open({ ELICITATION: 'false' });
  });

  async function start(args: object) {
    await rig().fill({ 'ada.vcf': vcard(NAME, 'NOTE:before') });
    return { id: await rig().idOf(NAME), expected_name: NAME, ...args };
  }

  async function expectTheirsAlone(error: string) {
    expect(error).toMatch(/Conflict.*Nothing was written/);
    const stored = await onlyCard(rig().home);
    expect(stored).toContain('NOTE:theirs');
    expect(stored).not.toContain('Ours');
    expect(await rig().away.names()).toEqual([]);
  }

  describe.for([
    ['update_contact', { title: 'Ours' }],
    ['delete_contact', {}],
    ['move_contact', { destination: 'away' }],
  ] as const)('survives %s', ([tool, extra]) => {
    test('when made while the dialog is open', async () => {
      const { session, home } = rig();
      const args = await start(extra);
      session.answerWith(() => home.put('ada.vcf', THEIRS).then(() => YES));
      await expectTheirsAlone(await session.fail(tool, args));
    });

    // On SOGo the card then has the very ETag that was read.
    test('when made by deleting and re-creating the card while the dialog is open', async () => {
      const { session, home } = rig();
      const args = await start(extra);
      session.answerWith(async () => {
        await home.delete('ada.vcf');
        await home.put('ada.vcf', THEIRS);
        return YES;
      });
      await expectTheirsAlone(await session.fail(tool, args));
    });

    test('when made between the two token calls', async () => {
      const args = await start(extra);
      const confirm_token = /confirm_token="(\w+)"/.exec(await withTokens.fail(tool, args))?.[1];
      await rig().home.put('ada.vcf', THEIRS);
      await expectTheirsAlone(await withTokens.fail(tool, { ...args, confirm_token }));
    });
  });
});
