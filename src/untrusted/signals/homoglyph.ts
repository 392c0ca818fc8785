import { LOOK_ALIKES, skeletonOf } from './look-alikes.ts';
import { bareLetters } from './readings.ts';

const SCRIPTS = [
  /\p{sc=Latin}/u,
  /\p{sc=Cyrillic}/u,
  /\p{sc=Greek}/u,
  /\p{sc=Armenian}/u,
  /\p{sc=Cherokee}/u,
  /\p{sc=Coptic}/u,
  /\p{sc=Lisu}/u,
];
const MAY_HAVE_TWIN = /[\p{LC}\p{sc=Lisu}]/u;
const BEYOND_LATIN = /[^\0-\u036f]/;
/** Science writes a Greek symbol beside Latin capitals, as in ΔT and TNFα. */
const SYMBOL = /(?<!\p{L})(?:[ΔΣΩ][A-Z]|[A-Z]{2,5}[α-ε])(?!\p{L})/gu;
const ALL_SCRIPTS = -1;

/** Sets of scripts, as one bit for each. */
interface Letter {
  script: number;
  passesFor: number;
}

let letters: Map<string, Letter> | undefined;

/**
 * Whether a word mixes scripts and either passes for a word of one script or changes script twice. An open
 * compound, such as a Latin acronym with a Russian ending, does neither.
 */
export function hasHomoglyph(name: string): boolean {
  if (!BEYOND_LATIN.test(name)) return false;
  let previous = 0;
  let changes = 0;
  let passesFor = ALL_SCRIPTS;
  for (const character of `${bareLetters(name).replace(SYMBOL, ' ')} `) {
    const letter = letterOf(character);
    if (letter === undefined) {
      if (changes > 1 || (changes === 1 && passesFor !== 0)) return true;
      previous = 0;
      changes = 0;
      passesFor = ALL_SCRIPTS;
    } else {
      if (previous !== 0 && previous !== letter.script) changes += 1;
      previous = letter.script;
      passesFor &= letter.passesFor;
    }
  }
  return false;
}

function letterOf(character: string): Letter | undefined {
  const known = letters?.get(character);
  if (known) return known;
  const script = MAY_HAVE_TWIN.test(character) ? scriptOf(character) : 0;
  if (script === 0) return undefined;
  const twins = Array.from(LOOK_ALIKES.join('')).filter((twin) => skeletonOf(twin) === skeletonOf(character));
  const letter = { script, passesFor: twins.reduce((scripts, twin) => scripts | scriptOf(twin), script) };
  (letters ??= new Map()).set(character, letter);
  return letter;
}

function scriptOf(character: string): number {
  const index = SCRIPTS.findIndex((script) => script.test(character));
  return index < 0 ? 0 : 1 << index;
}
