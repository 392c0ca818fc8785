import assert from 'node:assert/strict';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { contentDigest } from '../../../src/books/history/entry.ts';
import { History } from '../../../src/books/history/history.ts';
import { cardBytes, parseCard } from '../../../src/vcard/syntax/card.ts';
import { newStateDir } from '../../tools/undo/rig.ts';

const OLD = 'BEGIN:VCARD\r\nVERSION:3.0\r\nFN:Zoë Example\r\nEND:VCARD\r\n';
const NEW = OLD.replace('END', 'TEL;TYPE=cell;PREF=1:123\r\nREV:20260102T030405Z\r\nEND');
const ID = 'bb5f48f930-v616461';

function parsed(text: string) {
  const card = parseCard(Buffer.from(text));
  assert.ok(card);
  return card;
}

const UPDATE = {
  tool: 'update_contact',
  action: 'update',
  id: ID,
  card: parsed(NEW),
  old: Buffer.from(OLD),
} as const;

// Users keep these files. A change here needs a new format number, and a reader for this one.
describe('format 1', () => {
  const KEY = '20260102T030405678Z-0123456789abcdef';
  const RECORD = `{
  "format": 1,
  "time": "2026-01-02T03:04:05.678Z",
  "tool": "update_contact",
  "action": "update",
  "id": "bb5f48f930-v616461",
  "kind": "contact",
  "name": "Zoë Example",
  "outcome": "written",
  "before": "2a13378adfeb42cc600f024d44d6db5ad8c2f83a02df4b3c104649faed52da60",
  "after": "ca14ecb54c6ed23336c7a05045ac0a559a5fbbf626f401c7812741fc472eb99d"
}
`;
  afterEach(() => void vi.useRealTimers());
  const setClock = () => vi.useFakeTimers({ toFake: ['Date'], now: new Date('2026-01-02T03:04:05.678Z') });

  test('is written', async () => {
    setClock();
    const state = newStateDir();
    const history = new History(async () => join(state.path, 'history'));
    const entry = await history.begin(UPDATE);
    const contents = () =>
      Object.fromEntries(state.files().map((file) => [basename(file), readFileSync(file, 'utf8')]));
    const { key } = entry;
    expect(key).toMatch(/^20260102T030405678Z-[\da-f]{16}$/);
    expect(contents()).toEqual({
      [`${key}.json`]: RECORD.replace('written', 'unknown').replace(/,\n.*"after".*/, ''),
      [`${key}.sent`]: NEW,
      [`${key}.vcf`]: OLD,
    });
    await history.finish({ ...entry, outcome: 'written', after: contentDigest(parsed(NEW)) });
    expect(contents()).toEqual({ [`${key}.json`]: RECORD, [`${key}.vcf`]: OLD });
  });

  test('is read', async () => {
    setClock();
    const { path } = newStateDir();
    mkdirSync(join(path, 'history'));
    writeFileSync(join(path, 'history', `${KEY}.json`), RECORD);
    writeFileSync(join(path, 'history', `${KEY}.vcf`), OLD);
    const history = new History(async () => join(path, 'history'));
    const [entry] = (await history.list()).entries;
    assert.ok(entry);
    expect(entry).toMatchObject({ key: KEY, id: ID, name: 'Zoë Example', after: contentDigest(parsed(NEW)) });
    const old = await history.oldCard(entry);
    expect(old && String(cardBytes(old))).toBe(OLD);
  });
});

test.for([
  ['another REV', NEW.replace('2026', '2027'), true],
  ['other folds and line ends', NEW.replace('Example', 'Exa\r\n mple').replaceAll('\r', ''), true],
  ['parameters in another order', NEW.replace('TYPE=cell;PREF=1', 'PREF=1;TYPE=cell'), true],
  ['another parameter', NEW.replace('cell', 'work'), false],
  ['another value', NEW.replace('123', '124'), false],
  ['a further card', NEW + OLD, false],
] as const)('whether a card with %s counts as unchanged', ([, text, same]) => {
  expect(contentDigest(parsed(text)) === contentDigest(parsed(NEW))).toBe(same);
});

describe('in memory', () => {
  async function keptOf(writes: number, old: Buffer) {
    const history = new History(undefined);
    const keys = [];
    for (let count = 0; count < writes; count++) {
      const entry = await history.begin({ ...UPDATE, action: 'delete', old });
      await history.finish({ ...entry, outcome: 'written' });
      keys.unshift(entry.key);
    }
    const kept = (await history.list()).entries.map(({ key }) => key);
    expect(kept).toEqual(keys.slice(0, kept.length));
    return kept.length;
  }

  test('the last 500 writes are kept', async () => expect(await keptOf(503, UPDATE.old)).toBe(500));
  test('the last 64 MB are kept', async () => expect(await keptOf(9, Buffer.alloc(9 * 1024 * 1024))).toBe(7));
});

test('a state folder that is a file refuses the write', async () => {
  const file = join(newStateDir().path, 'file');
  writeFileSync(file, '');
  await expect(new History(async () => join(file, 'history')).begin(UPDATE)).rejects.toThrow(
    /CARDDAV_STATE_DIR.*cannot be written to/,
  );
});
