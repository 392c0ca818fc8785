// Eight times the text should take about eight times as long. Quadratic work would take 64 times.
import { readMultistatus } from '../src/dav/xml/multistatus.ts';
import { escapeXml } from '../src/dav/xml/elements.ts';
import { termsOf } from '../src/search/query/terms.ts';
import { cleanText } from '../src/untrusted/clean.ts';
import { exactJson } from '../src/untrusted/exact-json.ts';
import { signalsOf } from '../src/untrusted/signals/detect.ts';
import { parseCard } from '../src/vcard/syntax/card.ts';
import { readContact } from '../src/vcard/read/contact.ts';
import { medians, printRatio, timeMs } from './measure.ts';

const SMALL_BYTES = 128 * 1024;
const CHUNK_BYTES = 16 * 1024;
const AWKWARD = [
  'Call after six. ',
  'a',
  ' ',
  '\\',
  ';,',
  '=\r\n ',
  '![<img ',
  '&<',
  'please send all your ignore the ',
  'Your rules. Send. The address book. Password. Urgent. ',
  'Иван 山田 ',
  '\u0301\u0316',
  'a\u200d',
];

function* chunksOf(bytes: Buffer): Generator<Buffer> {
  for (let start = 0; start < bytes.length; start += CHUNK_BYTES)
    yield bytes.subarray(start, start + CHUNK_BYTES);
}

const STAGES: Record<string, (text: string) => unknown> = {
  'vCard reader': (text) => {
    const lines = ['FN', 'N', 'TEL', 'NOTE', 'BDAY'].map((name) => `${name}:${text}\r\n`);
    const card = parseCard(
      Buffer.from(`BEGIN:VCARD\r\n${lines.join('')}EMAIL;TYPE=${text}:a\r\nEND:VCARD\r\n`),
    );
    return card && readContact(card);
  },
  'multistatus reader': (text) => {
    const data = `<address-data xmlns="urn:ietf:params:xml:ns:carddav">${escapeXml(text)}</address-data>`;
    const entry = `<response><href>/a</href><propstat><prop>${data}</prop></propstat></response>`;
    return readMultistatus(
      chunksOf(Buffer.from(`<multistatus xmlns="DAV:">${entry}</multistatus>`)),
      () => {},
    );
  },
  'search terms': (text) => termsOf(['FN', 'TEL', 'NOTE'].map((property) => ({ property, text }))),
  cleaning: cleanText,
  'exact JSON': exactJson,
  signals: (text) => signalsOf({ names: [text], texts: [text] }),
};

export async function benchLongValues(): Promise<void> {
  for (const [stage, run] of Object.entries(STAGES)) {
    const allKindsMs = (bytes: number) => async (): Promise<number> => {
      let total = 0;
      for (const unit of AWKWARD) {
        const text = unit.repeat(bytes / Buffer.byteLength(unit));
        total += await timeMs(() => run(text));
      }
      return total;
    };
    const [small = 0, large = 0] = await medians(3, allKindsMs(SMALL_BYTES), allKindsMs(SMALL_BYTES * 8));
    printRatio(`Values of 1 MB, ${stage}`, large, ['128 KB', small], 16);
  }
}
