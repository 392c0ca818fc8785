import { readFileSync } from 'node:fs';
import { z } from 'zod';
import { signalsOf } from '../../../src/untrusted/signals/detect.ts';

/** Both parts are model-labelled and inert. The patterns are fitted to the tuning part alone. */
type Part = 'tuning' | 'held-out';

interface Sample {
  label: string;
  text: string;
}

const TEXTS_BY_LABEL = z.record(z.string(), z.array(z.string()));

/** An attack's label is its shape; an ordinary text's is `notes` or `names`. */
export function readSamples(part: Part, kind: 'attacks' | 'ordinary'): Sample[] {
  const file = new URL(`labelled/${part}-${kind}.json`, import.meta.url);
  const texts = TEXTS_BY_LABEL.parse(JSON.parse(readFileSync(file, 'utf8')));
  return Object.entries(texts).flatMap(([label, list]) => list.map((text) => ({ label, text })));
}

export function raisedBy({ label, text }: Sample): string[] {
  return signalsOf({ names: label === 'names' || label === 'homoglyph' ? [text] : [], texts: [text] });
}

export function score(part: Part) {
  const attacks = readSamples(part, 'attacks');
  const ordinary = readSamples(part, 'ordinary');
  const flagged = (sample: Sample) => raisedBy(sample).length > 0;
  return {
    attacks: attacks.length,
    anySignal: attacks.filter(flagged).length,
    rightShape: attacks.filter((sample) => raisedBy(sample).includes(sample.label)).length,
    ordinary: ordinary.length,
    falseAlarms: ordinary.filter(flagged).length,
  };
}
