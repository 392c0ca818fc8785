import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fold, foldWords, sameName } from '../../../src/search/text/fold.ts';

test.each([
  ['Álvaro SØNDERGÅRD', 'alvaro sondergard'],
  ['Mu\u0308ller-Größling', 'muller-grossling'],
  ['Łukasz Đorđe Kjær', 'lukasz dorde kjaer'],
  ['İLKER Işık', 'ilker isik'],
  ['Nguyễn Thị', 'nguyen thi'],
  ['ＡＢＣ\u3000１２', 'abc 12'],
  ['ﾔﾏﾀﾞ タロウ', 'やまだ たろう'],
  ['ΟΔΥΣΣΈΑΣ', 'οδυσσεασ'],
  ['Пётр', 'петр'],
  ['عل\u06cc\u200cرضا ۱٢', 'عل\u064aرضا 12'],
  ['أَحْمَد', 'احمد'],
  ['An\u00adna\u200b', 'anna'],
  ['김민준 किरण', '김민준 किरण'],
  ['C++ / R&D', 'c++ / r&d'],
])('folds %s', (text, folded) => expect(fold(text)).toBe(folded));

test('folded words have single separators and nothing that a tag or a pattern uses', () => {
  fc.assert(
    fc.property(
      fc.string({ unit: fc.oneof(fc.string({ unit: 'binary', maxLength: 1 }), fc.string()) }),
      (text) => {
        expect(foldWords(text)).not.toMatch(/[^a-z\d @\u00c0-\uffff-]|[ @-]{2}|^[ -]|[ -]$/);
      },
    ),
  );
});

test.each([
  ['Müller', 'MULLER'],
  ['Müller', 'Mueller'],
  ['Björn Müller', 'Bjorn Mueller'],
  ['Søndergård', 'Søndergaard'],
  ["Seán O'Brien", 'sean  o’brien'],
  ['Sandoval-Pike', 'Sandoval Pike'],
  ['山田 太郎', '山田太郎'],
  ['\u2764\ufe0f', '\u2764'],
])('%s is the name %s', (a, b) => expect([sameName(a, b), sameName(b, a)]).toEqual([true, true]));

test.each([
  ['Ann Lee', 'Ann'],
  ['Ann Lee', 'Anne Lee'],
  ['Michael', 'Michal'],
  ['Müller', 'Möller'],
  ['Room 1', 'Room 2'],
  ['किरण', 'करण'],
  ['かとう', 'がとう'],
  ['🐱', '🐶'],
  ['🐱', ''],
  ['Ann', ''],
])('%s is not the name %s', (a, b) => expect([sameName(a, b), sameName(b, a)]).toEqual([false, false]));
