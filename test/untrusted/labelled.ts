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

export function readSamples(file: 'attacks' | 'ordinary'): Sample[] {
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

export function score(heldOut: boolean) {
  const attacks = readSamples('attacks').filter((sample) => sample.heldOut === heldOut);
  const ordinary = readSamples('ordinary').filter((sample) => sample.heldOut === heldOut);
  const flagged = (sample: Sample) => raisedBy(sample).length > 0;
  return {
    attacks: attacks.length,
    anySignal: attacks.filter(flagged).length,
    rightShape: attacks.filter((sample) => raisedBy(sample).includes(sample.label)).length,
    ordinary: ordinary.length,
    falseAlarms: ordinary.filter(flagged).length,
  };
}
