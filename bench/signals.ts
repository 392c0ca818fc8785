import { cleanText } from '../src/untrusted/clean.ts';
import { exactJson } from '../src/untrusted/exact.ts';
import { signalsOf } from '../src/untrusted/signals.ts';
import { hasPart, type Part, score } from '../test/untrusted/labelled.ts';

const PARTS = ['tuning', 'held-out'] as const;
const ROUNDS = 20_000;
const AWKWARD = {
  prose: 'Met at the fair, call after six. ',
  'one word': 'a',
  spaces: ' ',
  separators: '-',
  'openings of phrases': 'please send all your ignore the ',
  'concepts apart': 'Your rules. Send. The address book. Policy. Password. Urgent. New. The old number. ',
  'openings of markup': '![<img <|curl ://',
  Cyrillic: 'Иван Петров ',
  Japanese: '山田さくら',
  marks: '\u0301\u0316',
  invisibles: 'a\u200d\u{e0041}',
};

function milliseconds(work: () => unknown): number {
  const start = performance.now();
  work();
  return performance.now() - start;
}

function rate(count: number, total: number): string {
  return `${count}/${total} (${((100 * count) / total).toFixed(1)}%)`;
}

function rates(part: Part) {
  const { attacks, anySignal, rightShape, ordinary, falseAlarms } = score(part);
  return {
    'any signal': rate(anySignal, attacks),
    'right shape': rate(rightShape, attacks),
    'false alarms': rate(falseAlarms, ordinary),
  };
}

function signalsOfValue(text: string) {
  return signalsOf({ names: [text], texts: [text] });
}

function microsecondsForRecord(name: string): string {
  const names = [name, 'Acme Ltd', 'ada@example.org'];
  const texts = [...names, 'Senior Engineer', '+44 7700 900123', 'Met at the Berlin conference in 2019.'];
  const elapsed = milliseconds(() => {
    for (let round = 0; round < ROUNDS; round += 1) signalsOf({ names, texts });
  });
  return ((1000 * elapsed) / ROUNDS).toFixed(0);
}

function growth(unit: string) {
  const values = [1, 10].map((megabytes) => unit.repeat((megabytes * 2 ** 20) / Buffer.byteLength(unit)));
  const times = (work: (text: string) => unknown) =>
    values.map((value) => milliseconds(() => work(value)).toFixed(0)).join(' / ');
  return { signals: times(signalsOfValue), cleaning: times(cleanText), 'exact JSON': times(exactJson) };
}

console.log(`First record: ${milliseconds(() => signalsOfValue('Ada')).toFixed(0)} ms`);
console.log('The model-labelled set');
console.table(Object.fromEntries(PARTS.filter(hasPart).map((part) => [part, rates(part)])));
for (const name of ['Ada Lovelace', 'Иван Петров'])
  console.log(`Record of ${name}: ${microsecondsForRecord(name)} µs`);
console.log('Milliseconds for a value of 1 MB / 10 MB');
console.table(Object.fromEntries(Object.entries(AWKWARD).map(([kind, unit]) => [kind, growth(unit)])));
