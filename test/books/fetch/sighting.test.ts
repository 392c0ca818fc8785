import { expect, onTestFinished, test, vi } from 'vitest';
import { DATE } from '../../../src/books/fetch/sighting.ts';

const CHANGED = 'Mon, 05 Jan 2026 10:00:00 GMT';
const after = (seconds: number) => new Date(Date.parse(CHANGED) + seconds * 1000);

test.for([
  ['both clocks are five seconds on', 5, 5, true],
  ['both are four seconds on', 4, 4, false],
  ["only the reply's is, as behind a fast proxy", 60, 0, false],
  ['only ours is', 0, 60, false],
  ['the reply has no date', undefined, 60, false],
] as const)('whether a book is quiet when %s', ([, theirs, ours, quiet]) => {
  vi.setSystemTime(after(ours));
  onTestFinished(() => void vi.useRealTimers());
  const texts = { 'd:getlastmodified': CHANGED, 'd:getcontenttype': 'text/vcard' };
  const properties = new Map(
    Object.entries(texts).map(([name, text]) => [name, { name, text, attributes: {}, children: [] }]),
  );
  const replyDate = theirs === undefined ? undefined : after(theirs).toUTCString();
  expect(DATE.read({ href: '/', status: 200, properties }, replyDate)).toEqual(
    quiet ? { quietSince: CHANGED } : undefined,
  );
});
