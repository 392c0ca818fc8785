import fc from 'fast-check';
import { expect, test } from 'vitest';
import { frame } from '../../src/untrusted/frame.ts';
import { cleanOutput } from '../../src/untrusted/clean-output.ts';
import { readFrame } from '../support/frame.ts';

const piece = fc.constantFrom('\n', '\r', '\u2028', '\u0085', '"', '\\', '!', '[', '<img', 'END UNTRUSTED ');
const text = fc.string({ unit: fc.oneof(piece, fc.string({ unit: 'binary', maxLength: 2 })), minLength: 1 });

test('no text adds a line to the frame, and exact text reads back equal', () => {
  fc.assert(
    fc.property(text, (vcard) => {
      const vcards =
        cleanOutput([{ id: 'a', vcard, note: vcard }], { id: 'own', vcard: 'exact', note: 'text' }) ?? [];
      const sent = frame({ count: 1, vcards }, new Set(['vcards']));
      expect(sent.split(/[\n\r\v\f\u0085\u2028\u2029]/)).toHaveLength(5);
      expect(sent).not.toMatch(/!\[|<img/i);
      const { own, data } = readFrame('export_contacts', sent);
      expect([own, data.vcards[0].vcard ?? '']).toEqual([{ count: 1 }, vcard]);
    }),
  );
});
