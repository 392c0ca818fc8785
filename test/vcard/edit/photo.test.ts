import { expect, test } from 'vitest';
import { readPhoto } from '../../../src/vcard/read/photo.ts';
import { cardBytes } from '../../../src/vcard/syntax/card.ts';
import { edit, edited, parsed, refusal, v2, v3, v4 } from '../cards.ts';

const GIF = Buffer.from(`GIF89a${'x'.repeat(90)}`).toString('base64');
const INLINE = [
  `PHOTO;ENCODING=BASE64;TYPE=GIF:${GIF}`,
  `PHOTO;ENCODING=b;TYPE=GIF:${GIF}`,
  `PHOTO:data:image/gif;base64,${GIF}`,
] as const;
const SOURCES = [v2(`PHOTO;GIF;BASE64:${GIF}`, ''), v3(`a.${INLINE[1]}`), v4(INLINE[2])];

test.each([
  [v2, INLINE[0], 'PHOTO;VALUE=URL:https://a.test/p'],
  [v3, INLINE[1], 'PHOTO;VALUE=uri:https://a.test/p'],
  [v4, INLINE[2], 'PHOTO:https://a.test/p'],
])("a copy is written in the target's version (%#)", (version, inline, link) => {
  for (const photo of SOURCES) {
    const { card, changes } = edit(version('FN:A'), { photo });
    expect(edited(version(), { photo })[0]).toBe(inline);
    expect(readPhoto(parsed(cardBytes(card)))).toEqual(readPhoto(photo));
    expect(changes).toMatchObject([{ field: 'photo', action: 'set' }]);
  }
  expect(edited(version(), { photo: v4('PHOTO:https://a.test/p') })).toEqual([link]);
});

test('the old photo goes with what describes it, and is in previous', () => {
  const card = v3('PHOTO;VALUE=uri:https://a.test/p', 'X-IMAGEHASH:abc', 'LOGO;VALUE=uri:https://a.test/l');
  const result = edit(card, { clear: ['photo'] });
  expect(edited(card, { clear: ['photo'] })).toEqual(['LOGO;VALUE=uri:https://a.test/l']);
  expect(result.previous).toEqual({ photo: { storage: 'uri', uri: 'https://a.test/p' } });
  expect(result.notes.map((note) => note.render())).toEqual([expect.stringContaining('X-IMAGEHASH')]);
  expect(edit(card, { photo: v4(INLINE[2]) }).changes).toMatchObject([{ action: 'replaced' }]);
});

test('the same photo is no change, and none is refused', () => {
  expect(edit(v3(INLINE[1]), { photo: v4(INLINE[2]) }).changes).toEqual([]);
  expect(refusal(() => edit(v3(INLINE[1]), { photo: v3('FN:A') }))).toContain('has no photo');
  expect(refusal(() => edit(v3(), { photo: v4(INLINE[2]), clear: ['photo'] }))).toContain(
    'clear[0] names photo',
  );
});
