import { expect, test } from 'vitest';
import { differingProperties } from '../../../src/vcard/read/compare.ts';
import { caseBytes, caseNames, parsed, source, v3, v4 } from '../cards.ts';

test.each([
  [
    ['FN:A', 'TEL:1', 'REV:1', 'PRODID:a'],
    ['tel:1', 'F', ' N:A', 'UID:added', 'REV:2'],
  ],
  [['TEL;type=cell;type=pref:1'], ['TEL;TYPE="VOICE,CELL";PREF=1:1']],
  [
    ['TEL:1', 'TEL;TYPE=HOME:1'],
    ['TEL;TYPE=HOME:1', 'TEL;TYPE=VOICE:1'],
  ],
  [
    ['GEO:1;2', 'URL:http\\://a/b,c', 'ADR:;;a,b'],
    ['GEO:1\\;2', 'URL:http://a/b\\,c', 'ADR:;;a\\,b;;'],
  ],
  [['TITLE:', 'N:A;B;;;'], ['N:A;B']],
  [['NOTE;CHARSET=UTF-8;ENCODING=QUOTED-PRINTABLE:=C3=A9=0D=0Ab'], ['NOTE:é\\nb']],
  [
    ['item1.TEL:1', 'item1.X-ABLabel:a'],
    ['ITEM7.X-ABLABEL:a', 'item7.TEL:1'],
  ],
  [['CATEGORIES:a,b', 'CATEGORIES:c'], ['CATEGORIES:c,b,a']],
  [['PHOTO;BASE64;TYPE=PNG:AAAA', '  BBBB'], ['PHOTO;TYPE=png;ENCODING=b:AAAABBBB']],
  [
    ['BDAY;VALUE=date:1985-04-15', 'KIND:GROUP'],
    ['BDAY:19850415', 'KIND:group'],
  ],
])('%j is all in %j', (sent, stored) => {
  expect(differingProperties(v3(...sent), v3(...stored))).toEqual([]);
});

test.each([
  ['NICKNAME:Al,Bert', 'NICKNAME:Al'],
  ['NICKNAME:Al,Bert', 'NICKNAME:Al\\,Bert'],
  ['URL:http://a/a,b', 'URL:http://a/a'],
  ['PHOTO:data:image/png;base64,AAAA', 'PHOTO:data:image/png\\;base64'],
  ['PHOTO;ENCODING=b:AAAABBBB', 'PHOTO;ENCODING=b:AAAA'],
  ['PHOTO;VALUE=uri:http://a', 'PHOTO:http://a'],
  ['N:C;R;A,B;;', 'N:C;R;A\\,B;;'],
  ['ORG:A\\;B', 'ORG:A;B'],
  ['CATEGORIES:a\\,b,c', 'CATEGORIES:a,b,c'],
  ['X-CUSTOM;X-P="a:b;c":one', 'X-CUSTOM;X-P=a:one'],
  ['ADR;LABEL=x:;;;;;;', 'ADR:;;;;;;'],
  ['TEL;CELL:1', 'TEL:1'],
  ['TEL;PREF=2:1', 'TEL:1'],
  ['UID:a', 'UID:A'],
  ['BDAY:--0415', 'BDAY:1604-04-15'],
  ['NOTE:a\x0bb', 'NOTE:ab'],
  ['NOTE:a\r\nstray tail', 'NOTE:a'],
])('%j is altered in %j', (sent, stored) => {
  expect(differingProperties(v3(sent), v3(stored))).toEqual([sent.split(/[;:]/)[0]]);
});

test('notices swapped labels, another version, a lost second card and a replaced byte', () => {
  const labelled = (first: string, second: string) =>
    v3('a.TEL:1', `a.X-ABLabel:${first}`, 'b.TEL:2', `b.X-ABLabel:${second}`);
  expect(differingProperties(labelled('x', 'y'), labelled('y', 'x'))).toEqual(['TEL']);
  expect(differingProperties(v4('FN:A'), v3('FN:A'))).toEqual(['VERSION']);
  expect(differingProperties(parsed(source('3.0', 'FN:A').repeat(2)), v3('FN:A'))).toEqual(['VERSION', 'FN']);
  expect(differingProperties(parsed(Buffer.from(source('3.0', 'FN:é'), 'latin1')), v3('FN:\ufffd'))).toEqual([
    'FN',
  ]);
});

test.each(caseNames())('notices the loss of any line of %s', (name) => {
  const card = parsed(caseBytes(name));
  for (const lost of card.lines.filter(
    (line) => line.name !== '' && line.name !== 'REV' && line.value !== '',
  )) {
    const stored = { ...card, lines: card.lines.filter((line) => line !== lost) };
    expect(differingProperties(card, stored)).toContain(lost.name);
  }
});
