import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readMultistatus } from '../../../src/dav/xml/multistatus.ts';
import { addressbookQuery, propfind, syncCollection } from '../../../src/dav/reports.ts';
import { escapeXml } from '../../../src/dav/xml/elements.ts';
import { answer } from '../../../src/demo/server/answer.ts';
import { Failure } from '../../../src/messages/failure.ts';
import { BOOK_PATH, bookWith, CAP_ENTRY, CLOSING, entry, OPENING } from '../../faults/rig.ts';

const requests = [
  addressbookQuery(['FN']),
  syncCollection('', 0),
  propfind(1, ['d:resourcetype', 'd:displayname']),
];
const REPLIES = [
  ...requests.map(({ method, headers, body }) =>
    // Tags and tokens differ from run to run, which a seed could not repeat.
    answer([bookWith()], { method, headers, path: BOOK_PATH, body: Buffer.from(body) })
      .body.toString('latin1')
      .replace(/([",])[\da-f]{8}/g, '$1book'),
  ),
  `<?xml version="1.0"?>\n<!-- a > b -->\n${OPENING}\n  ${entry('/a&amp;b', '<![CDATA[FN:<a>]]]]><![CDATA[>\r\n]]>&#xFC;')}\n  ${CAP_ENTRY}\n${CLOSING}`,
];
const PIECES = [
  '<',
  '>',
  '/',
  '</',
  '/>',
  '"',
  "'",
  '=',
  ' ',
  '&',
  '&#13;',
  '&#xD800;',
  '<![CDATA[',
  ']]>',
  '<!--',
  '-->',
  '<?',
  '?>',
  '<!DOCTYPE x>',
  '<x>',
  '</x>',
  '<x/>',
  '<x a="<">',
  '<__proto__/>',
  '<constructor/>',
  ' xmlns:d="x"',
  '<d:response>',
  '</d:response>',
  '<d:response/>',
  OPENING,
  CLOSING,
  '\0',
  '\xc3',
  '\xff',
];

const reply = fc.constantFrom(...REPLIES);
const mutation = fc.tuple(fc.nat(), fc.nat(12), fc.constantFrom('', ...PIECES), fc.boolean());
const mutated = fc.tuple(reply, fc.array(mutation, { maxLength: 3 })).map(([xml, mutations]) =>
  mutations.reduce((text, [place, removed, piece, betweenTags]) => {
    const at = betweenTags ? text.indexOf('>', place % text.length) + 1 : place % text.length;
    return text.slice(0, at) + piece + text.slice(betweenTags ? at : at + removed);
  }, xml),
);
const noise = fc.oneof(
  fc.uint8Array({ maxLength: 200 }).map((bytes) => Buffer.from(bytes).toString('latin1')),
  fc.string({ unit: fc.constantFrom(...PIECES) }).map((text) => OPENING + text + CLOSING),
);
const chunkSizes = fc.array(fc.oneof(fc.integer({ min: 1, max: 9 }), fc.integer({ min: 1, max: 600 })), {
  minLength: 1,
});

function* chunked(text: string, sizes: number[]) {
  for (let at = 0, turn = 0; at < text.length; turn++)
    yield Buffer.from(text.slice(at, (at += sizes[turn % sizes.length] ?? 1)), 'latin1');
}

/** Anything thrown but a Failure fails the test. */
async function read(text: string, sizes = [Infinity]) {
  const resources: unknown[] = [];
  try {
    const end = await readMultistatus(chunked(text, sizes), ({ href, status, properties, card }) => {
      resources.push({ href, status, properties: [...properties], card });
    });
    return { ...end, resources };
  } catch (error) {
    if (error instanceof Failure) return 'refused';
    throw error;
  }
}

test('any bytes give one result or a Failure, however they are chunked', async () => {
  await fc.assert(
    fc.asyncProperty(fc.oneof(mutated, mutated, noise), chunkSizes, async (text, sizes) => {
      expect(await read(text, sizes)).toEqual(await read(text));
    }),
  );
});

test('a truncated reply never passes as whole', async () => {
  for (const xml of REPLIES) expect(await read(xml)).toHaveProperty('resources.0.href');
  await fc.assert(
    fc.asyncProperty(reply, fc.nat(), chunkSizes, async (xml, place, sizes) => {
      expect(await read(xml.slice(0, place % xml.length), sizes)).toBe('refused');
    }),
  );
});

test("a card's bytes come through exactly, escaped or in CDATA", async () => {
  const card = fc.string({ unit: fc.constantFrom(...PIECES, '\r\n', 'a', ']'), minLength: 1 });
  await fc.assert(
    fc.asyncProperty(card, fc.boolean(), chunkSizes, async (text, cdata, sizes) => {
      const data = cdata
        ? `<![CDATA[${text.replaceAll(']]>', ']]]]><![CDATA[>')}]]>`
        : text.replace(/[&<\r]/g, (character) => `&#${character.charCodeAt(0)};`);
      expect(await read(OPENING + entry('/a', data) + CLOSING, sizes)).toMatchObject({
        resources: [{ card: text }],
      });
    }),
  );
});

test('entries with the same markup keep their own text', async () => {
  const names = fc.array(fc.string({ unit: fc.constantFrom('0', '1', '2 1', 'ü', '&', '<') }), {
    minLength: 1,
  });
  await fc.assert(
    fc.asyncProperty(names, chunkSizes, async (texts, sizes) => {
      const entries = texts.map((text) => entry(`/${escapeXml(text)}`, text && `FN:${escapeXml(text)}`));
      const xml = Buffer.from(OPENING + entries.join('') + CLOSING).toString('latin1');
      expect(await read(xml, sizes)).toMatchObject({
        resources: texts.map((text) => ({
          href: `/${text}`,
          card: text ? Buffer.from(`FN:${text}`).toString('latin1') : undefined,
        })),
      });
    }),
  );
});

test('line ends are folded outside a card, unless they are escaped', async () => {
  expect(await read(OPENING + entry('/a\r\nb\rc&#13;d', 'FN:a\r\n') + CLOSING, [1])).toMatchObject({
    resources: [{ href: '/a\nb\nc\rd', card: 'FN:a\r\n' }],
  });
});
