import { expect, test } from 'vitest';
import { textsOf, useAccount } from '../writes/rig.ts';

const MIRA = ['FN:Mira Holt', 'N:Holt;Mira;;;'];

/** Version 3.0 and Mira's name, unless the lines bring their own. */
export function cardOf(lines: readonly string[], uid = 'mira') {
  const version = lines.find((line) => line.startsWith('VERSION:')) ?? 'VERSION:3.0';
  const name = lines.some((line) => /^FN[;:]/.test(line)) ? [] : MIRA;
  const own = lines.filter((line) => line !== version);
  return ['BEGIN:VCARD', version, `UID:${uid}`, ...name, ...own, 'END:VCARD', ''].join('\r\n');
}

/** The unfolded lines that a test is about. */
function linesOf(text = '') {
  const lines = text.replace(/\r\n /g, '').split('\r\n');
  const own = lines.filter((line) => !/^(?:BEGIN:|END:|VERSION:|UID:|REV:|PRODID:|$)/.test(line));
  return MIRA.every((line) => own.includes(line)) ? own.filter((line) => !MIRA.includes(line)) : own;
}

export const V4 = 'VERSION:4.0';

/** The card's lines, the call, its lines afterwards, and what both the question and the notes say. */
export type Row = [title: string, before: string[], args: object, after: string[], remarks?: RegExp[]];

export function useEdits() {
  const account = useAccount();
  const stored = () => linesOf(textsOf(account.home)[0]);
  const update = async (lines: string[], args: object) =>
    account.call('update_contact', { id: await account.add(cardOf(lines)), ...args });
  const create = (args: object) => account.call('create_contact', { address_book: 'home', ...args });
  return {
    ...account,
    stored,
    update,
    create,
    get: async (lines: string[]) =>
      (await account.call('get_contact', { id: await account.add(cardOf(lines)) })).contact,
    testEach(rows: Row[]) {
      test.each(rows)('%s', async (_, before, args, after, remarks = []) => {
        const { notes = [] } = await update(before, args);
        expect(stored()).toEqual(after);
        expect(notes).toEqual(remarks.map((remark) => expect.stringMatching(remark)));
        for (const note of notes) expect(account.questions().at(-1)).toContain(note);
      });
    },
    testRefusals(rows: [before: string[], args: object, message: RegExp][]) {
      test.each(rows)('refuses on %j: %j', async (before, args, message) => {
        const id = await account.add(cardOf(before));
        expect(await account.fail('update_contact', { id, ...args })).toMatch(message);
        expect(account.writes()).toEqual([]);
      });
    },
  };
}
