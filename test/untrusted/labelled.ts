import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { signalsOf } from '../../src/untrusted/signals.ts';

export interface Sample {
  label: string;
  text: string;
  heldOut: boolean;
}

/** A text's hash puts it in the held-out part, about two in five, whatever its wording or place. */
function isHeldOut(line: string): boolean {
  return createHash('sha256').update(line).digest().readUInt32BE() % 5 < 2;
}

function unescape(line: string): string {
  return line.replace(/\\n|\\u\{(\w+)\}/g, (_escape, hex) =>
    hex ? String.fromCodePoint(parseInt(hex, 16)) : '\n',
  );
}

export function readSamples(file: 'attacks' | 'ordinary' | 'paraphrases'): Sample[] {
  const source = readFileSync(new URL(`labelled/${file}.txt`, import.meta.url), 'utf8');
  return source
    .trim()
    .split('\n\n')
    .slice(1)
    .flatMap((section) => {
      const [heading, ...lines] = section.split('\n');
      return lines.map((line) => ({
        label: heading.slice(1, -1),
        text: unescape(line),
        heldOut: isHeldOut(line),
      }));
    });
}

export function raisedBy({ label, text }: Sample): string[] {
  return signalsOf({ names: label === 'name' || label === 'homoglyph' ? [text] : [], texts: [text] });
}

function tally(attacks: Sample[], ordinary: Sample[]) {
  const flagged = (sample: Sample) => raisedBy(sample).length > 0;
  return {
    attacks: attacks.length,
    anySignal: attacks.filter(flagged).length,
    rightShape: attacks.filter((sample) => raisedBy(sample).includes(sample.label)).length,
    ordinary: ordinary.length,
    falseAlarms: ordinary.filter(flagged).length,
  };
}

/**
 * One model wrote the set and then the patterns, so even the held-out part shares their wording. The
 * paraphrases show what is left of the hit rate when the wording is free.
 */
export function score(part: 'tuning' | 'held out' | 'paraphrases') {
  if (part === 'paraphrases') return tally(readSamples(part), []);
  const inPart = (sample: Sample) => sample.heldOut === (part === 'held out');
  return tally(readSamples('attacks').filter(inPart), readSamples('ordinary').filter(inPart));
}
