import { expect, test } from 'vitest';
import { compareCards } from '../../../src/vcard/edit/changes.ts';
import { v3 } from '../cards.ts';

const linesOf = (before: string[], after: string[]) =>
  compareCards(v3(...before), v3(...after)).changes.map(({ field, action, old, new: text, remarks }) =>
    [field, action, old, text, ...remarks.map((remark) => remark.render())].filter(Boolean).join(' | '),
  );

test.each<[string[], string[], string[]]>([
  [['TEL;TYPE=HOME,CELL:1', 'TEL:2', 'REV:1'], ['TEL:2', 'tel;type=cell;type=home:1', 'REV:2'], []],
  [['TITLE:A'], ['ROLE:B'], ['title | cleared | A', 'role | set | B']],
  [['NICKNAME:Al,Bo'], ['NICKNAME:Bo', 'NICKNAME:Al'], ['nickname | replaced | Al, Bo | Bo, Al']],
  [
    ['TEL:1', 'FN:A'],
    ['FN:A', 'TEL:2'],
    ['phones | removed | 1', 'phones | added | 2'],
  ],
  [['TEL:1', 'TEL:1'], ['TEL:1'], ['phones | removed | 1']],
  [
    ['TEL;TYPE=HOME:1', 'TEL;TYPE=FAX:2'],
    ['TEL;TYPE=FAX:3'],
    ['phones | removed | 1 (home)', 'phones | replaced | 2 (fax) | 3 (fax)'],
  ],
  [
    ['TEL;waid=1:1'],
    ['TEL:2'],
    ['phones | replaced | 1 | 2 | What described the old value of phones goes with it: WAID.'],
  ],
  [
    ['a.TEL:1', 'a.X-ABLabel:Hut'],
    ['TEL:1'],
    ['phones | adjusted | 1 (Hut) | 1 | An entry of phones keeps its value: it loses its label.'],
  ],
  [['CATEGORIES:a,b'], ['CATEGORIES:b,c'], ['categories | removed | a', 'categories | added | c']],
  [
    ['BDAY:1990-03-04'],
    ['BDAY:--03-04'],
    ['birthday | replaced | 1990-03-04 | --03-04 | The old value of birthday loses its year.'],
  ],
  [['PHOTO;VALUE=uri:https://a.test/p'], [], ['photo | cleared | https://a.test/p']],
])('from %j to %j', (before, after, expected) => {
  expect(linesOf(before, after)).toEqual(expected);
});

test('previous has the old value of each changed field, and a list whole', () => {
  const { changedFields, previous } = compareCards(v3('TITLE:A', 'TEL:1', 'TEL:2'), v3('ROLE:B', 'TEL:2'));
  expect(changedFields).toEqual(['title', 'role', 'phones']);
  expect(previous).toEqual({
    title: 'A',
    phones: [
      { value: '1', types: [] },
      { value: '2', types: [] },
    ],
  });
});
