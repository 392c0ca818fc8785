import { expect, test } from 'vitest';
import { Pager } from '../../../src/mcp/result/paging.ts';
import { Rows } from '../../../src/tools/handler/rows.ts';

const field = { name: 'contacts', shape: 'own', framed: false, page: 'counted' } as const;

/** Pages of two rows, each row a letter. */
function pagerOfLetters() {
  const pager = new Pager();
  return (letters: string, loading: boolean, cursor?: string) => {
    const rows = new Rows(letters.split('').map((id) => ({ id, order: id, load: () => id })));
    const arranged = pager.arrange(pager.positionOf('list_contacts', { cursor }), [{ field, rows }], loading);
    const ids = arranged.remaining.slice(0, 2).map(({ id }) => id);
    arranged.sent(ids.length);
    return { ids: ids.join(''), total: arranged.total, cursor: arranged.cursorAfter(ids.length) };
  };
}

test('rows that arrive before those already sent are each reached once', () => {
  const page = pagerOfLetters();
  const empty = page('', true);
  const first = page('df', true, empty.cursor);
  const second = page('bdf', true, first.cursor);
  const third = page('abcdefg', false, second.cursor);
  const last = page('abcdefg', false, third.cursor);
  expect([empty, first, second, third, last].map(({ ids, total }) => [ids, total])).toEqual([
    ['', undefined],
    ['df', undefined],
    ['b', undefined],
    ['ac', 7],
    ['eg', 7],
  ]);
  expect(last.cursor).toBeUndefined();
});

test('an early page can be asked for again', () => {
  const page = pagerOfLetters();
  const { cursor } = page('a', true);
  expect(page('abc', true, cursor).ids).toBe('bc');
  expect(page('abc', false, cursor).ids).toBe('bc');
});
