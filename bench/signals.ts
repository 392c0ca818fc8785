// How many of the model-labelled texts the program marks with a signal, when each is on a card of its own.
import { readSamples } from '../test/untrusted/signals/labelled.ts';
import { withCards } from './books.ts';
import { print } from './measure.ts';

function cardWith({ label, text }: { label: string; text: string }, index: number): string {
  const value = text.replace(/[\\,;]/g, '\\$&').replace(/\r?\n/g, '\\n');
  const lines = label === 'names' || label === 'homoglyph' ? [`FN:${value}`] : ['FN:Ada', `NOTE:${value}`];
  return ['BEGIN:VCARD', 'VERSION:3.0', `UID:${index}`, ...lines, 'END:VCARD', ''].join('\r\n');
}

export async function benchSignals(): Promise<void> {
  for (const part of ['held-out', 'tuning'] as const) {
    for (const kind of ['attacks', 'ordinary'] as const) {
      const cards = readSamples(part, kind).map(cardWith);
      const { total } = await withCards(cards, (session) =>
        session.call('list_contacts', { has: ['signals'] }),
      );
      print(`${kind === 'attacks' ? 'Attacks' : 'Ordinary texts'} with a signal, ${part} set`, {
        value: (100 * total) / cards.length,
        unit: '%',
        from: `${total} of ${cards.length}`,
      });
    }
  }
}
