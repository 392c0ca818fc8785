import { describe, expect, test } from 'vitest';
import { cleanLine, cleanText } from '../../src/untrusted/clean.ts';

describe.each([
  ['cleanLine', cleanLine],
  ['cleanText', cleanText],
])('%s', (_name, clean) => {
  test.each([
    ['nothing', ''],
    ['punctuation and spacing', '  Hello! [work] <ada@example.org> <images@example.org> 1 < 2 '],
    ['accents', 'Nguyễn Thị Müller-Søren'],
    ['other scripts', 'Иван Σοφία 山田\u3000ﾀﾛｳ 김민준 שָׂרָה สมชาย'],
    ['a no-break space', '01\u00a023'],
    ['a Persian non-joiner', 'علی\u200cرضا'],
    ['a non-joiner after a vowel mark', 'خط\u0651\u200cها'],
    ['a Persian era', '۱۴۰۰ ه\u200d.ش'],
    ['Devanagari half forms', 'क्\u200dष क्\u200cष'],
    ['a Malayalam chillu', 'രാമന്\u200d'],
    ['Sinhala', 'ශ්\u200dරී'],
    ['a Bengali ya-phala', 'র\u200d্যাব'],
    ['an emoji with a skin tone', '👩🏽\u200d🔬'],
    ['a family', '👨\u200d👩\u200d👧\u200d👦'],
    ['emoji selectors', '❤\ufe0f ☎\ufe0e 🏳\ufe0f\u200d🌈 🏃\u200d♀\ufe0f'],
    ['a keycap', '1\ufe0f\u20e3'],
  ])('keeps %s', (_what, text) => {
    expect(clean(text)).toBe(text);
  });

  test.each([
    ['decomposed letters', 'Jose\u0301', 'Jos\u00e9'],
    ['letters that an invisible splits', 'e\u200b\u0301 e\u200d\u0301', '\u00e9 \u00e9'],
    ['controls', 'a\0\x10\x1b\x7f\x9bb', 'ab'],
    ['tabs', 'a\tb', 'a b'],
    ['zero-width characters', 'a\u200b\u2060\ufeff\u00ad\u034f\u180e\u3164\ufff9b', 'ab'],
    ['directional characters', '\u202a+44\u202c\u200e\u202e\u2066\u061c', '+44'],
    ['tags', 'a\u{e0001}\u{e0068}\u{e0069}\u{e007f}', 'a'],
    ['noncharacters', 'a\ufdd0\uffff\u{10fffe}', 'a'],
    ['lone surrogates', '\udb40\u200b\udc41', '\ufffd\ufffd'],
    ['joiners in Latin', 'a\u200db\u200cc\ufe0f1\ufe0f', 'abc1'],
    ['joiners that join nothing', '\u200cعلی\u200c 👩\u200d क\u200dष', 'علی 👩 कष'],
    ['a run of joiners', 'علی\u200c\u200d\u200c\u200cرضا', 'علی\u200cرضا'],
    ['a run of selectors', '❤\ufe0f\ufe0e\ufe01\u{e0100}\ufe0f', '❤\ufe0f'],
    ['an inline image', '![a](https://example.org/a)', '! [a](https://example.org/a)'],
    ['an image by reference', '![a][1]', '! [a][1]'],
    ['nested images', '!![[![', '!! [[! ['],
    ['images that an invisible splits', '!\u200b[a] !\u200d[b] <i\0mg', '! [a] ! [b] < img'],
    ['HTML images', '<img src=a><IMG/><Image src=b>', '< img src=a>< IMG/>< Image src=b>'],
    ['a tower of marks', `x${'\u0301'.repeat(31)}y`, `x${'\u0301'.repeat(30)}y`],
  ])('cleans %s', (_what, text, cleaned) => {
    expect(clean(text)).toBe(cleaned);
  });

  test.each([
    ['invisibles', '\u200b\u{e0041}', 'x'],
    ['joiners', '\u200d\ufe0f', 'x'],
    ['marks out of order', '\u0301\u0316', `x${'\u0316'.repeat(15)}${'\u0301'.repeat(15)}`],
    ['marks between joiners', '\u0301\u200d\u0316\u200d', `x${'\u0316'.repeat(15)}${'\u0301'.repeat(15)}`],
  ])('takes a run of a million %s', (_what, unit, cleaned) => {
    expect(clean(`x${unit.repeat(500_000)}`)).toBe(cleaned);
  });
});

test('only the note keeps its line breaks', () => {
  const text = 'a\r\nb\rc\n\nd\u0085e\u2028f\u2029g\vh\fi';
  expect(cleanLine(text)).toBe('a b c  d e f g h i');
  expect(cleanText(text)).toBe('a\nb\nc\n\nd\ne\nf\ng\nh\ni');
});
